import type { EntryRow } from '../../schema/tables';

/** Where in a file something stands: a sheet's row, a text's line or a document's paragraph. */
export interface Place {
  sheet?: string;
  row: number;
}

/** What the file leaves undefined stays as it is in an entry that the Guide already has. */
export interface FoundEntry extends Place {
  title: string;
  text: string;
  /** Where the file says which it is. */
  kind?: EntryRow['kind'];
  /** Where a column's name suggests it. */
  likelyKind?: EntryRow['kind'];
  /** The heading above it, which gives a new record its tag and a new example its category. */
  section?: string;
  tags?: string[];
  category?: string;
  valid_from?: string | null;
  valid_to?: string | null;
}

export interface Skipped extends Place {
  text: string;
  reason: string;
}

export interface Found {
  entries: FoundEntry[];
  skipped: Skipped[];
}

export const isQuestion = (text: string): boolean => /\?[^\p{L}\d]*$/u.test(text.slice(-8));
