import { sql, type RawBuilder } from 'kysely';
import type { WireChat } from '../../../contract/chat';
import { fold } from '../../../contract/fold';
import type { PageQuery } from '../../../contract/requests';
import type { Page } from '../../platform/database/page';
import type { ChatRow, Db } from '../schema/tables';
import { findInHistory } from './history';
import { readingsOf, satisfies, toExpression, type Reading } from './query';
import { findBySubstring } from './substring';
import { spansOf } from './terms';

/** A row of the list shows one short line, so the match must come early in it. */
const LEAD = 20;
const LENGTH = 100;

function locate(text: string, q: string, readings: Reading[]): number {
  const literal = fold(text).indexOf(fold(q));
  if (literal >= 0) return literal;
  const spans = [...spansOf(text)];
  for (const reading of readings) {
    const starts = reading.map(
      (wanted) => spans.find(({ terms }) => terms.some((term) => satisfies(term, wanted)))?.start,
    );
    if (starts.every((start) => start !== undefined)) return Math.min(...starts);
  }
  return 0;
}

/** One line of a message around its match, cut between words where it has any. */
export function excerptOf(content: string, q: string, readings: Reading[]): string {
  const text = content.normalize('NFC').replace(/\s+/g, ' ').trim();
  const at = locate(text, q, readings);
  const from = Math.max(0, at - LEAD);
  const to = from + LENGTH;
  let [lead, rest] = [text.slice(from, at), text.slice(at, to)];
  if (from > 0) lead = `…${lead.replace(/^\S* |^\p{Surrogate}/u, '')}`;
  if (to < text.length) rest = `${rest.replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
  return lead + rest;
}

export type FoundChat = ChatRow & Pick<WireChat, 'match'>;

/** One parameter however long the list: a search without a limit may find every chat. */
const listOf = (numbers: number[]): RawBuilder<number> =>
  sql`(SELECT value FROM json_each(${JSON.stringify(numbers)}))`;

/** The chats that `q` finds, latest first. */
export function searchChats(
  database: Db,
  { q, limit, before = Number.MAX_SAFE_INTEGER }: PageQuery & { q: string },
): Promise<Page<FoundChat>> {
  const literal = fold(q);
  const readings = readingsOf(q);
  const window = { before, size: limit === undefined ? -1 : limit + 1 };

  // A message that arrived between these queries would move its chat from under them.
  return database.transaction().execute(async (db) => {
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
    const matches = new Map(
      messages.map(({ id, chat_id, content }) => [
        chat_id,
        { message_id: String(id), excerpt: excerptOf(content, q, readings) },
      ]),
    );

    const rows = chats.map((chat) => ({ ...chat, match: matches.get(chat.id) }));
    return { rows, hasMore: found.size > positions.length };
  });
}
