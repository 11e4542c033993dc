export const orders = `
  CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id TEXT REFERENCES chats ON DELETE SET NULL,
    channel TEXT,
    status TEXT NOT NULL,
    is_paid INTEGER NOT NULL,
    items TEXT NOT NULL,
    tariff TEXT,
    named_delivery_price INTEGER,
    delivery_price INTEGER,
    total INTEGER NOT NULL CHECK (total >= 0),
    method TEXT,
    day TEXT,
    time_from TEXT,
    time_to TEXT,
    address TEXT,
    name TEXT,
    phone TEXT,
    recipient TEXT,
    comment TEXT,
    created_at INTEGER NOT NULL,
    created_by TEXT NOT NULL,
    creator_id INTEGER,
    creator_name TEXT,
    client_id TEXT,
    is_erased INTEGER NOT NULL DEFAULT 0,
    is_sample INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL,
    -- Minutes since 2000, then eight digits of the id. An order with no time ends its day, and
    -- those with no day end the list, newest first. It stays below 2^53.
    position INTEGER GENERATED ALWAYS AS (
      iif(day IS NULL, 6000000000000000 - id, id + 100000000 * ((
        unixepoch(day || ' ' || coalesce(time_from, time_to, '23:59')) - unixepoch('2000-01-01')
      ) / 60))
    ) STORED
  ) STRICT;
  CREATE INDEX orders_by_day ON orders (day, position, status, is_paid, total);
  CREATE INDEX orders_by_status ON orders (status, position, day);
  CREATE INDEX orders_by_chat ON orders (chat_id) WHERE chat_id IS NOT NULL;
  CREATE INDEX orders_by_creation ON orders (created_at);
  CREATE UNIQUE INDEX orders_by_client ON orders (client_id) WHERE client_id IS NOT NULL;
  CREATE INDEX sample_orders ON orders (is_sample) WHERE is_sample = 1;

  CREATE TABLE order_edits (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders ON DELETE CASCADE,
    made_at INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_name TEXT,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    version INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX edits_by_order ON order_edits (order_id);

  -- The terms are stored, as in search_index, so that erasing leaves none of them behind.
  CREATE VIRTUAL TABLE order_index USING fts5 (
    terms, tokenize = 'ascii', detail = none, columnsize = 0, prefix = '1 2 3 4 5 6 7 8'
  );
  INSERT INTO order_index (order_index, rank) VALUES ('secure-delete', 1);

  ALTER TABLE chats ADD COLUMN username TEXT;
  CREATE TABLE chat_phones (
    chat_id TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    phone TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX chats_by_phone ON chat_phones (phone);
  INSERT INTO chat_phones
    SELECT id, dialable(phone) FROM chats WHERE dialable(coalesce(phone, '')) IS NOT NULL;
`;
