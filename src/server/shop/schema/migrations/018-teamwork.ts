export const teamwork = `
  ALTER TABLE chats ADD COLUMN status TEXT NOT NULL DEFAULT 'done';
  ALTER TABLE chats ADD COLUMN is_with_assistant INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN snoozed_until INTEGER;
  ALTER TABLE chats ADD COLUMN held_since INTEGER;
  ALTER TABLE chats ADD COLUMN assignee_id INTEGER;
  ALTER TABLE chats ADD COLUMN assignee_name TEXT;
  UPDATE chats SET status = 'open', is_with_assistant = waiting_since IS NULL
    WHERE waiting_since IS NOT NULL OR assistant_task = 'answer';

  CREATE INDEX chats_by_status ON chats (status, last_message_id);
  CREATE INDEX chats_by_channel ON chats (channel, last_message_id);
  CREATE INDEX chats_by_assignee ON chats (assignee_id, last_message_id)
    WHERE assignee_id IS NOT NULL;
  CREATE INDEX snoozed_chats ON chats (snoozed_until) WHERE snoozed_until IS NOT NULL;

  CREATE TABLE chat_tags (
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    tag TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (chat_id, tag)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX chats_by_tag ON chat_tags (tag, position);
  INSERT OR IGNORE INTO chat_tags
    SELECT chats.id, value, last_message_id FROM chats, json_each(tags);

  CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    kind TEXT NOT NULL,
    author_id INTEGER,
    author_name TEXT,
    content TEXT NOT NULL,
    client_id TEXT,
    created_at INTEGER NOT NULL,
    version INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX notes_by_chat ON notes (chat_id, id);
  CREATE UNIQUE INDEX notes_by_client ON notes (chat_id, client_id) WHERE client_id IS NOT NULL;
`;
