import type { Entry, Question } from '../engine';

export type DatedRecord = Entry & { dates: NonNullable<Entry['dates']> };

export const isDated = (entry: Entry): entry is DatedRecord => entry.dates !== null;

interface InForce {
  today: string;
  all: Entry[];
  usual: Entry[];
  dated: DatedRecord[];
}

const cache = new WeakMap<readonly Entry[], InForce>();

/** The arrays keep their identity for a Guide and a day, since a retriever is cached by it. */
export function inForce({ guide, today }: Question): InForce {
  const known = cache.get(guide);
  if (known?.today === today) return known;

  const dated = guide.filter(isDated).filter(({ dates }) => dates.to >= today);
  const usual = known?.usual ?? guide.filter((entry) => !isDated(entry));
  const fresh = { today, usual, dated, all: dated.length > 0 ? [...usual, ...dated] : usual };
  cache.set(guide, fresh);
  return fresh;
}
