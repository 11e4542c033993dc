// The fields by which each messenger tells how a message was sent, as its schema names them.
import type { Content, Manner } from './fake-messenger';

type Fields = Record<string, unknown>;

const secondsOf = (time: number) => Math.floor(time / 1000);
const textOf = (content: Content) => ('text' in content ? content.text : '');

/** `find` gives a message as it was delivered, and nothing for one of the shop's. */
export function telegramManner(it: Content & Manner, find: (id: string) => object | undefined) {
  const { quotes, forwardedFrom: from, link, sentAt } = it;
  const sender_user = from && { id: from.id, is_bot: false, first_name: from.name };
  const span = link && { offset: textOf(it).indexOf(link.words), length: link.words.length };
  return {
    ...(quotes && { reply_to_message: { message_id: Number(quotes), ...find(quotes) } }),
    ...(from && { forward_origin: { type: 'user', date: 1, sender_user } }),
    ...(link && { entities: [{ type: 'text_link', ...span, url: link.url }] }),
    ...(sentAt && { date: secondsOf(sentAt) }),
    ...it.wire,
  };
}

/** A bare forward has no body of its own. `wire.link` stands beside the body, and the rest in it. */
export function maxManner(it: Content & Manner, own: Fields, find: (id: string) => unknown) {
  const { quotes, forwardedFrom: from, link, sentAt, wire: { link: linked, ...wire } = {} } = it;
  const span = link && { from: textOf(it).indexOf(link.words), length: link.words.length };
  const body = {
    ...own,
    ...(link && { markup: [{ type: 'link', ...span, url: link.url }] }),
    ...wire,
  };
  const sender = from && { user_id: from.id, first_name: from.name, is_bot: false };
  return {
    body: from ? null : body,
    link: linked,
    ...(quotes && {
      link: { type: 'reply', message: find(quotes) ?? { mid: quotes, text: null } },
    }),
    ...(from && { link: { type: 'forward', sender, chat_id: 1, message: body } }),
    ...(sentAt && { timestamp: sentAt }),
  };
}

export function vkManner(it: Content & Manner, own: Fields, find: (id: string) => unknown): Fields {
  const { quotes, forwardedFrom: from, sentAt } = it;
  const forward = from && { from_id: from.id, conversation_message_id: 1, date: 1, ...own };
  return {
    ...(forward ? { fwd_messages: [forward] } : own),
    ...(quotes && { reply_message: find(quotes) }),
    ...(sentAt && { date: secondsOf(sentAt) }),
    ...it.wire,
  };
}

/** An event carries only the first of a message's attachments. */
export function vkCropped(message: Fields = {}): Fields {
  const { attachments } = message;
  const isLong = Array.isArray(attachments) && attachments.length > 1;
  return isLong ? { ...message, attachments: attachments.slice(0, 1), is_cropped: true } : message;
}

/** WhatsApp gives neither a quote's words nor a forward's author. */
export const whatsAppManner = ({ quotes, forwardedFrom, sentAt, wire }: Manner): Fields => ({
  ...(quotes && { context: { from: '70000000001', id: quotes } }),
  ...(forwardedFrom && { context: { forwarded: true } }),
  ...(sentAt && { timestamp: String(secondsOf(sentAt)) }),
  ...wire,
});
