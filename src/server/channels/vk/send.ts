import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Button, Messenger, Outgoing } from '../messenger';
import { withList } from '../outbound/buttons';
import type { Transport } from '../transport/transport';
import { Uploads } from '../transport/uploads';
import { VkRefusal, type VkApi } from './api';
import { uploadToVk } from './upload';

/** Customers' messages are numbered in another series, which a bare number could collide with. */
export const OURS = 'sent:';
const BOT_FEATURES_OFF = 912;
/** What VK says of a reply to a deleted message. It tells of no deletion otherwise. */
const QUOTE_GONE = [100, 921];

/** A positive int32; zero would turn VK's check for repeats off. */
export function randomIdOf(key: string): number {
  return createHash('sha256').update(key).digest().readUInt32BE() >>> 1 || 1;
}

/** It stands under the text field, and goes at the first press. One with no buttons removes it. */
const keyboardOf = (buttons: Button[]): string =>
  JSON.stringify({
    one_time: true,
    buttons: buttons.map(({ title, choice }) => [
      { action: { type: 'text', label: title, payload: JSON.stringify({ choice }) } },
    ]),
  });

/** Where the buttons had to be cut, the text lists the choices already. */
function withoutButtons(text: string, buttons: Button[]): string {
  const list = withList(
    '',
    buttons.map(({ choice }) => choice),
  );
  return text.endsWith(list) ? text : `${text}\n\n${list}`;
}

function quoteOf({ customerId, replyTo }: Outgoing): Record<string, string> {
  if (replyTo === undefined) return {};
  if (replyTo.startsWith(OURS)) return { reply_to: replyTo.slice(OURS.length) };
  const ids = { peer_id: Number(customerId), conversation_message_ids: [Number(replyTo)] };
  return { forward: JSON.stringify({ ...ids, is_reply: true }) };
}

export function createVkSend(api: VkApi, transport: Transport): Messenger['send'] {
  const uploads = new Uploads<string>();

  /** The words matter more than their buttons or their quote, and go without what VK refuses. */
  async function send(outgoing: Outgoing, files: string[], signal: AbortSignal): Promise<string> {
    const { customerId, key, text, buttons = [], hasOldButtons, replyTo } = outgoing;
    const hasKeyboard = buttons.length > 0 || hasOldButtons;
    const parameters = {
      peer_id: customerId,
      random_id: String(randomIdOf(key)),
      message: text,
      disable_mentions: '1',
      ...(files.length > 0 && { attachment: files.join() }),
      ...(hasKeyboard && { keyboard: keyboardOf(buttons) }),
      ...quoteOf(outgoing),
    };
    try {
      return OURS + (await api('messages.send', parameters, z.number(), { signal }));
    } catch (error) {
      if (!(error instanceof VkRefusal)) throw error;
      if (hasKeyboard && error.code === BOT_FEATURES_OFF) {
        const plain = { text: withoutButtons(text, buttons), buttons: [], hasOldButtons: false };
        return send({ ...outgoing, ...plain }, files, signal);
      }
      if (replyTo === undefined || !QUOTE_GONE.includes(error.code)) throw error;
      return send({ ...outgoing, replyTo: undefined }, files, signal);
    }
  }

  return (outgoing, signal) =>
    uploads.sendWith(
      outgoing,
      (file) => uploadToVk({ api, transport, peer: outgoing.customerId, signal }, file),
      (files) => send(outgoing, files, signal),
    );
}
