import { spanInWords } from '../../../contract/span-in-words';
import type { Entry } from '../engine';
import { namedDates } from './named-days';

/** A dated record is introduced by its dates, unless its text names the first and the last. */
function paragraphOf({ body, dates }: Entry): string {
  if (!dates) return body;
  const named = namedDates(body, dates.from);
  const namesItsDays = named.includes(dates.from) && named.includes(dates.to);
  return namesItsDays ? body : `${spanInWords(dates)}: ${body}`;
}

/** What the customer is sent for these entries: a paragraph each, and no paragraph twice. */
export const storedText = (entries: readonly Entry[]): string =>
  [...new Set(entries.map(paragraphOf))].join('\n\n');
