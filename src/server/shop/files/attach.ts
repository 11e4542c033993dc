// A message's row holds a copy of its attachments as they are sent, so that reading messages takes
// no second query. Only this file writes that copy.
import { createHash, randomBytes } from 'node:crypto';
import { sql, type Insertable } from 'kysely';
import type { AttachmentKind } from '../../../contract/attachment';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import {
  SITE_CHANNEL,
  type AttachmentRow,
  type AttachmentsTable,
  type ChatRow,
  type Db,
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
  /**
   * `ref` is stored, and later handed to `download`; it holds no token. `id` tells the same file in
   * an edit, where its `ref` may be another.
   */
  file?: { ref: string; size?: number; id?: string };
  location?: { latitude: number; longitude: number };
}

export interface Attached {
  /** What came with a messenger's message. Their files are fetched afterwards. */
  attachments?: IncomingAttachment[];
  /** Unused uploads, made by the message's own side of the chat. */
  uploadIds?: string[];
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

function fingerprintOf({ label, detail, file, location }: IncomingAttachment): string {
  const identity = file ? (file.id ?? file.ref) : JSON.stringify([label, detail, location]);
  return createHash('sha256').update(identity).digest('base64url');
}

async function insertIncoming(
  tx: Tx,
  message_id: number,
  all: IncomingAttachment[],
): Promise<void> {
  for (const incoming of all) {
    const { kind, label, location } = incoming;
    const fields = { message_id, kind, label, fingerprint: fingerprintOf(incoming) };
    await insertAttachment(tx, { ...fields, ...location, ...progressOf(incoming) });
  }
}

async function useUpload(tx: Tx, chat: ChatRow, message: MessageRow, id: string): Promise<void> {
  const visitorId = chat.channel === SITE_CHANNEL ? Number(chat.customer_id) : null;
  const used = await tx.db
    .updateTable('attachments')
    // A message's files stand in the order named, and not in that of their uploads.
    .set({ message_id: message.id, position: sql`(SELECT max(position) + 1 FROM attachments)` })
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
  { attachments = [], uploadIds = [] }: Attached,
): Promise<MessageRow> {
  if (attachments.length === 0 && uploadIds.length === 0) return message;
  for (const id of uploadIds) await useUpload(tx, chat, message, id);
  await insertIncoming(tx, message.id, attachments);
  return copyToMessage(tx, message.id);
}

interface Replacement {
  added: IncomingAttachment[];
  /** The ids of those that go, and of those that come back. */
  flipped: string[];
}

/** What an edit changes in a message's attachments; undefined if nothing. */
export async function compareAttachments(
  db: Db,
  messageId: number,
  edited: IncomingAttachment[],
): Promise<Replacement | undefined> {
  const rows = await db
    .selectFrom('attachments')
    .select(['id', 'fingerprint', 'is_replaced'])
    .where('message_id', '=', messageId)
    .execute();
  const had = new Set(rows.map(({ fingerprint }) => fingerprint));
  const has = new Set(edited.map(fingerprintOf));
  const added = edited.filter((one) => !had.has(fingerprintOf(one)));
  const flipped = rows
    // Release 1.0.0 kept no fingerprints, so whether its files are still there is unknown.
    .filter(({ fingerprint, is_replaced }) => fingerprint && has.has(fingerprint) === !!is_replaced)
    .map(({ id }) => id);
  return added.length + flipped.length > 0 ? { added, flipped } : undefined;
}

/** Like an earlier text, a file that was taken out stays in sight. */
export async function replaceAttachments(
  tx: Tx,
  messageId: number,
  { added, flipped }: Replacement,
): Promise<void> {
  await tx.db
    .updateTable('attachments')
    .set({ is_replaced: sql`1 - is_replaced` })
    .where('id', 'in', flipped)
    .execute();
  await insertIncoming(tx, messageId, added);
  await copyToMessage(tx, messageId);
}
