import { MAX_MESSAGE_LENGTH } from '../contract/limits';
import type { Failure } from './model/ports';

const count = (value: number): string => value.toLocaleString('ru-RU');

export const text = {
  title: 'Чат с магазином',
  subtitle: 'Ответим прямо здесь',
  offline: 'Нет связи. Подключаемся заново…',
  loading: 'Загружаем переписку…',
  conversation: 'Переписка',
  welcome: {
    title: 'Здравствуйте!',
    invitation: 'Спросите о товаре, заказе или доставке — ответ появится на этой странице.',
    forgotten: 'Прежняя переписка больше недоступна. Напишите нам, и начнём новую.',
    name: 'Как к вам обращаться?',
    namePlaceholder: 'Имя, если хотите',
  },
  author: { customer: 'Вы', operator: 'Магазин', assistant: 'Ассистент' },
  outbox: {
    sending: 'Отправляется…',
    failed: 'Не отправлено',
    retry: 'Повторить',
    discard: 'Удалить',
  },
  photo: {
    attach: 'Прикрепить фото',
    uploading: 'Загружаем фото',
    attached: 'Фото прикреплено. Можно добавить подпись.',
    preview: 'Прикреплённое фото',
    remove: 'Удалить фото',
    refused: 'Фото не прикреплено.',
    open: 'Открыть фото',
    viewer: 'Фото',
    close: 'Закрыть',
  },
  composer: {
    label: 'Сообщение',
    placeholder: 'Сообщение…',
    send: 'Отправить',
    tooLong: (length: number): string =>
      `В сообщении может быть не больше ${count(MAX_MESSAGE_LENGTH)} символов, а сейчас их ${count(length)}.`,
  },
};

export function describeFailure(failure: Failure): string {
  switch (failure.kind) {
    case 'network':
      return 'Не удалось связаться с магазином.';
    case 'unknownVisitor':
      return 'Не удалось начать разговор. Попробуйте ещё раз.';
    case 'refused':
      return failure.reason;
  }
}
