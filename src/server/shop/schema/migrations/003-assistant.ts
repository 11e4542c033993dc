export const assistant = `
  ALTER TABLE shop ADD COLUMN assistant_enabled INTEGER NOT NULL DEFAULT 1;

  ALTER TABLE chats ADD COLUMN assistant_pause TEXT;
  ALTER TABLE chats ADD COLUMN handoff_reason TEXT;
  ALTER TABLE chats ADD COLUMN suggested_sources TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE chats ADD COLUMN assistant_task TEXT;
  ALTER TABLE chats ADD COLUMN burst_from INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN burst_at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN is_local INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX chats_with_tasks ON chats (assistant_task) WHERE assistant_task IS NOT NULL;
  CREATE INDEX paused_chats ON chats (updated_at) WHERE assistant_pause IS NOT NULL;

  ALTER TABLE guide_entries ADD COLUMN valid_from TEXT;
  ALTER TABLE guide_entries ADD COLUMN valid_to TEXT;

  CREATE TABLE handoffs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    reason TEXT NOT NULL,
    question TEXT,
    created_at INTEGER NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX handoffs_by_time ON handoffs (created_at);
  CREATE INDEX handoffs_by_chat ON handoffs (chat_id);
`;
