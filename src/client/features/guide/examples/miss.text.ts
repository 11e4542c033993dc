export const missText = {
  title: 'Ассистент ответит иначе',
  lead: (query: string): string =>
    `Пример сохранён, но на вопрос «${query}» клиент сейчас не получит ваш ответ.`,
  instead: 'Вместо него придёт:',
  edit: 'Изменить пример',
  accept: 'Оставить так',
};
