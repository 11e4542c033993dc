export const desk = `
  ALTER TABLE chats ADD COLUMN note TEXT NOT NULL DEFAULT '';
  CREATE INDEX waiting_chats ON chats (waiting_since, id) WHERE waiting_since IS NOT NULL;

  ALTER TABLE chat_activity ADD COLUMN answers INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE chat_activity ADD COLUMN operator_replies INTEGER NOT NULL DEFAULT 0;
  UPDATE chat_activity
    SET answers = sent.answers, operator_replies = sent.operator_replies
    FROM (
      SELECT created_at / 900000 AS quarter, chat_id,
        sum(author = 'assistant' AND sources <> '[]') AS answers,
        sum(author = 'operator') AS operator_replies
      FROM messages WHERE NOT is_inbound GROUP BY 1, 2
    ) AS sent
    WHERE chat_activity.quarter = sent.quarter AND chat_activity.chat_id = sent.chat_id;
`;
