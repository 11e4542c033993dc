export const thinking = `
  -- Without these, a look at each entry's version or sample state would read all the Guide's text.
  CREATE INDEX entry_sizes ON guide_entries (version, length(subject), length(body), length(tags));
  CREATE INDEX sample_entries ON guide_entries (sample) WHERE sample IS NOT NULL;

  CREATE TABLE resumed_turns (
    chat_id TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    attempts INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
`;
