export const imports = `
  CREATE TABLE last_import (
    id TEXT PRIMARY KEY,
    file_name TEXT NOT NULL,
    applied_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    added INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE import_changes (
    product_id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    before TEXT,
    after TEXT,
    photo_id TEXT
  ) STRICT;
  CREATE INDEX import_changes_by_photo ON import_changes (photo_id) WHERE photo_id IS NOT NULL;

  CREATE TABLE import_layouts (
    layout TEXT PRIMARY KEY,
    choices TEXT NOT NULL,
    used_at INTEGER NOT NULL
  ) STRICT;
`;
