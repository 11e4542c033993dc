export const lastAuthor = `
  ALTER TABLE chats ADD COLUMN last_author TEXT;
  ALTER TABLE chats ADD COLUMN last_author_name TEXT;
  UPDATE chats SET (last_author, last_author_name) =
    (SELECT author, author_name FROM messages WHERE id = last_message_id);
`;
