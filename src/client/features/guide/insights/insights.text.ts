import { plural } from '../../../model/plural';

export const insightsText = {
  label: 'Ассистент и Гид',
  preview: 'Проверить ассистента',
  question: 'Вопрос клиента',
  questionPlaceholder: 'Сколько стоит доставка?',
  previewHint: 'Клиентам ничего не отправляется.',
  ask: 'Проверить',
  answers: 'Ассистент ответит',
  handsOff: 'Ассистент позовёт человека',
  closest: 'Ближе всего:',
  previewFailed: 'Не удалось проверить.',
  unanswered: 'Вопросы без ответа',
  noUnanswered: 'Пока таких нет. Здесь появятся вопросы, на которые в Гиде не нашлось ответа.',
  loading: 'Загрузка...',
  loadFailed: 'Не удалось загрузить вопросы и противоречия.',
  times: (count: number): string => plural(count, ['раз', 'раза', 'раз']),
  variants: (variants: readonly string[]): string =>
    `Ещё спрашивали: ${variants.map((one) => `«${one}»`).join(', ')}`,
  answer: 'Создать пример',
  dismiss: 'Скрыть',
  dismissFailed: 'Не удалось скрыть вопрос',
  conflict: { hours: 'Противоречие во времени работы.', price: 'Противоречие в ценах.' },
  conflictHint: 'Ассистент отвечает по первому.',
  editEntry: (title: string): string => `Редактировать «${title}»`,
  moreConflicts: (count: number): string =>
    `Ещё противоречий: ${count}. Они появятся здесь, когда вы разберёте эти.`,
};
