import { fold } from '../../../contract/fold';
import type { Entry } from '../engine';

type FigureKind = 'hours' | 'price';

const TIME = '(\\d{1,2})(?:[:.](\\d\\d))?';
const HOURS = new RegExp(
  `(?:(?<![а-я])со? ${TIME} до |${TIME} ?[-–—] ?(?=\\d{1,2}:))${TIME}(?!\\d)|(\\d{1,2}):(\\d\\d)`,
  'g',
);
const PRICE = /(\d{1,3}(?:\s\d{3})+|\d+)\s?(?:₽|руб|р(?![а-я]))/g;

function hoursOf(match: RegExpExecArray): string {
  const times = [1, 3, 5, 7].filter((group) => match[group] !== undefined);
  return times.map((group) => `${Number(match[group])}:${match[group + 1] ?? '00'}`).join('-');
}

/** The hours and prices that a text states, each in one spelling. */
export function figuresIn(text: string): Record<FigureKind, string[]> {
  const folded = fold(text);
  const prices = [...folded.matchAll(PRICE)].map(([, amount = '']) => amount.replace(/\s/g, ''));
  return {
    hours: [...folded.matchAll(HOURS)].map(hoursOf),
    price: folded.includes('бесплатн') ? [...prices, '0'] : prices,
  };
}

function kindsStatedIn(text: string): FigureKind[] {
  const figures = figuresIn(text);
  return (['hours', 'price'] as const).filter((kind) => figures[kind].length > 0);
}

export function kindsAskedIn(text: string): FigureKind[] {
  const folded = fold(text);
  const kinds: FigureKind[] = [];
  if (/(?:до|со|во) скольк|во сколько|время|график|час[аыу]/.test(folded)) kinds.push('hours');
  if (/сто[ия](?:т|м)|цен[аыуе]|почем|платн/.test(folded)) kinds.push('price');
  return kinds;
}

/** «Время доставки» is about hours, even if its text mentions a surcharge. */
export function kindsOf({ subject, body }: Entry): FigureKind[] {
  const titled = kindsAskedIn(subject);
  return titled.length > 0 ? titled : kindsStatedIn(body);
}

/** A price does not stand in for opening hours; a text with no figures may stand in for either. */
export const areAlike = (a: FigureKind[], b: FigureKind[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((kind) => b.includes(kind));
