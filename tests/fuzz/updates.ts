// Each messenger's reader, and valid updates for it.
import { readUpdate as readMax } from '../../src/server/channels/max/updates';
import type { Update } from '../../src/server/channels/messenger';
import { readUpdate as readTelegram } from '../../src/server/channels/telegram/updates';
import { readEvent, toUpdates } from '../../src/server/channels/vk/events';
import { readBatch } from '../../src/server/channels/whatsapp/updates';

export interface Source {
  name: string;
  read(raw: unknown): Update[];
  /** A text message. */
  says(id: number, text: string): unknown;
  /** The other kinds of update, all about the message with this id. */
  others(id: number): unknown[];
}

const date = 1_772_874_000;
const url = 'https://files.example/1';
const point = { latitude: 55.75, longitude: 37.61 };
const person = { first_name: 'Вера', last_name: 'Соколова' };

const telegramMessage = (id: number, content: object) => ({
  message_id: id,
  date,
  chat: { id: 501, type: 'private', ...person },
  ...content,
});

const telegram: Source = {
  name: 'Telegram',
  read: readTelegram,
  says: (id, text) => ({ message: telegramMessage(id, { text }) }),
  others: (id) => [
    { message_reaction: telegramMessage(id, { new_reaction: [{ emoji: '👍' }] }) },
    { edited_message: telegramMessage(id, { text: 'Пионы', edit_date: date + 1 }) },
    ...[
      { caption: 'Такой', photo: [{ file_id: 'f', file_size: 9, width: 9, height: 9 }] },
      { text: 'Вот', entities: [{ type: 'text_link', offset: 0, length: 3, url }] },
      { text: 'Эти', reply_to_message: { message_id: 1, text: 'Пионы' }, quote: { text: 'Пи' } },
      { text: 'Розы', media_group_id: '9', forward_origin: { sender_user: person } },
      { rich_message: { blocks: [{ items: [{ label: '1.', blocks: [{ text: ['Розы'] }] }] }] } },
      { checklist: { title: 'Заказ', tasks: [{ text: 'Розы' }] } },
      { document: { file_id: 'f', file_size: 9, file_name: 'счёт.pdf' } },
      { venue: { location: point, title: 'Дом', address: 'Тверская, 1' } },
      { contact: { phone_number: '+79990000000', ...person } },
    ].map((content) => ({ message: telegramMessage(id, content) })),
  ],
};

const maxUser = { user_id: 501, ...person };
const maxUpdate = (update_type: string, body: object, link?: object) => ({
  update_type,
  timestamp: date * 1000,
  message: {
    sender: maxUser,
    recipient: { chat_type: 'dialog' },
    timestamp: date * 1000,
    body,
    link,
  },
});

const max: Source = {
  name: 'MAX',
  read: readMax,
  says: (id, text) => maxUpdate('message_created', { mid: `m${id}`, text }),
  others: (id) => [
    { update_type: 'bot_started', timestamp: date * 1000, user: maxUser },
    { update_type: 'message_removed', timestamp: 1, message_id: `m${id}`, chat_id: 9, ...maxUser },
    maxUpdate('message_edited', { mid: `m${id}`, text: 'Пионы' }),
    maxUpdate(
      'message_created',
      { mid: `m${id}` },
      { type: 'forward', sender: person, message: { mid: 'old', text: 'Пионы' } },
    ),
    ...[
      { type: 'file', payload: { url }, filename: 'счёт.pdf', size: 9 },
      { type: 'location', ...point },
      { type: 'contact', payload: { vcf_info: 'FN:Вера\nTEL:+79990000000', max_info: person } },
    ].map((it) => maxUpdate('message_created', { mid: `m${id}`, attachments: [it] })),
  ],
};

const vkMessage = (id: number, content: object) => ({
  from_id: 501,
  peer_id: 501,
  conversation_message_id: id,
  date,
  ...content,
});
const vkNew = (id: number, content: object) => ({
  type: 'message_new',
  object: { message: vkMessage(id, content) },
});

const vk: Source = {
  name: 'VK',
  read: (raw) =>
    readEvent(raw).flatMap((it) =>
      toUpdates(it, {
        senderOf: (id) => ({ customerId: `${id}`, name: 'Вера' }),
        nameOf: () => 'Оля',
      }),
    ),
  says: (id, text) => vkNew(id, { text }),
  others: (id) => [
    {
      type: 'message_reaction_event',
      object: { reacted_id: 501, peer_id: 501, cmid: id, reaction_id: 4 },
    },
    { type: 'message_edit', object: vkMessage(id, { text: 'Пионы', update_time: date + 1 }) },
    ...[
      { attachments: [{ type: 'photo', photo: { sizes: [{ url, width: 9, height: 9 }] } }] },
      { attachments: [{ type: 'doc', doc: { url, title: 'счёт.pdf', size: 9 } }] },
      { geo: { coordinates: point, place: { title: 'Дом' } } },
      { text: 'Эти', ref: 'ad', reply_message: { id: 3, from_id: -7, text: 'Пионы' } },
      {
        attachments: [
          { type: 'wall', wall: { id: 5, owner_id: -7, copy_history: [{ text: 'Розы' }] } },
        ],
      },
      { fwd_messages: [{ from_id: 8, fwd_messages: [{ text: 'Розы' }] }] },
    ].map((content) => vkNew(id, content)),
  ],
};

const whatsAppBatch = (value: object) => ({
  entry: [
    { changes: [{ field: 'messages', value: { metadata: { phone_number_id: '7' }, ...value } }] },
  ],
});
const whatsAppMessage = (id: number, type: string, content: unknown) =>
  whatsAppBatch({
    contacts: [{ wa_id: '79990000000', profile: { name: 'Вера' } }],
    messages: [{ id: `w${id}`, from: '79990000000', timestamp: `${date}`, type, [type]: content }],
  });

const whatsApp: Source = {
  name: 'WhatsApp',
  read: (raw) => readBatch(raw, '7'),
  says: (id, body) => whatsAppMessage(id, 'text', { body }),
  others: (id) => [
    whatsAppMessage(id, 'document', { id: 'f', caption: 'Счёт', filename: 'счёт.pdf' }),
    whatsAppMessage(id, 'reaction', { message_id: `w${id}`, emoji: '👍' }),
    whatsAppMessage(id, 'revoke', { original_message_id: `w${id}` }),
    whatsAppMessage(id, 'order', { product_items: [{ product_retailer_id: 'a', item_price: 9 }] }),
    whatsAppMessage(id, 'location', { ...point, name: 'Дом' }),
    whatsAppMessage(id, 'contacts', [
      { name: { formatted_name: 'Олег' }, phones: [{ phone: '1' }] },
    ]),
    whatsAppMessage(id, 'edit', {
      original_message_id: `w${id}`,
      message: { type: 'text', text: { body: 'Пионы' } },
    }),
    whatsAppBatch({ statuses: [{ id: `w${id}`, status: 'failed', errors: [{ code: 131047 }] }] }),
  ],
};

export const sources = [telegram, max, vk, whatsApp];
