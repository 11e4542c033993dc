/** A chat's own text. The bars keep the digits of neighbouring fields from reading as one phone. */
const card = `search_terms(concat_ws(
  '|', name, phone, note, (SELECT group_concat(value, '|') FROM json_each(tags))
))`;

const firstRowOf = (chatId: string): string =>
  `(SELECT key << 32 FROM search_keys WHERE chat_id = ${chatId})`;

export const search = `
  CREATE INDEX chats_by_version ON chats (version);

  -- A chat's own rowid would not do: VACUUM may renumber it.
  CREATE TABLE search_keys (
    key INTEGER PRIMARY KEY,
    chat_id TEXT NOT NULL UNIQUE REFERENCES chats ON DELETE CASCADE
  ) STRICT;

  -- A rowid is (key << 32) + the message's id, or + 0 for the chat's own text. The terms are
  -- stored, so that erasing them does not depend on a later release deriving the same ones.
  -- A prefix of a length without an index would be read whole before its first match is known.
  CREATE VIRTUAL TABLE search_index USING fts5 (
    terms, tokenize = 'ascii', detail = none, columnsize = 0,
    prefix = '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16'
  );
  INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);

  INSERT INTO search_keys (chat_id) SELECT id FROM chats;
  INSERT INTO search_index (rowid, terms)
    SELECT key << 32, ${card} FROM search_keys CROSS JOIN chats ON id = chat_id ORDER BY key;
  INSERT INTO search_index (rowid, terms)
    SELECT (key << 32) + id, search_terms(content)
    FROM search_keys CROSS JOIN messages USING (chat_id) ORDER BY key, id;
  INSERT INTO search_index (search_index) VALUES ('optimize');

  CREATE TRIGGER index_chat AFTER INSERT ON chats BEGIN
    INSERT INTO search_keys (chat_id) VALUES (new.id);
    INSERT INTO search_index (rowid, terms)
      SELECT ${firstRowOf('new.id')}, ${card} FROM chats WHERE id = new.id;
  END;
  CREATE TRIGGER reindex_chat AFTER UPDATE OF name, phone, tags, note ON chats BEGIN
    UPDATE search_index SET terms = (SELECT ${card} FROM chats WHERE id = new.id)
      WHERE rowid = ${firstRowOf('new.id')};
  END;
  CREATE TRIGGER unindex_chat BEFORE DELETE ON chats BEGIN
    DELETE FROM search_index
      WHERE rowid BETWEEN ${firstRowOf('old.id')} AND ${firstRowOf('old.id')} + 0xffffffff;
  END;

  CREATE TRIGGER index_message AFTER INSERT ON messages BEGIN
    INSERT INTO search_index (rowid, terms)
      VALUES (${firstRowOf('new.chat_id')} + new.id, search_terms(new.content));
  END;
  CREATE TRIGGER reindex_message AFTER UPDATE OF content ON messages BEGIN
    UPDATE search_index SET terms = search_terms(new.content)
      WHERE rowid = ${firstRowOf('new.chat_id')} + new.id;
  END;
  CREATE TRIGGER unindex_message AFTER DELETE ON messages BEGIN
    DELETE FROM search_index WHERE rowid = ${firstRowOf('old.chat_id')} + old.id;
  END;
`;
