export const replacements = `
  ALTER TABLE guide_entries ADD COLUMN replaces TEXT;
  CREATE INDEX unlinked_records ON guide_entries (version)
    WHERE valid_from IS NOT NULL AND replaces IS NULL;

  CREATE TABLE dismissed_conflicts (
    entry_id TEXT NOT NULL REFERENCES guide_entries (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    PRIMARY KEY (entry_id, id)
  ) STRICT, WITHOUT ROWID;
`;
