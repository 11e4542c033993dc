import { MAX_MESSAGE_LENGTH } from '../../../../contract/limits';
import type { Toast } from '../../../model/ports/browser';

export const composerText = {
  label: 'Сообщение',
  placeholder: 'Сообщение...',
  send: 'Отправить',
  sending: 'Отправка ответа',
  attach: 'Прикрепить изображение',
  attachAny: 'Прикрепить изображение или документ',
  quickReplies: 'Быстрые ответы',
  quickRepliesSource: 'Товары и ответы из Гида.',
  sample: 'Пример',
  quickRepliesKeys: '↑ ↓ — выбрать, Enter — вставить, Esc — закрыть.',
  noQuickReplies:
    'В Гиде и товарах такого нет. Закройте подсказку, чтобы отправить текст как есть.',
  quickRepliesFailed: 'Поиск не удался. Закройте подсказку, чтобы отправить текст как есть.',
  closeQuickReplies: 'Закрыть',
  tooLong: (length: number): string =>
    `В сообщении может быть до ${MAX_MESSAGE_LENGTH.toLocaleString('ru')} символов, ` +
    `а сейчас их ${length.toLocaleString('ru')}. Сократите текст или отправьте его по частям.`,
};

export const imageChosenToast: Toast = {
  tone: 'neutral',
  title: 'Изображение выбрано',
  text: 'Функция загрузки изображений в разработке',
};
