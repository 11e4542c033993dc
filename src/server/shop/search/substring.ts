// The substring match on a chat's name and last message. Every message changes that text, so its
// trigram index is kept in memory and caught up by the next search, at no cost to the writer.
import { sql } from 'kysely';
import type { Db } from '../schema/tables';
import type { Window } from './history';

/** A rowid is a chat's position. One that the chat has left joins nothing until the next rebuild. */
export const SUBSTRING_SCHEMA = `
  ATTACH ':memory:' AS volatile;
  CREATE VIRTUAL TABLE volatile.trigrams USING fts5 (
    name, last_message, content = '', contentless_delete = 1, tokenize = 'trigram case_sensitive 1'
  );
  CREATE TABLE volatile.progress AS SELECT -1 AS version, 0 AS added;
`;

const REBUILD_AFTER_ROWS = 10_000;

async function catchUp(db: Db): Promise<void> {
  const { rows } = await sql<{ version: number; added: number }>`
    SELECT version, added FROM volatile.progress
    WHERE version < (SELECT max(version) FROM chats)
  `.execute(db);
  const [behind] = rows;
  if (!behind) return;

  const isRebuild = behind.version < 0 || behind.added > REBUILD_AFTER_ROWS;
  if (isRebuild) await sql`INSERT INTO trigrams (trigrams) VALUES ('delete-all')`.execute(db);
  await sql`
    INSERT OR REPLACE INTO trigrams (rowid, name, last_message)
    SELECT last_message_id, name_folded, last_message_folded FROM chats INDEXED BY chats_by_version
    WHERE version > ${isRebuild ? -1 : behind.version} ORDER BY last_message_id
  `.execute(db);
  await sql`
    UPDATE volatile.progress
    SET version = (SELECT max(version) FROM chats), added = iif(${Number(isRebuild)}, 0, added + changes())
  `.execute(db);
}

/** The positions of the latest chats that hold a folded text. `db` must be a transaction. */
export async function findBySubstring(db: Db, text: string, window: Window): Promise<number[]> {
  const holdsText = sql`(instr(name_folded, ${text}) OR instr(last_message_folded, ${text}))`;
  // Trigrams need three characters, and FTS5 reads a query only up to a NUL.
  const isIndexed = /^[^\0]{3,}$/u.test(text);
  if (isIndexed) await catchUp(db);
  const search = isIndexed
    ? sql<{ position: number }>`
        SELECT last_message_id AS position
        FROM trigrams CROSS JOIN chats ON last_message_id = trigrams.rowid
        WHERE trigrams MATCH ${`"${text.replaceAll('"', '""')}"`}
          AND trigrams.rowid < CAST(${window.before} AS INTEGER) AND ${holdsText}
        ORDER BY trigrams.rowid DESC LIMIT ${window.size}`
    : sql<{ position: number }>`
        SELECT last_message_id AS position FROM chats
        WHERE last_message_id < ${window.before} AND ${holdsText}
        ORDER BY last_message_id DESC LIMIT ${window.size}`;
  return (await search.execute(db)).rows.map(({ position }) => position);
}
