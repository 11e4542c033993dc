import { sql } from 'kysely';
import type { WireAttachment } from '../../../contract/attachment';
import type { Tx } from '../events';
import { SITE_CHANNEL, type AttachmentRow, type Db } from '../schema/tables';
import { CHATLESS_UPLOAD_MS, DAY_MS, UNUSED_UPLOAD_MS } from './limits';

/** Its links are the operator's, which open with a session. */
export function toWireAttachment(row: AttachmentRow): WireAttachment {
  const { id, kind, label, state, detail, file, size, width, height, latitude, longitude } = row;
  const url = `/api/files/${id}`;
  const thumbnailUrl = `${url}?variant=thumbnail`;
  return {
    id,
    kind,
    label,
    state,
    ...(detail !== null && { detail }),
    ...(file !== null && { url }),
    ...(size !== null && { size }),
    ...(width !== null && height !== null && { image: { thumbnailUrl, width, height } }),
    ...(row.inline_mime?.startsWith('video/') && { isVideo: true }),
    ...(row.is_replaced === 1 && { isReplaced: true }),
    ...(latitude !== null && longitude !== null && { location: { latitude, longitude } }),
  };
}

export type Pending = Pick<
  AttachmentRow,
  'id' | 'kind' | 'label' | 'detail' | 'attempts' | 'created_at'
> & {
  ref: string;
  channel: string;
};

export const findAttachment = (db: Db, id: string): Promise<AttachmentRow | undefined> =>
  db.selectFrom('attachments').selectAll().where('id', '=', id).executeTakeFirst();

export async function listPendingIds(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('attachments')
    .select('id')
    .where('ref', 'is not', null)
    .orderBy('position')
    .execute();
  return rows.map(({ id }) => id);
}

/** Counted before the attempt, so that even a file that kills the server is given up on. */
export async function beginAttempt(tx: Tx, id: string): Promise<Pending | undefined> {
  await tx.db
    .updateTable('attachments')
    .set((eb) => ({ attempts: eb('attempts', '+', 1) }))
    .where('id', '=', id)
    .execute();
  return tx.db
    .selectFrom('attachments as a')
    .innerJoin('messages', 'messages.id', 'a.message_id')
    .innerJoin('chats', 'chats.id', 'messages.chat_id')
    .select(['a.id', 'a.kind', 'a.label', 'a.detail', 'a.attempts', 'a.created_at', 'a.ref'])
    .select('chats.channel')
    .where('a.id', '=', id)
    .where('a.ref', 'is not', null)
    .$narrowType<{ ref: string }>()
    .executeTakeFirst();
}

export async function refundAttempt(tx: Tx, { id, attempts }: Pending): Promise<void> {
  await tx.db
    .updateTable('attachments')
    .set({ attempts: attempts - 1 })
    .where('id', '=', id)
    .execute();
}

export async function countRecentUploads(db: Db, visitorId: number, now: number): Promise<number> {
  const { count } = await db
    .selectFrom('attachments')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('upload_visitor_id', '=', visitorId)
    .where('created_at', '>', now - DAY_MS)
    .executeTakeFirstOrThrow();
  return count;
}

/** The bytes that this attachment's chat has received since a day before `time`. */
export async function sumRecentFiles(db: Db, id: string, time: number): Promise<number> {
  const { bytes } = await db
    .selectFrom('attachments as own')
    .innerJoin('messages as carrier', 'carrier.id', 'own.message_id')
    .innerJoin('messages', 'messages.chat_id', 'carrier.chat_id')
    .innerJoin('attachments as a', 'a.message_id', 'messages.id')
    .select((eb) => eb.fn.sum<number | null>('a.size').as('bytes'))
    .where('own.id', '=', id)
    .where('a.upload_chat_id', 'is', null)
    .where('a.created_at', '>', time - DAY_MS)
    .executeTakeFirstOrThrow();
  return bytes ?? 0;
}

const isChatless = sql<boolean>`upload_visitor_id IS NOT NULL AND NOT EXISTS (
  SELECT 1 FROM chats
  WHERE channel = ${SITE_CHANNEL} AND customer_id = CAST(upload_visitor_id AS TEXT))`;

const isNoProductPhoto = sql<boolean>`NOT EXISTS (
  SELECT 1 FROM products WHERE photo_id = attachments.id
  UNION ALL SELECT 1 FROM import_changes WHERE photo_id = attachments.id)`;

export async function deleteUnusedUploads(tx: Tx): Promise<void> {
  await tx.db
    .deleteFrom('attachments')
    .where('message_id', 'is', null)
    .where('created_at', '<=', tx.now - CHATLESS_UPLOAD_MS)
    .where(isNoProductPhoto)
    .where((eb) => eb.or([eb('created_at', '<=', tx.now - UNUSED_UPLOAD_MS), isChatless]))
    .execute();
}

export async function listStoredFiles(db: Db): Promise<Set<string | null>> {
  const rows = await db.selectFrom('attachments').select('file').execute();
  return new Set(rows.map(({ file }) => file));
}
