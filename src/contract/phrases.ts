/** What the assistant says without the Guide, unless the owner has worded it her own way. */
export const STOCK_PHRASES = {
  greeting: 'Здравствуйте! Чем можем помочь?',
  invitation: 'Напишите, пожалуйста, ваш вопрос.',
  thanks: 'Пожалуйста! Если появятся вопросы, пишите.',
  acknowledgement: 'Если появятся вопросы, пишите.',
  congratulation: 'Спасибо! И вас с праздником!',
  goodbye: 'Всего доброго!',

  // One for each reason of a hand-off. They promise a person, and no outcome.
  unknown: 'На этот вопрос лучше ответит наш сотрудник. Он напишет вам здесь.',
  order: 'С заказом поможет наш сотрудник. Он ответит вам здесь.',
  complaint: 'Нам очень жаль. Передаю ваше сообщение сотруднику: он разберётся и ответит здесь.',
  person: 'Конечно, зову сотрудника. Он ответит вам здесь.',
  attachment: 'Передаю ваше вложение сотруднику. Он посмотрит и ответит здесь.',
  /** Follows any of those outside opening hours, and is followed by when the shop opens. */
  closed: 'Сейчас мы не работаем.',
};
export type PhraseName = keyof typeof STOCK_PHRASES;

export const byPhrase = <Value>(valueOf: (name: PhraseName) => Value): Record<PhraseName, Value> =>
  Object.fromEntries(
    Object.keys(STOCK_PHRASES).map((name) => [name, valueOf(name as PhraseName)]),
  ) as Record<PhraseName, Value>;

export const MAX_PHRASE_LENGTH = 500;
export const MAX_SYNONYMS = 200;
export const MAX_SYNONYM_LENGTH = 60;
