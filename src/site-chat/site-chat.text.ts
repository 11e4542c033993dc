import { MAX_MESSAGE_LENGTH } from '../contract/limits';
import type { Failure } from './model/ports';

const count = (value: number): string => value.toLocaleString('ru-RU');

export const text = {
  title: 'Чат с магазином',
  subtitle: 'Ответим прямо здесь',
  offline: 'Нет связи. Подключаемся заново…',
  loading: 'Загружаем переписку…',
  conversation: 'Переписка',
  choices: 'Варианты ответа',
  close: 'Закрыть чат',
  preview: 'Это предпросмотр: сообщения отсюда не отправляются.',
  messengers: {
    label: 'Магазин в мессенджерах',
    lead: 'Мы также в',
    names: { telegram: 'Telegram', max: 'MAX', vk: 'VK', whatsapp: 'WhatsApp' } as Record<
      string,
      string
    >,
  },
  consent: {
    label: 'Даю согласие на обработку персональных данных',
    needed: 'Чтобы отправить, отметьте согласие на обработку данных.',
    policy: 'Политика конфиденциальности',
  },
  phone: {
    offer: 'Не хотите ждать здесь? Оставьте телефон, чтобы мы могли с вами связаться.',
    label: 'Телефон',
    example: '+7 900 123-45-67',
    send: 'Оставить номер',
    decline: 'Не нужно',
    mistyped: 'Проверьте номер. Он нужен целиком, например +7 900 123-45-67.',
    thanks: (phone: string): string => `Спасибо! Передали сотруднику ваш номер: ${phone}.`,
    hide: 'Скрыть',
  },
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
    unknown: 'Неизвестно, доставлено ли',
    retrying: 'Повторим сами, как только появится связь.',
    retry: 'Повторить',
    discard: 'Удалить',
    /** Not «Удалить»: the shop may have the message all the same. */
    dismiss: 'Не повторять',
  },
  reply: 'Ответить',
  replyingTo: 'Ответ на сообщение',
  download: 'Скачать',
  photo: {
    open: 'Открыть фото',
    viewer: 'Фото',
    close: 'Закрыть',
  },
  composer: {
    label: 'Сообщение',
    placeholder: 'Сообщение…',
    attach: 'Прикрепить фото или документ',
    send: 'Отправить',
    tooLong: (length: number): string =>
      `В сообщении может быть не больше ${count(MAX_MESSAGE_LENGTH)} символов, а сейчас их ${count(length)}.`,
  },
};

export function describeFailure(failure: Failure): string {
  switch (failure.kind) {
    case 'network':
    case 'offline':
      return 'Не удалось связаться с магазином.';
    case 'unknownVisitor':
      return 'Не удалось начать разговор. Попробуйте ещё раз.';
    case 'refused':
      return failure.reason;
  }
}
