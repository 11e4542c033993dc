import type { Database } from 'better-sqlite3';
import { SUBSTRING_SCHEMA } from './substring';
import { termsOf } from './terms';

/** Gives a connection what search needs. Without it, the index's triggers refuse every message. */
export function equipForSearch(sqlite: Database): void {
  sqlite.function('search_terms', { deterministic: true }, termsOf);
  sqlite.exec(SUBSTRING_SCHEMA);
}
