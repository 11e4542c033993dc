import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

export const outboxText = {
  sending: 'Отправляется',
  failed: 'Не отправлено',
  unknown: 'Неизвестно, отправлено ли',
  unknownHint: 'Ответ сервера не пришёл. Если этого сообщения нет в чате, повторите отправку.',
  retry: 'Повторить',
  discard: 'Удалить',
};

export const outboxToasts = {
  failed: (failure: Failure, mayHaveArrived: boolean): Toast => ({
    tone: 'negative',
    title: 'Ошибка отправки сообщения',
    text: mayHaveArrived
      ? 'Ответ сервера не пришёл, но сообщение могло дойти. Проверьте чат, прежде чем повторять.'
      : explainFailure(failure),
  }),
  sentInDemo: {
    tone: 'neutral',
    title: 'Сообщение отправлено',
    text: 'Это демо-чат: реального API нет, сообщение осталось в этой вкладке.',
  } satisfies Toast,
};
