// The words that both composers have for a draft's files and its quote.
import type { WireAttachment } from '../contract/attachment';
import type { Refusal } from './uploads.machine';

export const extrasText = {
  attached: 'Прикреплённые файлы',
  preview: 'Прикреплённое фото',
  remove: ({ image, detail }: WireAttachment): string =>
    image ? 'Удалить фото' : `Удалить файл «${detail ?? ''}»`,
  uploading(left: number, isSubmitted: boolean): string {
    const then = isSubmitted ? ' и сразу отправим' : '';
    return left > 1 ? `Загружаем файлы${then}, осталось ${left}` : `Загружаем файл${then}`;
  },
  cancel: 'Отменить загрузку',
  close: 'Закрыть',
  removeQuote: 'Удалить цитату',
};

/** Each reason once, after the files that it is about. */
export function wordRefusals(refusals: readonly Refusal[]): string {
  const sentences = [...new Set(refusals.map(({ reason }) => reason))].map((reason) => {
    const [first, ...others] = refusals.filter((one) => one.reason === reason);
    const file = first?.name ? `Файл «${first.name}»` : 'Файл';
    return others.length > 0
      ? `${file} и ещё ${others.length} не прикреплены. ${reason}`
      : `${file} не прикреплён. ${reason}`;
  });
  return sentences.join(' ');
}
