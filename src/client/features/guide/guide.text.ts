import type { Toast } from '../../model/ports/browser';

export const guideText = {
  title: 'Гид',
  tabs: 'Разделы Гида',
  knowledge: 'База знаний',
  examples: 'Обучающие примеры',
  search: 'Поиск по Гиду',
  searchPlaceholder: 'Поиск по Гиду...',
  add: 'Добавить',
  save: 'Сохранить',
  saveMine: 'Сохранить мою версию',
  cancel: 'Отмена',
  remove: 'Удалить',
  retry: 'Повторить',
  sample: 'Пример данных',
  loading: 'Загрузка Гида...',
  loadFailed: 'Не удалось загрузить Гид',
  saveFailed: 'Не удалось сохранить.',
  removeFailed: 'Не удалось удалить.',
  nothingFound: 'Ничего не найдено',
  nothingFoundHint: 'Попробуйте написать иначе или короче.',
  foundInOtherTab: (tab: string, count: number): string => `Найдено в разделе «${tab}»: ${count}`,
  showMore: (hidden: number): string => `Показать ещё (${hidden})`,
  confirmRemoval: 'Подтверждение удаления',
  stale: 'Пока вы редактировали, кто-то сохранил другую версию:',
  gone: 'Пока вы редактировали, это кто-то удалил. Сохраните, чтобы вернуть с вашим текстом.',
};

export const successToast = (title: string, text: string): Toast => ({
  tone: 'positive',
  title,
  text,
});
