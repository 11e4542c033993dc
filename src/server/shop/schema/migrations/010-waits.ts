export const waits = `
  ALTER TABLE chats ADD COLUMN is_given_back INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN last_inbound_id INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chats ADD COLUMN last_inbound TEXT NOT NULL DEFAULT '';

  UPDATE chats SET last_inbound_id = coalesce(
    (SELECT max(id) FROM messages WHERE chat_id = chats.id AND is_inbound = 1), 0);
  UPDATE chats SET last_inbound = (
    SELECT substr(iif(trim(content) = '', coalesce(attachments ->> '$[0].label', ''), content), 1, 200)
    FROM messages WHERE id = chats.last_inbound_id
  ) WHERE last_inbound_id > 0;
`;
