import type { DateTime } from 'luxon';
import { waitFor } from 'xstate';
import type { Example, KnowledgeRecord } from '../../../model/guide';
import type { QuickReply } from '../../../model/quick-reply';
import { selectEntries, type EntriesRef } from '../entries/entries.machine';
import type { GuideRef } from '../guide.machine';
import { quoteRecord, spanOf, validityOf, type Validity } from '../knowledge/dated-records';
import { examplesMatching, recordsMatching } from '../matching';

const MAX_REPLIES = 6;

function replyOf(record: KnowledgeRecord): QuickReply {
  const { id, title, dates, isSample } = record;
  const span = spanOf(dates);
  return {
    id,
    title: span === null ? title : `${title} (${span})`,
    text: quoteRecord(record),
    isSample,
  };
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
    ...examples.map(({ id, query, response, isSample }) => ({
      id,
      title: query,
      text: response,
      isSample,
    })),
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
export async function findGuideReplies(guide: GuideRef, query: string): Promise<QuickReply[]> {
  guide.send({ type: 'guide.show' });
  const { context } = guide.getSnapshot();
  const [records, examples] = await Promise.all([
    entriesOf(context.records),
    entriesOf(context.examples),
  ]);
  const search = { ...context, query };
  return quickReplies(recordsMatching(records, search), examplesMatching(examples, search));
}
