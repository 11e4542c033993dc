export const repliers = `
  ALTER TABLE first_replies ADD COLUMN operator_id INTEGER;
  UPDATE first_replies SET operator_id =
    (SELECT coalesce(author_id, 0) FROM messages WHERE id = message_id AND author = 'operator');

  CREATE INDEX operator_replies ON messages (created_at, author_id, chat_id)
    WHERE author = 'operator';
`;
