import { randomUUID } from 'node:crypto';
import type { Selectable, Updateable } from 'kysely';
import type { Tx } from '../../shop/events';
import type { ChatRow, Db, OutboundPartsTable, PartState } from '../../shop/schema/tables';
import type { Button } from '../messenger';
import type { Piece } from './split';

export type Part = Selectable<OutboundPartsTable>;

/** A chat that has something to send, and when it may. */
export interface Turn {
  chatId: string;
  dueAt: number;
}

const parts = (db: Db) => db.selectFrom('outbound_parts').selectAll().orderBy('id');

export async function insertParts(
  tx: Tx,
  chat: ChatRow,
  messageId: number,
  pieces: Piece[],
): Promise<void> {
  for (const { text, attachmentIds, buttons } of pieces) {
    await tx.db
      .insertInto('outbound_parts')
      .values({
        key: randomUUID(),
        message_id: messageId,
        chat_id: chat.id,
        channel: chat.channel,
        text,
        attachment_ids: attachmentIds.length > 0 ? JSON.stringify(attachmentIds) : null,
        buttons: buttons && JSON.stringify(buttons),
        state: 'queued',
        queued_at: tx.now,
        changed_at: tx.now,
      })
      .execute();
  }
}

export async function updatePart(
  tx: Tx,
  { id }: Part,
  fields: Updateable<OutboundPartsTable>,
): Promise<void> {
  await tx.db
    .updateTable('outbound_parts')
    .set({ ...fields, ...(fields.state && { changed_at: tx.now }) })
    .where('id', '=', id)
    .execute();
}

export const partsOf = (db: Db, messageId: number): Promise<Part[]> =>
  parts(db).where('message_id', '=', messageId).execute();

export const attachmentIdsOf = ({ attachment_ids }: Part): string[] =>
  JSON.parse(attachment_ids ?? '[]') as string[];

export const buttonsOf = ({ buttons }: Part): Button[] | undefined =>
  buttons === null ? undefined : (JSON.parse(buttons) as Button[]);

/** The chat's parts whose buttons have not been taken away. */
export const partsWithButtons = (db: Db, chatId: string): Promise<Part[]> =>
  db
    .selectFrom('outbound_parts')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where('buttons', 'is not', null)
    .execute();

export const partsIn = (db: Db, states: PartState[]): Promise<Part[]> =>
  parts(db).where('state', 'in', states).execute();

export const findByKey = (db: Db, key: string): Promise<Part | undefined> =>
  parts(db).where('key', '=', key).executeTakeFirst();

/** The latest, of those that went through this account or an unknown one. */
export async function findByExternalId(
  db: Db,
  channel: string,
  id: string,
  account: string | undefined,
): Promise<Part | undefined> {
  const found = await parts(db)
    .where('external_id', '=', id)
    .where('channel', '=', channel)
    .execute();
  return found.findLast((part) => !account || !part.account || part.account === account);
}

export const findNext = (db: Db, chatId: string): Promise<Part | undefined> =>
  parts(db).where('chat_id', '=', chatId).where('state', '=', 'queued').limit(1).executeTakeFirst();

/** Oldest first. A pause that the messenger asked of one part holds its whole chat. */
export const listTurns = (db: Db, channel: string): Promise<Turn[]> =>
  db
    .selectFrom('outbound_parts')
    .select((eb) => ['chat_id as chatId', eb.fn.max<number>('due_at').as('dueAt')])
    .where('state', '=', 'queued')
    .where('channel', '=', channel)
    .groupBy('chat_id')
    .orderBy((eb) => eb.fn.min('id'))
    .execute();
