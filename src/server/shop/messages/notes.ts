// What the team writes for itself in a conversation. It raises no event and leaves the chat's row
// alone, so no channel, engine, search or total hears of it.
import { sql } from 'kysely';
import type { WireMessage } from '../../../contract/message';
import type { PageQuery } from '../../../contract/requests';
import { readPage, type Page } from '../../platform/database/page';
import type { Operator } from '../../platform/http/guard';
import type { Tx } from '../events';
import type { Db } from '../schema/tables';
import type { NoteRow } from '../schema/team-tables';

const toWireNote = (row: NoteRow): WireMessage => ({
  id: String(row.id),
  chatId: row.chat_id,
  content: row.content,
  role: 'BOT',
  timestamp: new Date(row.created_at).toISOString(),
  author: row.is_by_assistant ? 'assistant' : 'operator',
  authorId: row.author_id?.toString(),
  authorName: row.author_name ?? undefined,
  sources: [],
  attachments: [],
  clientId: row.client_id ?? undefined,
  internal: row.kind,
  position: row.id,
  version: row.version,
});

interface NewNote extends Pick<NoteRow, 'kind' | 'content'> {
  author: Operator | 'assistant' | undefined;
  clientId?: string;
}

/** A repeat gets the original, and changes nothing. */
export async function addNote(tx: Tx, chatId: string, note: NewNote): Promise<WireMessage> {
  const { kind, content, author, clientId = null } = note;
  const original = await tx.db
    .selectFrom('notes')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where('client_id', '=', clientId)
    .executeTakeFirst();
  if (original) return toWireNote(original);

  const { rows } = await sql<{ seq: number }>`
    UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'messages' RETURNING seq
  `.execute(tx.db);
  const operator = author === 'assistant' ? undefined : author;
  const row: NoteRow = {
    id: rows[0]!.seq,
    chat_id: chatId,
    kind,
    author_id: operator?.id ?? null,
    author_name: operator?.name ?? null,
    is_by_assistant: author === 'assistant' ? 1 : 0,
    content,
    client_id: clientId,
    created_at: tx.now,
    version: tx.seq,
  };
  await tx.db.insertInto('notes').values(row).execute();
  const message = toWireNote(row);
  tx.announce(message.id, { kind: 'note', message });
  return message;
}

export async function findNotes(db: Db, ids: number[]): Promise<WireMessage[]> {
  const query = db.selectFrom('notes').selectAll().where('id', 'in', ids).orderBy('id');
  return (await query.execute()).map(toWireNote);
}

/** Lays the chat's notes among the page of messages that the same query gave, oldest first. */
export async function withNotes(
  db: Db,
  chatId: string,
  messages: Page<WireMessage>,
  { limit, before = Number.MAX_SAFE_INTEGER }: PageQuery,
): Promise<Page<WireMessage>> {
  const own = db.selectFrom('notes').selectAll().where('chat_id', '=', chatId);
  const notes = await readPage(own.where('id', '<', before).orderBy('id', 'desc'), limit);
  const all = [...messages.rows, ...notes.rows.map(toWireNote)];
  const rows = all.sort((one, other) => one.position - other.position).slice(-(limit ?? Infinity));
  return { rows, hasMore: messages.hasMore || notes.hasMore || rows.length < all.length };
}
