// The lists of chats. Each walks one index in its own order, so older history costs nothing.
import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import type { ChatsQuery } from '../../../contract/chat-requests';
import type { PageQuery } from '../../../contract/requests';
import { readPage, type Page } from '../../platform/database/page';
import type { Subscriber, Tx } from '../events';
import type { ChatRow, Db } from '../schema/tables';

/** An `assigneeId` of null asks for the chats that are nobody's. */
export interface ChatFilter extends Pick<ChatsQuery, 'status' | 'channel' | 'tag'> {
  assigneeId?: number | null;
}

/** For a query of any table with a `chat_id`, whose rows stay and count again once it is not spam. */
export const isNotFromSpam: Expression<SqlBool> = sql`chat_id NOT IN (
  SELECT id FROM chats WHERE chats.status = 'spam'
)`;

export function passes({ status, assigneeId, channel, tag }: ChatFilter): RawBuilder<SqlBool> {
  const conditions = [status ? sql`chats.status = ${status}` : sql`chats.status <> 'spam'`];
  if (assigneeId === null) conditions.push(sql`assignee_id IS NULL`);
  else if (assigneeId !== undefined) conditions.push(sql`assignee_id = ${assigneeId}`);
  if (channel) conditions.push(sql`channel = ${channel}`);
  if (tag) {
    conditions.push(
      sql`EXISTS (SELECT 1 FROM chat_tags WHERE chat_id = chats.id AND tag = ${tag})`,
    );
  }
  return sql`${sql.join(conditions, sql` AND `)}`;
}

/** SQLite cannot know that nearly every chat is done, so it is told which index is the narrowest. */
function walkFor({ status, assigneeId, channel, tag }: ChatFilter): {
  from: RawBuilder<unknown>;
  position: RawBuilder<number>;
} {
  const along = (index: string): ReturnType<typeof walkFor> => ({
    from: sql`chats INDEXED BY ${sql.id(index)}`,
    position: sql`last_message_id`,
  });
  if (status && status !== 'done') return along('chats_by_status');
  if (tag) {
    const from = sql`chat_tags AS tagged CROSS JOIN chats
      ON tagged.tag = ${tag} AND chats.id = tagged.chat_id`;
    return { from, position: sql`tagged.position` };
  }
  if (typeof assigneeId === 'number') return along('chats_by_assignee');
  return along(channel ? 'chats_by_channel' : 'chats_by_arrival');
}

export async function listChats(
  db: Db,
  filter: ChatFilter,
  { limit, before = Number.MAX_SAFE_INTEGER }: PageQuery,
): Promise<Page<ChatRow>> {
  const { from, position } = walkFor(filter);
  const { rows } = await sql<ChatRow>`
    SELECT chats.* FROM ${from} WHERE ${passes(filter)} AND ${position} < ${before}
    ORDER BY ${position} DESC LIMIT ${limit === undefined ? -1 : limit + 1}
  `.execute(db);
  return { rows: rows.slice(0, limit), hasMore: rows.length > (limit ?? Infinity) };
}

/** The `after` of the page that follows this chat. A further message does not move it. */
export const waitKeyOf = (chat: ChatRow): string => `${chat.waiting_since}-${chat.id}`;

/** The chats that wait for a person, longest wait first. */
export function listWaiting(
  db: Db,
  filter: ChatFilter,
  { limit, after }: ChatsQuery,
): Promise<Page<ChatRow>> {
  let query = db
    .selectFrom('chats')
    .selectAll()
    .where('waiting_since', 'is not', null)
    // As one term, so that no index of the filter's is taken for that of the waits.
    .where(sql<SqlBool>`(${passes(filter)}) IS TRUE`);
  if (after !== undefined) {
    const hyphen = after.indexOf('-');
    const [since, id] = [Number(after.slice(0, hyphen)), after.slice(hyphen + 1)];
    query = query.where((eb) => eb(eb.refTuple('waiting_since', 'id'), '>', eb.tuple(since, id)));
  }
  return readPage(query.orderBy('waiting_since').orderBy('id'), limit);
}

/** Every tag in use, at one seek for each. */
export async function listTags(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    WITH RECURSIVE used (name) AS (
      SELECT min(tag) FROM chat_tags
      UNION ALL
      SELECT (SELECT min(tag) FROM chat_tags WHERE tag > name) FROM used WHERE name IS NOT NULL
    )
    SELECT name FROM used WHERE name IS NOT NULL
  `.execute(db);
  return rows.map(({ name }) => name).sort(new Intl.Collator('ru').compare);
}

async function copyTags({ db }: Tx, { id, tags, last_message_id }: ChatRow): Promise<void> {
  await db.deleteFrom('chat_tags').where('chat_id', '=', id).execute();
  await sql`INSERT OR IGNORE INTO chat_tags
    SELECT ${id}, value, ${last_message_id} FROM json_each(${tags})`.execute(db);
}

/** Keeps `chat_tags` in step with each write. */
export const tagIndexing: Subscriber = {
  'chat.cardEdited': (tx, { chat }) => copyTags(tx, chat),
  'message.stored': (tx, { chat }) => chat.tags !== '[]' && copyTags(tx, chat),
};
