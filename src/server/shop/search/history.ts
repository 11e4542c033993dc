// Finds chats in `search_index`, whose rowid is a chat's key in the upper half and a message's id
// in the lower. One seek therefore gives a chat's latest match.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Db } from '../schema/tables';

interface Hit {
  /** The chat's `last_message_id`. */
  position: number;
  /** 0 where only the chat's own name, phone, tags or note matched. */
  messageId: number;
}

/** The `size` latest chats below the position `before`. A size of -1 takes them all. */
export interface Window {
  before: number;
  size: number;
  /** A condition on `chats`. Others do not count. */
  only: RawBuilder<SqlBool>;
}

/** For each chat wanted: how many matches make a word common, and how many chats are then asked. */
const COMMON_FROM = 20;
const CHATS_ASKED = 5;

async function hasMoreMatches(db: Db, expression: string, count: number): Promise<boolean> {
  const { rows } = await sql`
    SELECT 1 FROM search_index WHERE search_index MATCH ${expression} LIMIT 1 OFFSET ${count}
  `.execute(db);
  return rows.length > 0;
}

/** Costs as much as the word is common. */
async function readAllMatches(db: Db, expression: string, window: Window): Promise<Hit[]> {
  const { rows } = await sql<Hit>`
    SELECT last_message_id AS position, messageId
    FROM (
      SELECT rowid >> 32 AS key, max(rowid) & 0xffffffff AS messageId
      FROM search_index WHERE search_index MATCH ${expression} GROUP BY 1
    )
    CROSS JOIN search_keys USING (key)
    CROSS JOIN chats ON chats.id = chat_id
    WHERE last_message_id < ${window.before} AND ${window.only}
    ORDER BY last_message_id DESC LIMIT ${window.size}
  `.execute(db);
  return rows;
}

/** Costs as much as the word is rare, so it gives up after a few pages' worth of chats. */
async function askLatestChats(db: Db, expression: string, window: Window): Promise<Hit[]> {
  const { rows } = await sql<Hit>`
    SELECT position, messageId FROM (
      SELECT last_message_id AS position, (
        SELECT rowid & 0xffffffff FROM search_index
        WHERE search_index MATCH ${expression}
          AND rowid BETWEEN key << 32 AND (key << 32) + 0xffffffff
        ORDER BY rowid DESC LIMIT 1
      ) AS messageId
      FROM chats CROSS JOIN search_keys ON chat_id = chats.id
      WHERE last_message_id < ${window.before} AND ${window.only}
      ORDER BY last_message_id DESC LIMIT ${window.size * CHATS_ASKED}
    )
    WHERE messageId IS NOT NULL LIMIT ${window.size}
  `.execute(db);
  return rows;
}

/** The latest chats that match an FTS5 expression, each with its latest matching message. */
export async function findInHistory(db: Db, expression: string, window: Window): Promise<Hit[]> {
  if (window.size > 0 && (await hasMoreMatches(db, expression, window.size * COMMON_FROM))) {
    const hits = await askLatestChats(db, expression, window);
    if (hits.length === window.size) return hits;
  }
  return readAllMatches(db, expression, window);
}
