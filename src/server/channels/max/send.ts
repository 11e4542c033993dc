import { z } from 'zod';
import { MessengerFault, type Button, type Messenger, type OutgoingFile } from '../messenger';
import type { Transport } from '../transport/transport';
import { fileForm, postForm, Uploads } from '../transport/uploads';
import type { MaxApi } from './api';

const endpoint = z.object({ url: z.string() });
const token = z.object({ token: z.string() });
/** What the upload server answers, by the type of upload. It is the attachment's payload. */
const payloads = { image: z.object({ photos: z.record(z.string(), token) }), file: token };
const sent = z.object({ message: z.object({ body: z.object({ mid: z.string() }) }) });

/** A `message` button sends its own text as the customer's message. */
const keyboardOf = (buttons: Button[]) => ({
  type: 'inline_keyboard',
  payload: { buttons: buttons.map(({ choice }) => [{ type: 'message', text: choice }]) },
});

export function createMaxSend(api: MaxApi, transport: Transport): Messenger['send'] {
  const uploads = new Uploads<object>();

  async function upload(file: OutgoingFile, signal: AbortSignal): Promise<object> {
    const type = file.kind === 'photo' ? 'image' : 'file';
    const { url } = await api('/uploads', { method: 'POST', query: { type } }, endpoint, signal);
    const answer = await postForm(transport, url, fileForm('data', file), signal);
    const payload = payloads[type].safeParse(answer).data;
    if (!payload) throw new MessengerFault('refused', 'MAX не принял этот файл.');
    return { type, payload };
  }

  return (outgoing, signal) =>
    uploads.sendWith(
      outgoing,
      (file) => upload(file, signal),
      async (files) => {
        const { customerId, text, buttons, replyTo } = outgoing;
        const attachments = buttons ? [...files, keyboardOf(buttons)] : files;
        const body = {
          text: text || null,
          attachments: attachments.length > 0 ? attachments : null,
          link: replyTo === undefined ? null : { type: 'reply', mid: replyTo },
        };
        const request = { query: { user_id: customerId }, body };
        return (await api('/messages', request, sent, signal)).message.body.mid;
      },
    );
}

/** An empty list of attachments deletes those that the message has. */
export async function removeButtons(
  api: MaxApi,
  { externalId, text }: { externalId: string; text: string },
  signal: AbortSignal,
): Promise<void> {
  const body = { text, attachments: [], link: null, notify: false };
  await api(
    '/messages',
    { method: 'PUT', query: { message_id: externalId }, body },
    z.unknown(),
    signal,
  );
}
