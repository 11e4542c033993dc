import { randomBytes } from 'node:crypto';
import type { SampleState } from '../db/tables';
import type { Tx } from '../live/journal';

export type GuideEntry =
  | { kind: 'record'; title: string; content: string; tags: string[] }
  | { kind: 'example'; category: string; query: string; response: string };

/** Returns the entry's id. Records and examples share one space of ids. */
export async function addGuideEntry(
  tx: Tx,
  entry: GuideEntry,
  sample: SampleState,
): Promise<string> {
  const id = `${tx.now}-${randomBytes(4).toString('hex')}`;
  const columns =
    entry.kind === 'record'
      ? { subject: entry.title, body: entry.content, tags: JSON.stringify(entry.tags) }
      : { subject: entry.query, body: entry.response, tags: '[]', category: entry.category };
  await tx.db
    .insertInto('guide_entries')
    .values({ id, kind: entry.kind, ...columns, sample, version: tx.seq })
    .execute();
  return id;
}
