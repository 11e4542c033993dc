export const accounts = `
  ALTER TABLE shop ADD COLUMN restored_at INTEGER;
  ALTER TABLE messenger_health ADD COLUMN can_send INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE outbound_parts ADD COLUMN account TEXT;

  CREATE TABLE earlier_accounts (
    channel TEXT NOT NULL,
    account TEXT NOT NULL,
    PRIMARY KEY (channel, account)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO earlier_accounts SELECT channel, account FROM messenger_cursors;

  ALTER TABLE chats ADD COLUMN is_phone_edited INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN card_versions TEXT NOT NULL DEFAULT '{}';
`;
