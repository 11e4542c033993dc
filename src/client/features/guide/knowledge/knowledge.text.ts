import { successToast } from '../guide.text';

export const knowledgeText = {
  filter: 'Фильтр:',
  reset: 'Сбросить',
  empty: 'Нет записей в базе знаний',
  emptyHint: 'Запишите здесь то, о чём спрашивают клиенты: доставку, цены, часы работы.',
  noneWithTagsHint: 'С выбранными тегами записей нет.',
  addTitle: 'Добавить запись',
  title: 'Заголовок',
  content: 'Содержание',
  tags: 'Теги',
  dates: { from: 'Действует с', to: 'Действует по' },
  datesHint: 'Необязательно. В эти дни запись важнее обычной, потом перестаёт действовать.',
  datesInvalid: 'Укажите обе даты, первую не позже второй, или сотрите обе.',
  lapsed: (days: string): string => `Срок истёк: ${days}`,
  insert: 'Вставить в сообщение',
  closePanel: 'Закрыть базу знаний',
  search: 'Поиск по базе знаний',
  edit: (title: string): string => `Редактировать запись «${title}»`,
  remove: (title: string): string => `Удалить запись «${title}»`,
  confirmRemoval: 'Вы уверены, что хотите удалить эту запись? Это действие нельзя отменить.',
};

export const knowledgeToasts = {
  updated: successToast('Обновлено', 'Информация успешно обновлена'),
  removed: successToast('Удалено', 'Запись успешно удалена'),
  added: successToast('Добавлено', 'Новая запись успешно создана'),
};
