// The Guide as a worker holds it. Each statement is a short read of its own, since a long one
// would keep the server from emptying its write-ahead log.
import Sqlite from 'better-sqlite3';
import { MAX_GUIDE_TEXT_LENGTH } from '../../contract/limits';
import type { EntryRow } from '../shop/schema/tables';
import type { Entry } from './engine';

/** Oldest first. An array stays the same until it changes, and so does an unchanged entry. */
export interface Guide {
  all: readonly Entry[];
  /** Without the samples. */
  own: readonly Entry[];
}

/** Looks at the database only when `stamp`, which is from `guideStamp`, has changed. */
export type GuideReader = (stamp: string) => Guide;

/** An entry's place and version, and the lengths of its texts. */
type Size = [position: number, version: number, ...lengths: number[]];

const SIZES = `SELECT position, version, length(subject), length(body), length(tags)
  FROM guide_entries INDEXED BY entry_sizes ORDER BY position`;
const ENTRY = `SELECT id, kind, substr(subject, 1, :cut) AS subject, substr(body, 1, :cut) AS body,
    length(body) > :cut AS isCut, tags, sample, valid_from, valid_to, replaces, version
  FROM guide_entries WHERE position = :position`;
const DISMISSED = `SELECT position, json_group_array(dismissed_conflicts.id)
  FROM dismissed_conflicts JOIN guide_entries ON guide_entries.id = entry_id GROUP BY entry_id`;

export function reading<Result>(file: string, read: (sqlite: Sqlite.Database) => Result): Result {
  const sqlite = new Sqlite(file, { readonly: true, fileMustExist: true });
  try {
    sqlite.pragma('cache_size = 100');
    return read(sqlite);
  } finally {
    sqlite.close();
  }
}

/** The length to which the longest texts are cut. It moves in steps, so that an edit seldom moves it. */
function cutFor(sizes: Size[], maxCharacters: number): number {
  const lengths = sizes.flatMap((size) => size.slice(2));
  const totalAt = (cut: number): number =>
    lengths.reduce((total, length) => total + Math.min(length, cut), 0);
  let cut = MAX_GUIDE_TEXT_LENGTH;
  while (totalAt(cut) > maxCharacters) cut = Math.floor(cut * 0.8);
  return cut;
}

function readBody(file: string, id: string): string {
  const body = reading(file, (sqlite) =>
    sqlite.prepare<[string], string>('SELECT body FROM guide_entries WHERE id = ?').pluck().get(id),
  );
  if (body === undefined) throw new Error('The entry was deleted while it was being quoted');
  return body;
}

type Row = EntryRow & { isCut: 0 | 1 };

function toEntry(file: string, row: Row, cut: number, dismissed?: string): Entry {
  const { id, kind, subject, body, valid_from: from, valid_to: to } = row;
  let room = cut;
  return {
    id,
    kind,
    subject,
    body,
    readWholeBody: row.isCut ? () => readBody(file, id) : undefined,
    tags: (JSON.parse(row.tags) as string[]).filter((tag) => (room -= tag.length) >= 0),
    isSample: row.sample === 'untouched',
    dates: from !== null && to !== null ? { from, to } : null,
    replaces: JSON.parse(row.replaces ?? '[]') as string[],
    editedAt: row.version,
    dismissed: dismissed === undefined ? undefined : (JSON.parse(dismissed) as string[]),
  };
}

const keepIfEqual = (next: readonly Entry[], ...known: (readonly Entry[])[]): readonly Entry[] =>
  known.find((old) => old.length === next.length && old.every((entry, i) => entry === next[i])) ??
  next;

/** Holds at most `maxCharacters` of text: of a larger Guide, the beginnings of its longest texts. */
export function createGuideReader(file: string, maxCharacters: number): GuideReader {
  let guide: Guide = { all: [], own: [] };
  let lastStamp: string | undefined;
  let known = new Map<string, Entry>();

  function refresh(sqlite: Sqlite.Database): Entry[] {
    const sizes = sqlite.prepare<[], Size>(SIZES).raw().all();
    const cut = cutFor(sizes, maxCharacters);
    const select = sqlite.prepare<object, Row>(ENTRY);
    const dismissals = new Map(sqlite.prepare<[], [number, string]>(DISMISSED).raw().all());
    const current = new Map<string, Entry>();
    for (const [position, version, ...lengths] of sizes) {
      const dismissed = dismissals.get(position);
      const key = [position, version, Math.min(cut, Math.max(...lengths)), dismissed].join();
      const row = known.has(key) ? undefined : select.get({ position, cut });
      const entry = row ? toEntry(file, row, cut, dismissed) : known.get(key);
      if (entry) current.set(key, entry);
    }
    known = current;
    return [...current.values()];
  }

  return (stamp) => {
    if (stamp === lastStamp) return guide;
    const all = keepIfEqual(reading(file, refresh), guide.all);
    const own = all.filter(({ isSample }) => !isSample);
    guide = { all, own: keepIfEqual(own, guide.own, all) };
    lastStamp = stamp;
    return guide;
  };
}
