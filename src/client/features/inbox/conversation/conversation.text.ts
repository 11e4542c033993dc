import type { Author, DeliveryStatus } from '../../../../contract/message';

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
  /** Spaces a Russian number, and leaves any other as it is. */
  phone: (number: string): string =>
    number.replace(/^\+?7(\d{3})(\d{3})(\d{2})(\d{2})$/, '+7 $1 $2-$3-$4'),
  chatId: (id: string): string => `ID чата: ${id}`,
  loading: 'Загрузка сообщений...',
  empty: 'Сообщений пока нет',
  emptyHint: 'Напишите клиенту первым.',
  messagesFailed: 'Не удалось загрузить сообщения.',
  detailsFailed: 'Не удалось загрузить данные чата.',
  retry: 'Повторить',
  windowClosed: 'WhatsApp не примет ответ.',
  windowClosedHint: 'Клиент не писал больше 24 часов. Дождитесь его сообщения или позвоните.',
  edited: 'изменено',
  earlier: 'Было:',
  missing: 'Чат не найден',
  missingHint: 'Возможно, его удалили или в ссылке опечатка.',
  authors: {
    customer: 'Клиент',
    assistant: 'Ассистент',
    operator: 'Оператор',
  } satisfies Record<Author, string>,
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
