import type { DateTime } from 'luxon';
import { waitFor } from 'xstate';
import {
  examplesMatching,
  recordsMatching,
  type Example,
  type KnowledgeRecord,
} from '../../../model/guide';
import { selectEntries, type EntriesRef } from '../entries/entries.machine';
import type { GuideRef } from '../guide.machine';
import { quoteRecord, spanOf, validityOf, type Validity } from '../knowledge/dated-records';

const MAX_REPLIES = 6;

interface QuickReply {
  id: string;
  title: string;
  text: string;
}

function replyOf(record: KnowledgeRecord): QuickReply {
  const { id, title, dates } = record;
  const span = spanOf(dates);
  return { id, title: span === null ? title : `${title} (${span})`, text: quoteRecord(record) };
}

/** The first few, with what holds today ahead of what is yet to. Expired records are left out. */
export function quickReplies(
  records: readonly KnowledgeRecord[],
  examples: readonly Example[],
  now?: DateTime,
): QuickReply[] {
  const thatAre = (validity: Validity): QuickReply[] =>
    records.filter(({ dates }) => validityOf(dates, now) === validity).map(replyOf);
  return [
    ...thatAre('inForce'),
    ...thatAre('ordinary'),
    ...examples.map(({ id, query, response }) => ({ id, title: query, text: response })),
    ...thatAre('future'),
  ].slice(0, MAX_REPLIES);
}

async function entriesOf<Fields>(list: EntriesRef<Fields>) {
  const snapshot = await waitFor(
    list,
    (one) => selectEntries(one).length > 0 || !one.matches({ opened: 'loading' }),
  );
  const entries = selectEntries(snapshot);
  if (entries.length === 0 && snapshot.matches({ opened: 'failed' }))
    throw new Error('The Guide did not load');
  return entries;
}

/** Fetches the Guide first, if that has not been done or has failed. */
export async function findQuickReplies(guide: GuideRef, query: string): Promise<QuickReply[]> {
  guide.send({ type: 'guide.show' });
  const { context } = guide.getSnapshot();
  const [records, examples] = await Promise.all([
    entriesOf(context.records),
    entriesOf(context.examples),
  ]);
  return quickReplies(recordsMatching(records, query), examplesMatching(examples, query));
}
