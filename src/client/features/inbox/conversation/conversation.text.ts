import type { HandoffReason } from '../../../../contract/handoff';
import type { Author, DeliveryStatus } from '../../../../contract/message';
import type { Colleague } from '../../../model/ports/shop';

export const conversationText = {
  label: 'Переписка',
  log: 'История переписки',
  toLatest: 'К концу переписки',
  back: 'Назад к списку чатов',
  untitled: 'Чат',
  tags: 'Теги',
  /** Shown where the server keeps no tags. */
  sampleTags: ['Постоянный клиент', 'Доставка'],
  sampleTagsHint: 'Примеры тегов',
  chatId: (id: string): string => `ID чата: ${id}`,
  loading: 'Загрузка сообщений...',
  empty: 'Сообщений пока нет',
  emptyHint: 'Напишите клиенту первым.',
  messagesFailed: 'Не удалось загрузить сообщения.',
  detailsFailed: 'Не удалось загрузить данные чата.',
  workFailed: 'Не удалось загрузить статус и заметки.',
  note: 'Заметка для команды',
  retry: 'Повторить',
  noReply: (messenger: string): string => `${messenger} не примет ответ.`,
  personalWindowHint: 'Клиент не писал больше 24 часов. Ответить можно из самого Telegram.',
  personalAccount: (name: string): string => `Личный аккаунт: ${name}`,
  windowClosedHint: 'Клиент не писал больше 24 часов. Дождитесь его сообщения или позвоните.',
  unread: (count: number): string => `Непрочитанных: ${count}`,
  unseenEdit: 'Клиент изменил сообщение.',
  undelivered: (count: number): string =>
    count > 1 ? `Не доставлено ответов: ${count}.` : 'Ответ не доставлен.',
  show: 'Показать',
  dismissReply: 'Оставить так',
  unsent: {
    sending: 'Отправляется',
    waiting: 'Уйдёт после предыдущего',
    failed: 'Не отправлено',
    unknown: 'Неизвестно, отправлено ли',
    unknownHint: 'Ответ сервера не пришёл. Если этого сообщения нет в чате, повторите отправку.',
    notRecalled: 'Клиент может получить его, даже если вы его удалите.',
    goesUnasked: 'Повторим сами, когда сервер ответит.',
    discard: 'Удалить',
  },
  edited: 'изменено',
  earlier: 'Было:',
  missing: 'Чат не найден',
  missingHint: 'Возможно, его удалили или в ссылке опечатка.',
  handedOff: 'Ассистент позвал человека.',
  handedOffBecause: {
    unknown: 'В Гиде не нашлось ответа.',
    complaint: 'Похоже, клиент недоволен.',
    order: 'Клиент ждёт ответа о заказе.',
    person: 'Клиент просит оператора.',
    attachment: 'Клиент прислал вложение.',
  } satisfies Record<HandoffReason, string>,
  helping: 'Пока вы не написали, ассистент отвечает на то, что знает.',
  silent: 'Дальше отвечаете вы.',
  paused: 'Ассистент на паузе.',
  pausedHint: 'Он вернётся сам через 30 минут тишины, если клиент не ждёт ответа.',
  resume: 'Вернуть ассистенту',
  choices: 'Кнопки для клиента',
  reply: 'Ответить',
  saveAsExample: 'Сохранить как пример',
  colleagues(others: readonly Colleague[]): string {
    const names = others.flatMap(({ name }) => name ?? []);
    const unnamed = others.length - names.length;
    if (unnamed > 0)
      names.push(unnamed > 1 ? 'операторы в других окнах' : 'оператор в другом окне');
    return `Также в этом чате: ${names.join(', ')}`;
  },
  authors: {
    customer: 'Клиент',
    assistant: 'Ассистент',
    operator: 'Оператор',
  } satisfies Record<Author, string>,
  external: {
    person: (name = 'Магазин'): string => `${name} · из мессенджера`,
    automatic: (): string => 'Автоматическое сообщение',
  },
  unknownAuthor: 'Магазин',
  statuses: {
    queued: 'В очереди',
    sent: 'Отправлено',
    delivered: 'Доставлено',
    read: 'Прочитано',
    failed: 'Не доставлено',
    unknown: 'Неизвестно, доставлено ли',
  } satisfies Record<DeliveryStatus, string>,
};
