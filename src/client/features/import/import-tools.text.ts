import type { Toast } from '../../model/ports/browser';

export const toolsText = {
  open: 'Импорт',
  export: 'Экспорт',
  offer: 'Загрузить прайс-лист',
};

export const notLoadedToast: Toast = {
  tone: 'negative',
  title: 'Импорт не открылся',
  text: 'Проверьте связь и попробуйте ещё раз.',
};
