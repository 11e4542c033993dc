export const outbound = `
  ALTER TABLE messages ADD COLUMN status_reason TEXT;

  CREATE TABLE outbound_parts (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel TEXT NOT NULL,
    text TEXT NOT NULL,
    has_photo INTEGER NOT NULL,
    state TEXT NOT NULL,
    reason TEXT,
    external_id TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    queued_at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL DEFAULT 0,
    doubted_at INTEGER
  ) STRICT;
  CREATE INDEX outbound_parts_by_message ON outbound_parts (message_id);
  CREATE INDEX outbound_parts_by_chat ON outbound_parts (chat_id, state);
  CREATE INDEX outbound_parts_by_state ON outbound_parts (state, channel, chat_id);
  CREATE INDEX outbound_parts_by_external_id ON outbound_parts (external_id, channel);
`;
