// A message while it is being read. Each reader cuts out what it has understood, so the next one
// sees «•» there, and what nobody has cut is the rest.
import { withFewMarks } from '../../../contract/fold';
import type { Asks } from '../../../contract/message';
import { partOfSpeech } from '../../shop/language/morphology';
import { foldCase } from '../facts/extract-facts';
import { blankOut, type Span } from '../facts/fact';
import { readUnit } from '../facts/units';
import { termOf } from '../retrieval/terms';

export interface Mention<Value> extends Span {
  value: Value;
}

/** No reader looks further around a word than this, which keeps them all linear. */
const CONTEXT = 80;

/** Word boundaries, for patterns that `wholeWords` cannot wrap. */
export const START = '(?<![a-zа-я\\d])';
export const END = '(?![a-zа-я\\d])';

export const HOW_MANY = 'ско(?:ль)?к[а-я]?';
export const OPENS_QUESTION = `(?:[дв]о )?${HOW_MANY}|как|где|когда|есть|поч[её]м|можно`;
export const OF_PRICE = 'стои[тм][а-я]*|цен[аыуе]|почем|(?:бес)?платн[а-я]+';

export const isGrammar = (word: string): boolean => termOf(word) === null;

/** Whether a word may name a thing or its quality. */
export const isNaming = (word: string): boolean =>
  !isGrammar(word) && ['noun', 'adjective'].includes(partOfSpeech(word));

/** Whether the number before this text counts, measures or names something: «15 человек», «5w-30». */
export function isCounted(after: string): boolean {
  const unit = readUnit(after);
  if (unit || /^(?:[a-zа-я+"]|[-.,/*]\d| [xх*] ?\d| 000| (?:про|плюс)(?![а-я]))/.test(after))
    return true;
  const [, word] = /^[ -]([a-zа-я]+)/.exec(after) ?? [];
  return word !== undefined && isNaming(word);
}

export const spanOf = ({ 0: written, index }: RegExpExecArray): Span => ({
  start: index,
  end: index + written.length,
});

const DENIED_BEFORE = new RegExp(`${START}(?:(?:а )?не(?: надо| нуж[а-я]+)?|вместо|без) $`);
const DENIED_AFTER =
  /^(?: (?:я|мне|уже|точно|никак)){0,2} не ?(?:с?мо[гж]|получ|успе|надо|нуж|подход|удобн|буд|выйд)[а-я]*/;
/** The first half of «не 15, а 16 января». */
const DENIED_NUMBER = new RegExp(`${START}не (?:[а-я]{1,2} )?\\d{1,2},? а $`);

export class Reading {
  readonly written: string;
  /** Folded, and of the same length as `written`. */
  unread: string;
  private readonly cuts: Span[] = [];

  constructor(
    text: string,
    readonly asked: Asks | null = null,
  ) {
    this.written = withFewMarks(text)
      .normalize('NFC')
      .replace(/\p{Cf}/gu, '')
      .replace(/[^\S\n]+/g, ' ')
      .trim();
    this.unread = foldCase(this.written).replace(/[‐-―−]/g, '-');
  }

  find(pattern: RegExp): RegExpExecArray[] {
    return [...this.unread.matchAll(pattern)];
  }

  before({ start }: Span): string {
    return this.unread.slice(Math.max(0, start - CONTEXT), start);
  }

  after({ end }: Span): string {
    return this.unread.slice(end, end + CONTEXT);
  }

  /** In the customer's own spelling. */
  quote({ start, end }: Span): string {
    return this.written.slice(start, end);
  }

  isCapital(at: number): boolean {
    return /\p{Lu}/u.test(this.written.charAt(at));
  }

  /** With what `before` matches just before it and `after` just after it. */
  widen<Found extends Span>(span: Found, before: RegExp | null, after?: RegExp): Found {
    return {
      ...span,
      start: span.start - (before?.exec(this.before(span))?.[0].length ?? 0),
      end: span.end + (after?.exec(this.after(span))?.[0].length ?? 0),
    };
  }

  /** Keeps text from the readers, and leaves it in the rest. */
  hide(spans: readonly Span[]): void {
    this.unread = blankOut(this.unread, spans);
  }

  cut(spans: readonly Span[]): void {
    for (const span of spans) this.cuts.push(span);
    this.hide(spans);
  }

  /** Cuts the mentions out, and gives those that stand: not the Saturday of «не в субботу, а …». */
  take<Found extends Span>(mentions: readonly Found[]): Found[] {
    const isDenied = (span: Span) =>
      DENIED_BEFORE.test(this.before(span)) || DENIED_AFTER.test(this.after(span));
    const standing = mentions.filter((span) => !isDenied(span));
    this.cut(
      mentions.map((span) =>
        isDenied(span)
          ? this.widen(this.widen(span, DENIED_BEFORE, DENIED_AFTER), null, /^,? а(?= )/)
          : this.widen(span, DENIED_NUMBER),
      ),
    );
    return standing;
  }

  rest(): string {
    let from = 0;
    const parts = this.cuts
      .toSorted((one, other) => one.start - other.start)
      .map(({ start, end }) => {
        const part = this.written.slice(from, Math.max(from, start));
        from = Math.max(from, end);
        return part;
      });
    return [...parts, this.written.slice(from)]
      .join(' ')
      .replace(/ +/g, ' ')
      .replace(/ (?=[,.;:!?])/g, '')
      .replace(/([,.;:!?])[,;:]+|,(?=[.!?])/g, '$1')
      .replace(/^[\s,.;:!-]+|[,;:] ?$/g, '')
      .trim();
  }
}

/** The value that all agree on. Of two different ones, neither is safe to take. */
export const agreed = <Value>(values: readonly Value[]): Value | undefined =>
  new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
