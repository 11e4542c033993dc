import { sql, type RawBuilder } from 'kysely';
import type { WireChat } from '../../../contract/chat';
import { fold } from '../../../contract/fold';
import type { PageQuery } from '../../../contract/requests';
import type { Page } from '../../platform/database/page';
import { mapInSlices } from '../../platform/map-in-slices';
import type { ChatRow, Db } from '../schema/tables';
import { excerptOf } from './excerpt';
import { findInHistory, type Window } from './history';
import { readingsOf, toExpression } from './query';
import { buildTrigrams, findBySubstring } from './substring';

export type FoundChat = ChatRow & Pick<WireChat, 'match'>;

/** One parameter however long the list: a search without a limit may find every chat. */
const listOf = (numbers: number[]): RawBuilder<number> =>
  sql`(SELECT value FROM json_each(${JSON.stringify(numbers)}))`;

/** The chats that `q` finds, latest first. */
export async function searchChats(
  database: Db,
  { q, limit, before = Number.MAX_SAFE_INTEGER }: PageQuery & { q: string },
  only: Window['only'],
): Promise<Page<FoundChat>> {
  const literal = fold(q);
  const readings = readingsOf(q);
  const window = { before, size: limit === undefined ? -1 : limit + 1, only };

  await buildTrigrams(database, literal);
  // A message that arrived between these queries would move its chat from under them.
  const { chats, messages, hasMore } = await database.transaction().execute(async (db) => {
    const hits = readings.length > 0 ? await findInHistory(db, toExpression(readings), window) : [];
    const matched = new Map(hits.map(({ position, messageId }) => [position, messageId]));
    const found = new Set([...matched.keys(), ...(await findBySubstring(db, literal, window))]);
    const positions = [...found].sort((a, b) => b - a).slice(0, limit);

    const chats = await db
      .selectFrom('chats')
      .selectAll()
      .where('last_message_id', 'in', listOf(positions))
      .orderBy('last_message_id', 'desc')
      .execute();
    const matchIn = (chat: ChatRow): number =>
      chat.last_message_folded.includes(literal)
        ? chat.last_message_id
        : (matched.get(chat.last_message_id) ?? 0);
    const messages = await db
      .selectFrom('messages')
      .select(['id', 'chat_id', 'content'])
      .where('id', 'in', listOf(chats.map(matchIn)))
      .execute();
    return { chats, messages, hasMore: found.size > positions.length };
  });

  const matches = new Map(
    await mapInSlices(
      messages,
      ({ id, chat_id, content }) =>
        [chat_id, { message_id: String(id), excerpt: excerptOf(content, q, readings) }] as const,
    ),
  );
  return { rows: chats.map((chat) => ({ ...chat, match: matches.get(chat.id) })), hasMore };
}
