export const settings = `
  ALTER TABLE shop ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE shop ADD COLUMN locked_settings TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE shop ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE shop ADD COLUMN is_assistant_tried INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE operators ADD COLUMN role TEXT NOT NULL DEFAULT 'owner';

  CREATE TABLE connections (
    name TEXT PRIMARY KEY,
    fields TEXT NOT NULL,
    is_paused INTEGER NOT NULL DEFAULT 0,
    is_outranked INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE messenger_profiles (
    name TEXT PRIMARY KEY,
    title TEXT,
    link TEXT,
    last_message_at INTEGER
  ) STRICT;
  INSERT INTO messenger_profiles (name, last_message_at)
  SELECT health.name, (
    SELECT messages.created_at FROM messages CROSS JOIN chats ON chats.id = messages.chat_id
    WHERE chats.channel = health.name AND chats.sample IS NULL AND messages.author = 'customer'
    ORDER BY messages.id DESC LIMIT 1
  ) FROM messenger_health AS health;
  ALTER TABLE shop ADD COLUMN backup_failure TEXT;
`;
