import type { CatchUpFrame, WireChange } from '../../contract/live';
import { lastSeq, LOG_LENGTH } from '../platform/journal';
import { findChats, toWireChat } from '../shop/chats/store';
import { findEntries, toEntryChange } from '../shop/guide/store';
import { findNotes } from '../shop/messages/notes';
import { findMessages, toWireMessage } from '../shop/messages/store';
import { catalogueRevision, findProducts, toWireProduct } from '../shop/products/store';
import type { Db } from '../shop/schema/tables';
import { readShop } from '../shop/settings/store';

type Kind = WireChange['kind'];

interface Feed<Change> {
  /** Whether a socket that names no kinds gets it. A released page breaks on any other kind. */
  isDefault: boolean;
  /** The entities with these ids, as they are now. */
  load(db: Db, ids: string[]): Promise<Change[]>;
}

/**
 * Every kind of change, in the order of a replay. Deleted entries come before the others, because
 * an entry's id may have been used again since.
 */
const KINDS: { [Name in Kind]: Feed<WireChange & { kind: Name }> } = {
  chat: {
    isDefault: true,
    load: async (db, ids) =>
      (await findChats(db, ids)).map((row) => ({ kind: 'chat', chat: toWireChat(row) })),
  },
  message: {
    isDefault: true,
    load: async (db, ids) =>
      (await findMessages(db, ids.map(Number))).map((row) => ({
        kind: 'message',
        message: toWireMessage(row),
      })),
  },
  note: {
    isDefault: false,
    load: async (db, ids) =>
      (await findNotes(db, ids.map(Number))).map((message) => ({ kind: 'note', message })),
  },
  'chat.deleted': {
    isDefault: true,
    load: async (_db, ids) => ids.map((id) => ({ kind: 'chat.deleted', id })),
  },
  'entry.deleted': {
    isDefault: true,
    load: async (_db, ids) => ids.map((id) => ({ kind: 'entry.deleted', id })),
  },
  record: {
    isDefault: true,
    load: async (db, ids) =>
      (await findEntries(db, ids)).map(toEntryChange).filter((change) => change.kind === 'record'),
  },
  example: {
    isDefault: true,
    load: async (db, ids) =>
      (await findEntries(db, ids)).map(toEntryChange).filter((change) => change.kind === 'example'),
  },
  shop: { isDefault: true, load: async (db) => [{ kind: 'shop', shop: await readShop(db) }] },
  'product.deleted': {
    isDefault: false,
    load: async (_db, ids) => ids.map((id) => ({ kind: 'product.deleted', id })),
  },
  product: {
    isDefault: false,
    load: async (db, ids) =>
      (await findProducts(db, ids.map(Number))).map((row) => ({
        kind: 'product',
        product: toWireProduct(row),
      })),
  },
  catalogue: {
    isDefault: false,
    load: async (db) => [{ kind: 'catalogue', revision: await catalogueRevision(db) }],
  },
  order: { isDefault: false, load: async (_db, ids) => ids.map((id) => ({ kind: 'order', id })) },
};

/** Beyond this many changes, or characters of JSON, fetching anew is cheaper than catching up. */
const MAX_REPLAY_CHANGES = 2 * LOG_LENGTH;
const MAX_REPLAY_LENGTH = 2_000_000;

/** Those named that this server knows, since a newer page may name more. */
export const kindsFor = (named: string[] | undefined): Kind[] =>
  (Object.keys(KINDS) as Kind[]).filter((kind) => named?.includes(kind) ?? KINDS[kind].isDefault);

/** The first frame for a client that has seen everything up to `since`: each entity once. */
export async function replay(
  db: Db,
  since: number | undefined,
  kinds: Kind[],
): Promise<CatchUpFrame> {
  const seq = await lastSeq(db);
  const reset: CatchUpFrame = { type: 'reset', seq };
  if (since === undefined || since > seq) return reset;

  const missed = await db
    .selectFrom('changes')
    .selectAll()
    .where('seq', '>', since)
    .orderBy('seq')
    .execute();
  if (since < seq && missed[0]?.seq !== since + 1) return reset;
  if (missed.length > MAX_REPLAY_CHANGES) return reset;

  const changes: WireChange[] = [];
  for (const kind of kinds) {
    const ids = new Set(missed.filter((row) => row.kind === kind).map((row) => row.entity_id));
    if (ids.size > 0) changes.push(...(await KINDS[kind].load(db, [...ids])));
  }
  return JSON.stringify(changes).length > MAX_REPLAY_LENGTH
    ? reset
    : { type: 'changes', seq, changes };
}
