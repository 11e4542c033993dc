import type { ChatsQuery } from '../../contract/requests';
import { withdrawWait } from '../analytics/tally';
import { readPage, type Page } from '../db/page';
import type { Db } from '../db/tables';
import type { Tx } from '../live/journal';
import { keepIfSample } from '../samples/store';
import { updateChat } from './store';
import type { ChatRow } from './wire';

/** The `after` of the page that follows this chat. A further message does not move it. */
export const waitKeyOf = (chat: ChatRow): string => `${chat.waiting_since}-${chat.id}`;

/** The chats that wait for a person, longest wait first. */
export function listWaiting(db: Db, { limit, after }: ChatsQuery): Promise<Page<ChatRow>> {
  let query = db.selectFrom('chats').selectAll().where('waiting_since', 'is not', null);
  if (after !== undefined) {
    const hyphen = after.indexOf('-');
    const [since, id] = [Number(after.slice(0, hyphen)), after.slice(hyphen + 1)];
    query = query.where((eb) => eb(eb.refTuple('waiting_since', 'id'), '>', eb.tuple(since, id)));
  }
  return readPage(query.orderBy('waiting_since').orderBy('id'), limit);
}

/** «Отвечать не нужно». The assistant's pause stays, and can now run out. */
export async function dismissWait(tx: Tx, chat: ChatRow): Promise<ChatRow> {
  if (chat.waiting_since === null) return chat;
  await keepIfSample(tx, chat);
  await withdrawWait(tx.db, chat.id);
  return updateChat(tx, chat.id, {
    waiting_since: null,
    handoff_reason: null,
    suggested_sources: '[]',
    // A draft in the making is dropped too. An answer that the assistant owes is still sent.
    ...(chat.assistant_task === 'suggest' && { assistant_task: null }),
  });
}
