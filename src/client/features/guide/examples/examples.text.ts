import { successToast } from '../guide.text';

export const examplesText = {
  empty: 'Нет обучающих примеров',
  emptyHint: 'Пример — это вопрос клиента и ответ, который на него нужно дать.',
  addTitle: 'Добавить пример',
  editTitle: 'Редактировать пример',
  category: 'Категория',
  chooseCategory: 'Выберите категорию',
  query: 'Запрос пользователя',
  response: 'Ответ бота',
  edit: (query: string): string => `Редактировать пример «${query}»`,
  remove: (query: string): string => `Удалить пример «${query}»`,
  confirmRemoval: 'Вы уверены, что хотите удалить этот пример? Это действие нельзя отменить.',
};

export const examplesToasts = {
  updated: successToast('Пример обновлен', 'Обучающий пример был успешно обновлен'),
  added: successToast('Пример добавлен', 'Новый обучающий пример был успешно добавлен'),
  removed: successToast('Пример удален', 'Обучающий пример был успешно удален'),
};
