import type { Generated, Selectable } from 'kysely';
import type { ChatStatus } from '../../../contract/chat';
import type { WireMessage } from '../../../contract/message';

/** The team's part of a chat's life. */
export interface TeamColumns {
  status: Generated<ChatStatus>;
  /** It is open only because the assistant has yet to answer. */
  is_with_assistant: Generated<0 | 1>;
  snoozed_until: number | null;
  /** What `waiting_since` will be when a snoozed or spam chat is opened again. */
  held_since: number | null;
  assignee_id: number | null;
  assignee_name: string | null;
}

/** Apart from `messages`, so that nothing which reads those for a customer or a model meets one. */
interface NotesTable {
  /** Taken from the messages' sequence, so that both stand in one order. */
  id: number;
  chat_id: string;
  kind: NonNullable<WireMessage['internal']>;
  author_id: number | null;
  author_name: string | null;
  is_by_assistant: Generated<0 | 1>;
  content: string;
  client_id: string | null;
  created_at: number;
  version: number;
}

export interface TeamTables {
  notes: NotesTable;
  /** A copy of each chat's tags, with its `last_message_id`. */
  chat_tags: { chat_id: string; tag: string; position: number };
}

export type NoteRow = Selectable<NotesTable>;
