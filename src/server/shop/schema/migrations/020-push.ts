export const push = `
  CREATE TABLE push_keys (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    public_key TEXT NOT NULL,
    private_key TEXT NOT NULL
  ) STRICT;

  CREATE TABLE push_preferences (
    operator_id INTEGER PRIMARY KEY REFERENCES operators ON DELETE CASCADE,
    preferences TEXT NOT NULL
  ) STRICT;

  CREATE TABLE push_devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash TEXT NOT NULL UNIQUE REFERENCES sessions ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    contact TEXT NOT NULL,
    rests_until INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE push_queue (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    device_id INTEGER NOT NULL REFERENCES push_devices ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    first_tried_at INTEGER,
    UNIQUE (device_id, kind, subject_id)
  ) STRICT;

  CREATE TABLE reported_waits (
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    operator_id INTEGER NOT NULL REFERENCES operators ON DELETE CASCADE,
    waiting_since INTEGER NOT NULL,
    PRIMARY KEY (chat_id, operator_id)
  ) STRICT, WITHOUT ROWID;
`;
