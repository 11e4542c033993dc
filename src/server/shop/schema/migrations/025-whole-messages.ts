export const wholeMessages = `
  ALTER TABLE messages ADD COLUMN sent_at INTEGER;
  ALTER TABLE messages ADD COLUMN quote TEXT;
  ALTER TABLE messages ADD COLUMN forwarded TEXT;
  ALTER TABLE messages ADD COLUMN origin TEXT;
  ALTER TABLE messages ADD COLUMN album TEXT;
  ALTER TABLE messages ADD COLUMN reactions TEXT;
  ALTER TABLE messages ADD COLUMN reacted_at INTEGER;
  ALTER TABLE messages ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE messages ADD COLUMN is_aside INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE attachments ADD COLUMN fingerprint TEXT;
  ALTER TABLE attachments ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE chats ADD COLUMN alias TEXT;
  CREATE UNIQUE INDEX chats_by_alias ON chats (channel, alias) WHERE alias IS NOT NULL;

  ALTER TABLE messenger_cursors ADD COLUMN polled_at INTEGER;
  CREATE TABLE messenger_gaps (
    channel TEXT NOT NULL,
    cause TEXT NOT NULL,
    noticed_at INTEGER NOT NULL,
    PRIMARY KEY (channel, cause)
  ) STRICT, WITHOUT ROWID;
`;
