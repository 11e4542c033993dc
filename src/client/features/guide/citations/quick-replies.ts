import type { DateTime } from 'luxon';
import type { Example, KnowledgeRecord } from '../../../model/guide';
import { quoteRecord, spanOf, standingOf, type Standing } from '../knowledge/dated-records';

const MAX_REPLIES = 6;

export interface QuickReply {
  id: string;
  title: string;
  text: string;
}

function replyOf(record: KnowledgeRecord): QuickReply {
  const { id, title, dates } = record;
  const span = spanOf(dates);
  return { id, title: span === null ? title : `${title} (${span})`, text: quoteRecord(record) };
}

/** The first few, with what holds today ahead of what is yet to. Lapsed records are left out. */
export function quickReplies(
  records: readonly KnowledgeRecord[],
  examples: readonly Example[],
  now?: DateTime,
): QuickReply[] {
  const thatAre = (standing: Standing): QuickReply[] =>
    records.filter(({ dates }) => standingOf(dates, now) === standing).map(replyOf);
  return [
    ...thatAre('inForce'),
    ...thatAre('ordinary'),
    ...examples.map(({ id, query, response }) => ({ id, title: query, text: response })),
    ...thatAre('future'),
  ].slice(0, MAX_REPLIES);
}
