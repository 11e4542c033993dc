export const inboxText = {
  product: 'Прилавок',
  search: 'Поиск чатов',
  searchPlaceholder: 'Поиск чатов...',
  searching: 'Ищем во всех чатах...',
  searchFailed: 'Поиск на сервере не удался: показаны только загруженные чаты.',
  nothingChosen: 'Выберите чат для начала работы',
  nothingChosenHint: 'Выберите чат из списка слева, чтобы прочитать переписку и ответить.',
  opening: 'Открываем чат...',
  origins: { demo: 'Демо', sample: 'Пример' },
};
