// What a message being written has besides its text, and how both pages store that.
import * as z from 'zod/mini';
import { wireAttachment, type WireAttachment } from '../contract/attachment';
import { quote, type Quote } from '../contract/message';
import { readJson, type TextStore, type UnsentStore } from './storage';

export interface Extras {
  /** Already uploaded. */
  files?: readonly WireAttachment[];
  /** Of the message that it answers. */
  quote?: Quote;
}

export interface DraftFiles {
  files: readonly WireAttachment[];
  /** More are on their way. */
  isUploading: boolean;
}

export type DraftExtras = DraftFiles & Extras;

/** As a request names them. */
export const extrasToWire = ({
  files,
  quote,
}: Extras): { attachmentIds?: string[]; replyTo?: string } => ({
  attachmentIds: files?.map(({ id }) => id),
  replyTo: quote?.messageId,
});

const fields = { files: z.array(wireAttachment), quote: z.optional(quote) };
const storedDraft = z.object({ ...fields, isUploading: z.boolean() });

/** Earlier releases stored one photo, or the word `uploading`. */
export function readDraftExtras(text: string): DraftExtras {
  const photo = readJson(text, wireAttachment);
  const isUploading = /^"?uploading"?$/.test(text);
  return readJson(text, storedDraft) ?? { files: photo ? [photo] : [], isUploading };
}

export const draftExtrasText = ({ files, isUploading, quote }: DraftExtras): string =>
  files.length > 0 || isUploading || quote ? JSON.stringify({ files, isUploading, quote }) : '';

const withPhoto = z.object({ photo: wireAttachment });

/**
 * `schema` is a stored format: a later release may add optional fields to it, and nothing else.
 * A tab of an earlier release, which knows one `photo` and no quote, would send a part of a message
 * that has more. So such a message is wrapped, and that tab leaves it alone.
 */
export function unsentIn<Message extends { clientId: string }>(
  store: TextStore,
  schema: z.ZodMiniType<Message>,
  timeOf: (message: Message) => number,
): UnsentStore<Message & Extras> {
  const wrapped = z.object({ ...fields, message: schema });

  function get(clientId: string): (Message & Extras) | null {
    const text = store.read(clientId);
    const plain = readJson(text, schema);
    const photo = readJson(text, withPhoto)?.photo;
    if (plain) return { ...plain, ...(photo && { files: [photo] }) };
    const whole = readJson(text, wrapped);
    return whole && { ...whole.message, files: whole.files, quote: whole.quote };
  }

  return {
    all: () =>
      store
        .keys()
        .flatMap((clientId) => get(clientId) ?? [])
        .sort((one, other) => timeOf(one) - timeOf(other)),
    get,
    add({ files = [], quote, ...message }) {
      const stored =
        files.length > 1 || quote ? { message, files, quote } : { ...message, photo: files[0] };
      store.write(message.clientId, JSON.stringify(stored));
    },
    remove: (clientId) => store.write(clientId, ''),
  };
}
