import type { HandoffReason } from '../../../../contract/handoff';
import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

export const deskText = {
  handedOff: 'Ассистент позвал человека.',
  handedOffBecause: {
    unknown: 'В Гиде не нашлось ответа.',
    complaint: 'Похоже, клиент недоволен.',
    order: 'Клиент спрашивает о заказе.',
    person: 'Клиент просит оператора.',
    attachment: 'Клиент прислал вложение.',
  } satisfies Record<HandoffReason, string>,
  paused: 'Ассистент на паузе.',
  pausedHint: 'Он вернётся сам через 30 минут тишины, если клиент не ждёт ответа.',
  resume: 'Вернуть ассистенту',
  saveAsExample: 'Сохранить как пример',
};

const FAILURE_TITLES = {
  resume: 'Не удалось вернуть чат ассистенту',
  dismissWait: 'Не удалось снять ожидание',
};

export const commandFailedToast = (
  command: keyof typeof FAILURE_TITLES,
  failure: Failure,
): Toast => ({
  tone: 'negative',
  title: FAILURE_TITLES[command],
  text: explainFailure(failure),
});
