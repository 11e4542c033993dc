import { plural } from '../../../model/plural';

export const insightsText = {
  label: 'Ассистент и Гид',
  trial: 'Проверить ассистента',
  unanswered: 'Вопросы без ответа',
  noUnanswered: 'Пока таких нет. Здесь появятся вопросы, на которые в Гиде не нашлось ответа.',
  loading: 'Загрузка...',
  loadFailed: 'Не удалось загрузить вопросы и противоречия.',
  times: (count: number): string => plural(count, ['раз', 'раза', 'раз']),
  variants: (variants: readonly string[]): string =>
    `Ещё спрашивали: ${variants.map((one) => `«${one}»`).join(', ')}`,
  answer: 'Создать пример',
  dismiss: 'Скрыть',
  dismissFailed: 'Не удалось скрыть',
};
