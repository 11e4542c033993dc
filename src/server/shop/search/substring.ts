// The substring match on a chat's name and last message. Every message changes that text, so its
// trigram index is kept in memory and caught up by the next search, at no cost to the writer.
import { setImmediate } from 'node:timers/promises';
import { sql, type RawBuilder } from 'kysely';
import type { Db } from '../schema/tables';
import type { Window } from './history';

/** A rowid is a chat's position. One that the chat has left joins nothing until the next rebuild. */
export const SUBSTRING_SCHEMA = `
  ATTACH ':memory:' AS volatile;
  CREATE VIRTUAL TABLE volatile.trigrams USING fts5 (
    name, last_message, content = '', contentless_delete = 1, tokenize = 'trigram case_sensitive 1'
  );
  CREATE TABLE volatile.long_messages (position INTEGER PRIMARY KEY);
  CREATE TABLE volatile.progress AS SELECT -1 AS version, '' AS last_id, 0 AS added;
`;

/** The index holds this much of a message, and the latest of the longer ones are read whole. */
const INDEXED_LENGTH = 500;
const LONG_MESSAGES_READ = 200;
const CHATS_AT_ONCE = 100;
const REBUILD_AFTER_STALE_ROWS = 10_000;

/** Trigrams need three characters, and FTS5 reads a query only up to a NUL. */
const isIndexed = (text: string): boolean => /^[^\0]{3,}$/u.test(text);

/** Indexes the chats that changed first, and tells whether more may remain. */
async function catchUp(db: Db): Promise<boolean> {
  const { rows } = await sql<{ id: string; version: number; position: number }>`
    SELECT id, version, last_message_id AS position FROM chats INDEXED BY chats_by_version
    WHERE (version, id) > (SELECT version, last_id FROM volatile.progress)
    ORDER BY version, id LIMIT ${CHATS_AT_ONCE}
  `.execute(db);
  const last = rows.at(-1);
  if (!last) return false;

  const positions = JSON.stringify(rows.map(({ position }) => position));
  const changed = sql`chats WHERE last_message_id IN (SELECT value FROM json_each(${positions}))`;
  await sql`
    INSERT OR REPLACE INTO trigrams (rowid, name, last_message)
    SELECT last_message_id, name_folded, substr(last_message_folded, 1, ${INDEXED_LENGTH})
    FROM ${changed} ORDER BY last_message_id
  `.execute(db);
  // SQLite's text functions stop at a NUL, so a text that has one is read whole too.
  await sql`
    INSERT OR IGNORE INTO long_messages SELECT last_message_id FROM ${changed}
      AND (length(last_message_folded) > ${INDEXED_LENGTH} OR instr(last_message_folded, char(0)))
  `.execute(db);
  await sql`
    UPDATE volatile.progress
    SET version = ${last.version}, last_id = ${last.id}, added = added + ${rows.length}
  `.execute(db);
  return rows.length === CHATS_AT_ONCE;
}

async function clearIfStale(db: Db): Promise<void> {
  const { numAffectedRows } = await sql`
    UPDATE volatile.progress SET version = -1, last_id = '', added = 0
    WHERE added > ${REBUILD_AFTER_STALE_ROWS} + (SELECT count(*) FROM chats)
  `.execute(db);
  if (!numAffectedRows) return;
  await sql`INSERT INTO trigrams (trigrams) VALUES ('delete-all')`.execute(db);
  await sql`DELETE FROM long_messages`.execute(db);
}

/** Brings the index up to date for this text a little at a time, letting other requests by. */
export async function buildTrigrams(db: Db, text: string): Promise<void> {
  if (!isIndexed(text)) return;
  await db.transaction().execute(clearIfStale);
  while (await db.transaction().execute(catchUp)) await setImmediate();
}

/** Positions that include those of the latest chats that hold a folded text. `db` must be a transaction. */
export async function findBySubstring(db: Db, text: string, window: Window): Promise<number[]> {
  const holdsText = sql`(instr(name_folded, ${text}) OR instr(last_message_folded, ${text}))`;
  const latestOf = async (chats: RawBuilder<unknown>, position: string): Promise<number[]> => {
    const { rows } = await sql<{ position: number }>`
      SELECT last_message_id AS position FROM ${chats}
        ${sql.ref(position)} < CAST(${window.before} AS INTEGER) AND ${holdsText}
        AND ${window.only}
      ORDER BY ${sql.ref(position)} DESC LIMIT ${window.size}
    `.execute(db);
    return rows.map((row) => row.position);
  };
  if (!isIndexed(text)) return latestOf(sql`chats WHERE`, 'last_message_id');

  for (let isBehind = true; isBehind;) isBehind = await catchUp(db);
  const matching = sql`trigrams CROSS JOIN chats ON last_message_id = trigrams.rowid
    WHERE trigrams MATCH ${`"${text.replaceAll('"', '""')}"`} AND`;
  const long = sql`chats WHERE last_message_id IN (
    SELECT position FROM long_messages CROSS JOIN chats ON last_message_id = position
    ORDER BY position DESC LIMIT ${LONG_MESSAGES_READ}
  ) AND`;
  return [
    ...(await latestOf(matching, 'trigrams.rowid')),
    ...(await latestOf(long, 'last_message_id')),
  ];
}
