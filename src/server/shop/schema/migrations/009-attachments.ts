export const attachments = `
  ALTER TABLE messages ADD COLUMN attachments TEXT;

  CREATE TABLE attachments (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    message_id INTEGER REFERENCES messages ON DELETE CASCADE,
    upload_chat_id TEXT REFERENCES chats ON DELETE CASCADE,
    upload_visitor_id INTEGER REFERENCES site_visitors ON DELETE CASCADE,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    state TEXT NOT NULL,
    detail TEXT,
    latitude REAL,
    longitude REAL,
    ref TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    file TEXT,
    inline_mime TEXT,
    size INTEGER,
    width INTEGER,
    height INTEGER,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX attachments_by_message ON attachments (message_id);
  CREATE INDEX uploads_by_chat ON attachments (upload_chat_id) WHERE upload_chat_id IS NOT NULL;
  CREATE INDEX uploads_by_visitor ON attachments (upload_visitor_id, created_at)
    WHERE upload_visitor_id IS NOT NULL;
  CREATE INDEX pending_attachments ON attachments (position) WHERE ref IS NOT NULL;

  CREATE TABLE link_key (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
  ) STRICT;
  INSERT INTO link_key VALUES (1, hex(randomblob(32)));
`;
