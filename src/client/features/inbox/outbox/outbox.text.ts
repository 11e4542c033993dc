import type { Failure } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

export const outboxToasts = {
  failed: (failure: Failure, mayHaveArrived: boolean): Toast => ({
    tone: 'negative',
    title: 'Ошибка отправки сообщения',
    text: mayHaveArrived
      ? 'Ответ сервера не пришёл, но сообщение могло дойти. Проверьте чат, прежде чем повторять.'
      : explainFailure(failure),
  }),
  notRecalled: {
    tone: 'neutral',
    title: 'Сообщение могло дойти',
    text: 'Повторов не будет, но клиент может его получить. Тогда оно появится в чате.',
  } satisfies Toast,
  sentInDemo: {
    tone: 'neutral',
    title: 'Сообщение отправлено',
    text: 'Это демо-чат: реального API нет, сообщение осталось в этой вкладке.',
  } satisfies Toast,
};
