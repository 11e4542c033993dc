import { MAX_LABEL_LENGTH, MAX_TAGS } from '../../../contract/limits';
import type { Toast } from '../../model/ports/browser';

export const guideText = {
  title: 'Гид',
  tabs: 'Разделы Гида',
  knowledge: 'База знаний',
  examples: 'Обучающие примеры',
  search: 'Поиск по Гиду',
  searchPlaceholder: 'Поиск по Гиду...',
  add: 'Добавить',
  retry: 'Повторить',
  sample: 'Пример данных',
  loading: 'Загрузка Гида...',
  loadFailed: 'Не удалось загрузить Гид',
  nothingFound: 'Ничего не найдено',
  nothingFoundHint: 'Попробуйте написать иначе или короче.',
  foundInOtherTab: (tab: string, count: number): string => `Найдено в разделе «${tab}»: ${count}`,
  showMore: (hidden: number): string => `Показать ещё (${hidden})`,
};

const successToast = (title: string, text: string): Toast => ({
  tone: 'positive',
  title,
  text,
});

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
  period: 'Срок действия',
  dates: { from: 'Действует с', to: 'Действует по' },
  datesHint: 'Необязательно. Запись действует только в эти дни и может заменять обычные.',
  datesFault: {
    partial: 'Укажите дату полностью: день, месяц и год из четырёх цифр.',
    unordered: 'Укажите обе даты, первую не позже второй, или сотрите обе.',
  },
  expired: (days: string): string => `Срок истёк: ${days}`,
  insert: 'Вставить в сообщение',
  closePanel: 'Закрыть базу знаний',
  search: 'Поиск по базе знаний',
  edit: (title: string): string => `Редактировать запись «${title}»`,
  remove: (title: string): string => `Удалить запись «${title}»`,
  confirmRemoval: 'Вы уверены, что хотите удалить эту запись? Это действие нельзя отменить.',
};

export const tagsText = {
  own: 'Свой тег',
  hint: 'Напишите и нажмите Enter. Можно несколько через запятую.',
  tooLong: `Слишком длинный тег: сократите его до ${MAX_LABEL_LENGTH} символов.`,
  tooMany: `У записи может быть не больше ${MAX_TAGS} тегов. Уберите лишние.`,
};

export const knowledgeToasts = {
  updated: successToast('Обновлено', 'Информация успешно обновлена'),
  removed: successToast('Удалено', 'Запись успешно удалена'),
  added: successToast('Добавлено', 'Новая запись успешно создана'),
};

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

export const citationsText = {
  sources: (count: number): string => (count === 1 ? 'Источник:' : 'Источники:'),
  editSource: (title: string): string => `Редактировать источник «${title}»`,
  suggestion: 'Черновик от ассистента',
  insert: 'Вставить черновик',
};
