export const settling = `
  ALTER TABLE shop ADD COLUMN erased_at INTEGER;
  ALTER TABLE chats ADD COLUMN edited_message_id INTEGER;
  ALTER TABLE chats ADD COLUMN edited_version INTEGER;
  ALTER TABLE chats ADD COLUMN undelivered_count INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE messages ADD COLUMN is_undelivered INTEGER NOT NULL DEFAULT 0;

  -- A failure from before its chat's present wait has been dealt with, and does not come back.
  UPDATE messages SET is_undelivered = 1 WHERE id IN (
    SELECT message_id FROM outbound_parts JOIN chats ON chats.id = chat_id
    WHERE state IN ('failed', 'unknown') AND changed_at >= waiting_since
  );
  UPDATE chats SET undelivered_count = (
    SELECT count(*) FROM messages WHERE chat_id = chats.id AND is_undelivered = 1
  ) WHERE waiting_since IS NOT NULL;
`;
