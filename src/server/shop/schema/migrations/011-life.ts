export const life = `
  ALTER TABLE chats ADD COLUMN asked_at INTEGER;
  UPDATE chats SET asked_at = open_waits.asked_at FROM open_waits WHERE chat_id = chats.id;
  DROP TABLE open_waits;

  -- A name that was freed and taken again belongs to the new account only from its creation on.
  ALTER TABLE messages ADD COLUMN author_id INTEGER;
  UPDATE messages SET author_id = operators.id FROM operators
    WHERE author_name = operators.name AND messages.created_at >= operators.created_at;

  ALTER TABLE outbound_parts RENAME COLUMN doubted_at TO unconfirmed_at;

  DROP TRIGGER index_chat;
  DROP TRIGGER reindex_chat;
  DROP TRIGGER unindex_chat;
  DROP TRIGGER index_message;
  DROP TRIGGER reindex_message;
  DROP TRIGGER unindex_message;
`;
