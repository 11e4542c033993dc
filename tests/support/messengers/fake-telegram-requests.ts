// What the Bot API accepts in a request.
import { z } from 'zod';
import type { FakeRequest } from './fake-base';

/** Real ids do not fit in 32 bits. */
export const FIRST_USER_ID = 7_100_000_000;

export const pollRequest = z.strictObject({
  offset: z.int().default(0),
  limit: z.int().min(1).max(100).default(100),
  timeout: z.int().default(0),
  allowed_updates: z.array(z.string()).optional(),
});
const chatId = z.coerce.number().int().min(FIRST_USER_ID);
const markup = z.union([
  z.strictObject({ remove_keyboard: z.literal(true) }).transform(() => []),
  z
    .strictObject({
      keyboard: z.array(z.array(z.strictObject({ text: z.string().min(1) }))).min(1),
      resize_keyboard: z.boolean().optional(),
      one_time_keyboard: z.boolean().optional(),
    })
    .transform(({ keyboard }) => keyboard.flat().map(({ text }) => text)),
]);
/** A form carries an object as JSON. */
const inForm = <Value>(schema: z.ZodType<Value>) =>
  z.preprocess((json) => JSON.parse(String(json)), schema);
const replyParameters = z.strictObject({
  message_id: z.int(),
  allow_sending_without_reply: z.boolean().optional(),
});
export const textRequest = z.strictObject({
  chat_id: chatId,
  business_connection_id: z.string().optional(),
  text: z.string().min(1).max(4096),
  reply_markup: markup.optional(),
  reply_parameters: replyParameters.optional(),
});
const attached = z.string().startsWith('attach://');
const caption = z.string().max(1024).default('');
const formRequest = z.object({
  chat_id: chatId,
  business_connection_id: z.string().optional(),
  parse_mode: z.never().optional(),
  reply_parameters: inForm(replyParameters).optional(),
});
export const fileRequest = formRequest.extend({ caption, reply_markup: inForm(markup).optional() });
const albumPhoto = z.strictObject({ type: z.literal('photo'), media: attached, caption });
export const albumRequest = formRequest.extend({
  media: inForm(z.array(albumPhoto).min(2).max(10)),
  reply_markup: z.never().optional(),
});
export type Addressing = Omit<z.infer<typeof textRequest>, 'text'>;

/** grammY leaves part names unquoted and the file untyped, which `Response.formData` refuses. */
export function formOf({ headers, body }: FakeRequest) {
  const boundary = headers['content-type']?.split('boundary=')[1];
  const parts = body
    .toString('latin1')
    .split(`--${boundary}`)
    .slice(1, -1)
    .map((part) => {
      const end = part.indexOf('\r\n\r\n');
      const head = String(Buffer.from(part.slice(0, end), 'latin1'));
      return {
        field: /name="?([^";\r]+)/.exec(head)?.[1],
        name: /filename=([^;\r]+)/.exec(head)?.[1],
        bytes: Buffer.from(part.slice(end + 4, -2), 'latin1'),
      };
    });
  const texts = parts.filter(({ name }) => name === undefined);
  return {
    fields: Object.fromEntries(texts.map(({ field, bytes }) => [field, String(bytes)])),
    fileAt(link: unknown, maxMb: number) {
      const part = parts.find(({ field }) => `attach://${field}` === attached.parse(link));
      if (!part?.name || part.bytes.length > maxMb * 1024 * 1024) throw new Error('Bad file');
      return { name: part.name, bytes: part.bytes };
    },
  };
}
