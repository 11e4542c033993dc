import { sql, type RawBuilder } from 'kysely';
import { fold } from '../../../contract/fold';
import { toRussianLayout } from '../../../contract/keyboard-layout';
import { DIGIT_GROUPS, digitsOf, formsOf, toTerm, WORD } from './terms';

/** One word of a query. A term satisfies it by being one of `forms` or beginning with `prefix`. */
export interface Wanted {
  forms: string[];
  prefix?: string;
}

/** One way to understand a query: words that a single text must all have. */
export type Reading = Wanted[];

/** One letter begins some word in nearly every chat. */
const MIN_QUERY_LENGTH = 2;
/** A shorter text in the other layout is too often a word by chance. */
const MIN_RETYPED_LENGTH = 3;

const LATIN_KEYS = new Map(
  Array.from('abcdefghijklmnopqrstuvwxyz', (key) => [toRussianLayout(key), key]),
);
const toLatinLayout = (text: string): string =>
  Array.from(text, (letter) => LATIN_KEYS.get(letter) ?? letter).join('');

const SHORT_ENDINGS = ['й', 'я', 'ю', 'е', 'и', 'ем'];

/** «Чай», «чаю» and «чаем» are too short for the index to hold a stem, so a query names them all. */
function shortFormsOf(word: string): string[] {
  const isShort = /^[а-я][аеоу]/.test(word) && SHORT_ENDINGS.includes(word.slice(2));
  return isShort ? SHORT_ENDINGS.map((ending) => word.slice(0, 2) + ending) : [];
}

function read(text: string): Reading {
  const words = new Map<string, Wanted>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const isBeingTyped = index + word.length === text.length;
    if (/^\d{4}/.test(word) && (isBeingTyped || word.length > 4)) {
      words.set(word, { forms: [], prefix: toTerm(word.replace(/^[78](?=\d{10}$)/, '')) });
    } else if (!words.has(word)) {
      const forms = [...formsOf(word), ...shortFormsOf(word)];
      // The first form is the word itself, which the prefix covers.
      words.set(word, isBeingTyped ? { forms: forms.slice(1), prefix: toTerm(word) } : { forms });
    }
  }
  return [...words.values()];
}

/** The query as typed, with its digit groups as one number, and in the other keyboard layout. */
export function readingsOf(q: string, minLength: number = MIN_QUERY_LENGTH): Reading[] {
  const typed = fold(q).trim();
  if (typed.length < minLength) return [];
  const texts = [
    typed,
    typed.replace(/(?<=\d)[\s\p{Pd}()]+$/u, '').replace(DIGIT_GROUPS, digitsOf),
  ];
  if (typed.length >= MIN_RETYPED_LENGTH) {
    if (/[a-z]/.test(typed)) texts.push(fold(toRussianLayout(typed)));
    // «х», «ж» and the like are signs there, so a text that has them is no Latin word.
    else if (/^[a-z\d ]+$/.test(toLatinLayout(typed))) texts.push(toLatinLayout(typed));
  }
  return [...new Set(texts)].map(read).filter((reading) => reading.length > 0);
}

export const satisfies = (term: string, { forms, prefix }: Wanted): boolean =>
  forms.includes(term) || (prefix !== undefined && term.startsWith(prefix));

/** An FTS5 expression. Terms hold only letters and digits, so none can leave its quotes. */
export function toExpression(readings: Reading[]): string {
  const anyOf = ({ forms, prefix }: Wanted): string =>
    [...forms.map((form) => `"${form}"`), ...(prefix ? [`"${prefix}"*`] : [])].join(' OR ');
  return readings
    .map((reading) => reading.map((wanted) => `(${anyOf(wanted)})`).join(' AND '))
    .join(' OR ');
}

/** The same as an SQL condition on `terms`, a text in which each has a space on both sides. */
export function toCondition(readings: Reading[], terms: RawBuilder<string>): RawBuilder<unknown> {
  const joined = (word: 'AND' | 'OR', parts: RawBuilder<unknown>[]): RawBuilder<unknown> =>
    sql`(${sql.join(parts, sql.raw(` ${word} `))})`;
  const anyOf = ({ forms, prefix }: Wanted): RawBuilder<unknown> => {
    const texts = [...forms.map((form) => ` ${form} `), ...(prefix ? [` ${prefix}`] : [])];
    return joined(
      'OR',
      texts.map((text) => sql`instr(${terms}, ${text})`),
    );
  };
  return joined(
    'OR',
    readings.map((reading) => joined('AND', reading.map(anyOf))),
  );
}
