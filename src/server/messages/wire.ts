import type { Selectable } from 'kysely';
import type { WireMessage } from '../../contract/message';
import type { MessagesTable } from '../db/tables';

export type MessageRow = Selectable<MessagesTable>;

export const toWireMessage = (row: MessageRow): WireMessage => ({
  id: String(row.id),
  chatId: row.chat_id,
  content: row.content,
  role: row.is_inbound ? 'USER' : 'BOT',
  timestamp: new Date(row.created_at).toISOString(),
  author: row.author,
  authorName: row.author_name ?? undefined,
  status: row.status ?? undefined,
  statusReason: row.status_reason ?? undefined,
  earlierContents: row.earlier_contents
    ? (JSON.parse(row.earlier_contents) as string[])
    : undefined,
  sources: JSON.parse(row.sources) as string[],
  attachments: JSON.parse(row.attachments ?? '[]') as WireMessage['attachments'],
  // A customer chooses their own ids, and must not be able to pass for an operator's message.
  clientId: row.author === 'operator' ? (row.sender_key ?? undefined) : undefined,
  position: row.id,
  version: row.version,
});
