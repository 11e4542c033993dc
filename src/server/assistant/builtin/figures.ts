import { fold } from '../../../contract/fold';
import { extractFacts } from '../facts/extract-facts';
import { perEntry } from '../facts/per-entry';

type FigureKind = 'hours' | 'price';

function kindsStatedIn(text: string): FigureKind[] {
  const stated = new Set(extractFacts(text).map(({ kind }) => kind));
  const kinds: FigureKind[] = [];
  if (stated.has('time')) kinds.push('hours');
  if (stated.has('amount')) kinds.push('price');
  return kinds;
}

export function kindsAskedIn(text: string): FigureKind[] {
  const folded = fold(text);
  const kinds: FigureKind[] = [];
  if (/(?:до|со|во) скольк|во сколько|время|график|час[аыу]/.test(folded)) kinds.push('hours');
  if (/сто[ия](?:т|м)|цен[аыуе]|почем|платн/.test(folded)) kinds.push('price');
  return kinds;
}

/** «Время доставки» is about hours, even if its text mentions a surcharge. */
export const kindsOf = perEntry(({ subject, body }): FigureKind[] => {
  const titled = kindsAskedIn(subject);
  return titled.length > 0 ? titled : kindsStatedIn(body);
});

/** A price does not stand in for opening hours; a text with no figures may stand in for either. */
export const areAlike = (a: FigureKind[], b: FigureKind[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((kind) => b.includes(kind));
