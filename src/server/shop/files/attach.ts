// A message's row holds a copy of its attachments as they are sent, so that reading messages takes
// no second query. Only this file writes that copy.
import { randomBytes } from 'node:crypto';
import type { Insertable } from 'kysely';
import type { AttachmentKind } from '../../../contract/attachment';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import {
  SITE_CHANNEL,
  type AttachmentRow,
  type AttachmentsTable,
  type ChatRow,
  type MessageRow,
} from '../schema/tables';
import { MAX_FILE_BYTES, REFUSALS, UNAVAILABLE } from './limits';
import { toWireAttachment } from './store';

export interface IncomingAttachment {
  kind: AttachmentKind;
  /** What it is, in Russian: «Фото», «Видео», «Стикер». */
  label: string;
  /** A file's name, a contact's name and phone, or a place's address. */
  detail?: string;
  /** `ref` is stored, and later handed to `download`; it holds no token. */
  file?: { ref: string; size?: number };
  location?: { latitude: number; longitude: number };
}

export interface Attached {
  /** What came with a messenger's message. Their files are fetched afterwards. */
  attachments?: IncomingAttachment[];
  /** An unused upload, made by the message's own side of the chat. */
  uploadId?: string;
}

type Fields = Omit<Insertable<AttachmentsTable>, 'id' | 'created_at'>;
type Progress = Pick<Fields, 'state' | 'detail' | 'ref'>;

const KINDS_WITH_FILES: readonly string[] = ['image', 'voice', 'file'];

export const insertAttachment = (tx: Tx, fields: Fields): Promise<AttachmentRow> =>
  tx.db
    .insertInto('attachments')
    .values({ ...fields, id: randomBytes(12).toString('hex'), created_at: tx.now })
    .returningAll()
    .executeTakeFirstOrThrow();

export const unavailable = (reason: string, name?: string | null): Progress => ({
  state: 'unavailable',
  detail: name ? `${name}. ${reason}` : reason,
});

function progressOf({ kind, detail, file }: IncomingAttachment): Progress {
  if (!file) {
    const lacksFile = KINDS_WITH_FILES.includes(kind);
    return lacksFile ? unavailable(UNAVAILABLE.notOffered, detail) : { state: 'ready', detail };
  }
  if ((file.size ?? 0) > MAX_FILE_BYTES) return unavailable(UNAVAILABLE.tooLarge, detail);
  return { state: 'pending', detail, ref: file.ref };
}

async function useUpload(tx: Tx, chat: ChatRow, message: MessageRow, id: string): Promise<void> {
  const visitorId = chat.channel === SITE_CHANNEL ? Number(chat.customer_id) : null;
  const used = await tx.db
    .updateTable('attachments')
    .set({ message_id: message.id })
    .where('id', '=', id)
    .where('message_id', 'is', null)
    .where((eb) =>
      message.is_inbound
        ? eb('upload_visitor_id', '=', visitorId)
        : eb('upload_chat_id', '=', chat.id),
    )
    .returning('id')
    .executeTakeFirst();
  if (!used) throw new Failure('invalid_request', REFUSALS.noUpload);
}

export async function copyToMessage(tx: Tx, messageId: number): Promise<MessageRow> {
  const rows = await tx.db
    .selectFrom('attachments')
    .selectAll()
    .where('message_id', '=', messageId)
    .orderBy('position')
    .execute();
  return tx.db
    .updateTable('messages')
    .set({ attachments: JSON.stringify(rows.map(toWireAttachment)), version: tx.seq })
    .where('id', '=', messageId)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Gives a message that was just inserted its attachments, and returns its row with them. */
export async function attach(
  tx: Tx,
  chat: ChatRow,
  message: MessageRow,
  { attachments = [], uploadId }: Attached,
): Promise<MessageRow> {
  if (attachments.length === 0 && uploadId === undefined) return message;
  if (uploadId !== undefined) await useUpload(tx, chat, message, uploadId);
  for (const incoming of attachments) {
    const { kind, label, location } = incoming;
    const progress = progressOf(incoming);
    await insertAttachment(tx, { message_id: message.id, kind, label, ...location, ...progress });
  }
  return copyToMessage(tx, message.id);
}
