import { createRequire } from 'node:module';

// SQLite's addon outlives a test file, and would go on throwing the first file's SqliteError,
// which is no `Error` to the files after it. This has it take each file's own.
const load = createRequire(__filename);
load('better-sqlite3/build/Release/better_sqlite3.node').isInitialized = false;
