export const analytics = `
  CREATE TABLE chat_activity (
    quarter INTEGER NOT NULL,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    inbound INTEGER NOT NULL,
    outbound INTEGER NOT NULL,
    PRIMARY KEY (quarter, chat_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX chat_activity_by_chat ON chat_activity (chat_id);

  CREATE TABLE open_waits (
    chat_id TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    asked_at INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE first_replies (
    replied_at INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    wait_ms INTEGER NOT NULL,
    PRIMARY KEY (replied_at, message_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX first_replies_by_chat ON first_replies (chat_id);

  INSERT INTO chat_activity
    SELECT created_at / 900000, chat_id, sum(is_inbound), sum(NOT is_inbound)
    FROM messages GROUP BY 1, 2;

  -- A turn is a run of messages from one side. The customer's begins a wait, and the next ends it.
  CREATE TEMP TABLE turns AS
    SELECT chat_id, is_inbound, created_at,
      lead(id) OVER chat AS next_id, lead(created_at) OVER chat AS next_at
    FROM (
      SELECT id, chat_id, is_inbound, created_at,
        lag(is_inbound) OVER (PARTITION BY chat_id ORDER BY id) AS follows_inbound
      FROM messages
    )
    WHERE is_inbound IS NOT follows_inbound
    WINDOW chat AS (PARTITION BY chat_id ORDER BY id);
  INSERT INTO open_waits
    SELECT chat_id, created_at FROM turns WHERE is_inbound AND next_id IS NULL;
  INSERT INTO first_replies
    SELECT next_at, next_id, chat_id, max(0, next_at - created_at)
    FROM turns WHERE is_inbound AND next_id IS NOT NULL;
  DROP TABLE turns;
`;
