import { DateTime } from 'luxon';
import { spanInWords } from '../../../../contract/span-in-words';
import type { Dates, KnowledgeRecord } from '../../../model/guide';

/** Null on an ordinary record. Days are the reader's own. */
export function daysOf(dates: Dates | null): { from: DateTime; to: DateTime } | null {
  if (!dates) return null;
  const from = DateTime.fromISO(dates.from, { locale: 'ru' });
  const to = DateTime.fromISO(dates.to, { locale: 'ru' });
  return from.isValid && to.isValid ? { from, to } : null;
}

export type Validity = 'ordinary' | 'future' | 'inForce' | 'expired';

/** A dated record is in force for the whole of its first and last day. */
export function validityOf(dates: Dates | null, now: DateTime = DateTime.now()): Validity {
  const days = daysOf(dates);
  if (!days) return 'ordinary';
  if (now > days.to.endOf('day')) return 'expired';
  return now < days.from ? 'future' : 'inForce';
}

/** Null on an ordinary record. */
export const spanOf = (dates: Dates | null): string | null =>
  dates && daysOf(dates) ? spanInWords(dates) : null;

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?[-–—] ?| по /g, '-');

/** What goes into the composer. Without its dates, a holiday price would pass for the usual one. */
export function quoteRecord({
  content,
  dates,
}: Pick<KnowledgeRecord, 'content' | 'dates'>): string {
  const span = spanOf(dates);
  if (span === null) return content;
  // Neither «18 марта» nor «1–8 марта» says «8 марта».
  const namesDays = new RegExp(`(?<!\\d-?)${plain(span)}`).test(plain(content));
  return namesDays ? content : `${span}: ${content}`;
}
