export const inbox = `
  CREATE TABLE shop (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    opened_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    customer_id TEXT NOT NULL,
    name TEXT NOT NULL,
    name_folded TEXT NOT NULL,
    phone TEXT,
    tags TEXT NOT NULL,
    ai_enabled INTEGER NOT NULL,
    sample TEXT,
    last_message_id INTEGER NOT NULL DEFAULT 0,
    last_message TEXT NOT NULL DEFAULT '',
    last_message_folded TEXT NOT NULL DEFAULT '',
    updated_at INTEGER NOT NULL,
    read_up_to INTEGER NOT NULL DEFAULT 0,
    unread_count INTEGER NOT NULL DEFAULT 0,
    waiting_since INTEGER,
    version INTEGER NOT NULL,
    UNIQUE (channel, customer_id)
  ) STRICT;
  CREATE INDEX chats_by_arrival ON chats (last_message_id);
  CREATE INDEX sample_chats ON chats (sample) WHERE sample IS NOT NULL;

  CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    author TEXT NOT NULL,
    is_inbound INTEGER GENERATED ALWAYS AS (author = 'customer'),
    content TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    status TEXT,
    sources TEXT NOT NULL,
    sender_key TEXT,
    version INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX messages_by_chat ON messages (chat_id, id);
  CREATE UNIQUE INDEX messages_by_sender_key ON messages (chat_id, is_inbound, sender_key)
    WHERE sender_key IS NOT NULL;

  CREATE TABLE site_visitors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash TEXT NOT NULL UNIQUE,
    name TEXT,
    created_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE guide_entries (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    tags TEXT NOT NULL,
    category TEXT,
    sample TEXT,
    version INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE changes (
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    PRIMARY KEY (seq, kind, entity_id)
  ) STRICT, WITHOUT ROWID;
`;
