import { lastSeq } from '../platform/journal';
import type { Db, EntryRow } from '../shop/schema/tables';
import type { Entry } from './engine';

export interface GuideCache {
  /**
   * The Guide as it is now, oldest first. The array stays the same until the Guide changes, and
   * so does the object of an unchanged entry. Not for use inside a write: it would wait for it.
   */
  read(options: { withSamples: boolean }): Promise<readonly Entry[]>;
}

interface Snapshot {
  /** The last write it reflects. */
  seq: number;
  all: readonly Entry[];
  own: readonly Entry[];
}

const toEntry = ({ valid_from: from, valid_to: to, ...row }: EntryRow): Entry => ({
  id: row.id,
  kind: row.kind,
  subject: row.subject,
  body: row.body,
  tags: JSON.parse(row.tags) as string[],
  isSample: row.sample === 'untouched',
  dates: from !== null && to !== null ? { from, to } : null,
});

/** The log keeps only recent writes, so it can vouch only for a time that it still covers. */
async function isUnchangedSince(db: Db, seq: number): Promise<boolean> {
  const later = db.selectFrom('changes').select('seq').where('seq', '>', seq).orderBy('seq');
  const next = await later.limit(1).executeTakeFirst();
  if (!next) return true;
  if (next.seq > seq + 1) return false;
  const ofGuide = later.where('kind', 'in', ['record', 'example', 'entry.deleted']);
  return (await ofGuide.limit(1).executeTakeFirst()) === undefined;
}

const keepIfEqual = (next: readonly Entry[], ...known: (readonly Entry[])[]): readonly Entry[] =>
  known.find((old) => old.length === next.length && old.every((entry, i) => entry === next[i])) ??
  next;

async function refresh(db: Db, old: Snapshot): Promise<Snapshot> {
  const seq = await lastSeq(db);
  if (await isUnchangedSince(db, old.seq)) return { ...old, seq };

  const entries = db.selectFrom('guide_entries');
  const changed = await entries.selectAll().where('version', '>', old.seq).execute();
  const byId = new Map([...old.all, ...changed.map(toEntry)].map((entry) => [entry.id, entry]));
  const order = await entries.select('id').orderBy('position').execute();

  const current = order.map(({ id }) => byId.get(id)!);
  const all = keepIfEqual(current, old.all);
  const own = all.filter(({ isSample }) => !isSample);
  return { seq, all, own: keepIfEqual(own, old.own, all) };
}

export function createGuideCache(db: Db): GuideCache {
  let snapshot: Snapshot = { seq: -1, all: [], own: [] };
  return {
    // Transactions take turns on the one connection, so two reads never refresh at once.
    read: ({ withSamples }) =>
      db.transaction().execute(async (moment) => {
        snapshot = await refresh(moment, snapshot);
        return withSamples ? snapshot.all : snapshot.own;
      }),
  };
}
