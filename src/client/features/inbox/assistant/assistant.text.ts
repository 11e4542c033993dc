import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

export const assistantText = {
  handedOff: 'Ассистент позвал человека.',
  paused: 'Ассистент на паузе.',
  pausedHint: 'Он вернётся сам через 30 минут тишины, если клиент не ждёт ответа.',
  resume: 'Вернуть ассистенту',
  saveAsExample: 'Сохранить как пример',
};

export const resumeFailedToast = (failure: Failure): Toast => ({
  tone: 'negative',
  title: 'Не удалось вернуть чат ассистенту',
  text: explainFailure(failure),
});
