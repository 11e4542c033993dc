export const personalAccounts = `
  CREATE TABLE personal_accounts (
    channel TEXT NOT NULL,
    id TEXT NOT NULL,
    connection TEXT NOT NULL,
    bot TEXT,
    name TEXT NOT NULL,
    username TEXT,
    access TEXT NOT NULL,
    approval TEXT NOT NULL DEFAULT 'pending',
    ai_enabled INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (channel, id)
  ) STRICT;

  ALTER TABLE chats ADD COLUMN personal_id TEXT;
  ALTER TABLE chats ADD COLUMN personal_account TEXT;

  ALTER TABLE messages ADD COLUMN external TEXT;
  DROP INDEX operator_replies;
  CREATE INDEX operator_replies ON messages (created_at, author_id, chat_id)
    WHERE author = 'operator' AND is_aside = 0;
`;
