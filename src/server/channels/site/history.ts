import { setImmediate } from 'node:timers/promises';
import type { PageQuery } from '../../../contract/requests';
import type { Links } from '../../shop/files/links';
import { toWireMessage } from '../../shop/messages/store';
import type { Db } from '../../shop/schema/tables';
import { toSiteMessage } from './site-channel';

/** Eight of the longest messages are a quarter of a megabyte. */
const BATCH = 8;

/** The messages of a chat whose ids are above `after`, up to and with `last`. */
interface Span {
  chatId: string;
  after: number;
  last: number;
  /** When the last was written, which tells it from another under its id after a restore. */
  lastAt: number;
}

/** Where the latest messages that the query allows lie; null if there are none. */
export async function findSpan(
  db: Db,
  chatId: string,
  { limit, before = Number.MAX_SAFE_INTEGER }: PageQuery,
): Promise<Span | null> {
  const latest = db
    .selectFrom('messages')
    .where('chat_id', '=', chatId)
    .where('id', '<', before)
    .orderBy('id', 'desc')
    .limit(1);
  const last = await latest.select(['id', 'created_at']).executeTakeFirst();
  if (!last) return null;
  const older = limit ? await latest.select('id').offset(limit).executeTakeFirst() : undefined;
  return { chatId, after: older?.id ?? 0, last: last.id, lastAt: last.created_at };
}

/** A JSON array in pieces. However long it is, a reader who stops holds only one piece in memory. */
export async function* writeSpan(
  db: Db,
  span: Span,
  links: Links,
  count: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  let { after } = span;
  let opening = '[';
  while (after < span.last) {
    const rows = await db
      .selectFrom('messages')
      .selectAll()
      .where('chat_id', '=', span.chatId)
      .where('id', '>', after)
      .where('id', '<=', span.last)
      .orderBy('id')
      .limit(BATCH)
      .execute();
    // The chat has been erased meanwhile.
    if (rows.length === 0) break;
    const messages = rows.map((row) => toSiteMessage(toWireMessage(row), links));
    const piece = Buffer.from(opening + JSON.stringify(messages).slice(1, -1));
    after = rows.at(-1)!.id;
    opening = ',';
    count(piece.length);
    yield piece;
    await setImmediate();
  }
  yield Buffer.from(opening === '[' ? '[]' : ']');
}
