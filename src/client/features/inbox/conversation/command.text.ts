import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

const FAILURE_TITLES = {
  resume: 'Не удалось вернуть чат ассистенту',
  dismissWait: 'Не удалось снять ожидание',
  dismissReply: 'Не удалось снять отметку',
  resend: 'Ошибка отправки сообщения',
};

export type CommandName = keyof typeof FAILURE_TITLES;

export const commandFailedToast = (name: CommandName, failure: Failure): Toast => ({
  tone: 'negative',
  title: FAILURE_TITLES[name],
  text: explainFailure(failure),
});
