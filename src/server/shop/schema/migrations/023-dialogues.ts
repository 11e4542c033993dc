export const dialogues = `
  ALTER TABLE messages ADD COLUMN offer TEXT;
  ALTER TABLE notes ADD COLUMN is_by_assistant INTEGER NOT NULL DEFAULT 0;

  CREATE TABLE dialogues (
    chat_id TEXT PRIMARY KEY REFERENCES chats (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    due_at INTEGER
  ) STRICT;
  CREATE INDEX due_dialogues ON dialogues (due_at) WHERE due_at IS NOT NULL;
`;
