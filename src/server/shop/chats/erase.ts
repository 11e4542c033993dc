import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { ShopJournal, ShopStorage, Tx } from '../events';
import type { RefusingWorker } from '../../platform/refusing-worker';
import { eraseFromNextOrder } from '../orders/erase';
import type { Maker } from '../orders/history';
import type { ChatRow } from '../schema/tables';
import type { UnindexTasks } from '../search/indexing';
import { announceShop } from '../settings/store';
import { requireChat } from './store';

const SLICE_MESSAGES = 200;
const SLICE_BYTES = 1024 * 1024;
/**
 * Of search terms. Each is taken out of a dozen pages, which the terms of one slice largely share.
 * But other writes wait for a slice, and on a full disk its pages must fit in the reserve.
 */
const SLICE_CHARACTERS = { usual: 25_000, onFullDisk: 1_000 };

/** Every table that refers to a chat loses its rows by cascade. */
export async function eraseChat(tx: Tx, chat: ChatRow): Promise<void> {
  await tx.raise({ type: 'chat.erased', chat });
  await tx.db.deleteFrom('chats').where('id', '=', chat.id).execute();
  tx.announce(chat.id, { kind: 'chat.deleted', id: chat.id });
  if (chat.sample === 'untouched') await announceShop(tx);
}

/**
 * Erases the customer from an order, or the chat's oldest messages or, if they are its last, the
 * chat. True once it is gone.
 */
async function eraseSlice(tx: Tx, chatId: string, maker: Maker): Promise<boolean> {
  const chat = await requireChat(tx.db, chatId);
  if (await eraseFromNextOrder(tx, chatId, maker)) return false;
  const oldest = await tx.db
    .selectFrom('messages')
    .select(['id', 'created_at', sql<number>`octet_length(content)`.as('size')])
    .where('chat_id', '=', chatId)
    .orderBy('id')
    .limit(SLICE_MESSAGES)
    .execute();
  let bytes = 0;
  const last = oldest.find(({ size }) => (bytes += size) >= SLICE_BYTES) ?? oldest.at(-1);

  if (!last || last.id === chat.last_message_id) {
    await eraseChat(tx, chat);
    return true;
  }
  await tx.raise({ type: 'messages.erased', chat, upTo: last.id, until: last.created_at });
  await tx.db
    .deleteFrom('messages')
    .where('chat_id', '=', chatId)
    .where('id', '<=', last.id)
    .execute();
  return false;
}

/** A short write that works on a full disk, and whose deletions are then overwritten in the files. */
export async function writeErasure<Result>(
  journal: ShopJournal,
  storage: ShopStorage,
  erase: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  const result = await storage.usingReserve(() =>
    journal.write(async (tx) => {
      await tx.db
        .updateTable('shop')
        .set({ erased_at: tx.now })
        .where('erased_at', 'is', null)
        .execute();
      return erase(tx);
    }),
  );
  // The write and the scrub each wait for the disk, so other requests go between them.
  await nextTurn();
  // Each time: the pages are scattered, and a full log of them would take long to reach the disk.
  await storage.scrub();
  return result;
}

/**
 * Erases a customer's chat from the database and its files. A long one goes in many short writes,
 * so that it holds nobody up and needs little room. If that is cut short, its latest part remains.
 */
export async function eraseForGood(
  { journal, storage }: { journal: ShopJournal; storage: ShopStorage },
  index: RefusingWorker<UnindexTasks>,
  chat: ChatRow,
  maker: Maker,
): Promise<void> {
  // Outside the journal, so that no write waits for the thread to load its code.
  await index.run('start', null);
  let characters = SLICE_CHARACTERS.usual;
  function unindexNext(isDiskFull: boolean): Promise<boolean> {
    if (isDiskFull) characters = SLICE_CHARACTERS.onFullDisk;
    return journal.lend((now) => index.run('slice', { chat, characters, now }));
  }
  while (!(await storage.usingReserve(unindexNext))) await nextTurn();

  for (let isGone = false; !isGone;) {
    isGone = await writeErasure(journal, storage, (tx) => eraseSlice(tx, chat.id, maker));
  }
}
