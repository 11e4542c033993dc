export const inbound = `
  ALTER TABLE chats ADD COLUMN is_renamed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN reply_until INTEGER;

  ALTER TABLE messages ADD COLUMN earlier_contents TEXT;
  ALTER TABLE messages ADD COLUMN edited_at INTEGER;

  CREATE TABLE messenger_cursors (
    channel TEXT NOT NULL,
    account TEXT NOT NULL,
    cursor TEXT,
    PRIMARY KEY (channel, account)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE messenger_health (
    name TEXT PRIMARY KEY,
    trouble TEXT
  ) STRICT, WITHOUT ROWID;
`;
