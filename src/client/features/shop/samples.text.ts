import type { Failure } from '../../model/failure';
import { explainFailure } from '../../model/failure.text';
import type { Toast } from '../../model/ports/browser';

export const samplesText = {
  label: 'Пример данных',
  notice: 'Чаты и Гид заполнены примерами, их и цитирует ассистент.',
  writeAsCustomer: 'Написать как клиент',
  remove: 'Удалить примеры',
};

export const samplesToasts = {
  removed: {
    tone: 'positive',
    title: 'Примеры удалены',
    text: 'Всё, что вы успели изменить, осталось на месте.',
  } satisfies Toast,
  failed: (failure: Failure): Toast => ({
    tone: 'negative',
    title: 'Не удалось удалить примеры',
    text: explainFailure(failure),
  }),
};
