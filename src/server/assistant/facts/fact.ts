export interface Span {
  start: number;
  end: number;
}

/** A `quantity` has a unit of its own, like minutes or centimetres; a `number` has none. */
export type FactKind =
  'amount' | 'percent' | 'time' | 'date' | 'quantity' | 'number' | 'phone' | 'link';

export interface Fact extends Span {
  kind: FactKind;
  /** The same however it was written: `5000 RUB`, `21:00`, `90 min`, `shop.example/catalog`. */
  value: string;
}

export const keyOf = ({ kind, value }: Fact): string => `${kind} ${value}`;

/** Hides what was already read, and keeps every other character in its place. */
export function blankOut(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    result = (result + text.slice(result.length, start)).padEnd(end, '•');
  }
  return result + text.slice(result.length);
}

/** `\b` knows only Latin letters, so this writes the word boundaries around a pattern. */
export const wholeWords = (pattern: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\p{L}\\d])(?:${pattern})(?![\\p{L}\\d])`, `u${flags}`);
