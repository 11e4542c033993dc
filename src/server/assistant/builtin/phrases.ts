import { fold } from '../../../contract/fold';
import { toRussianLayout } from '../../../contract/keyboard-layout';
import { fromTransliteration } from '../../shop/language/transliteration';

/** Lower-case words with single spaces between them: what `phrases` are matched against. */
export const plainWords = (text: string): string =>
  (fold(text).match(/[\p{L}\d]+|[№%]/gu) ?? []).join(' ');

const SOUND_ALIKES = ['ао', 'еиэ', 'шщ', 'зс'];

/** The last three letters stay exact, since they tell «верните» from «вернёте». */
function asMisspelt(word: string): string {
  const root = [...word.slice(0, -3)].map((letter) => {
    const alikes = SOUND_ALIKES.find((group) => group.includes(letter));
    return alikes ? `[${alikes}]` : letter;
  });
  return (root.join('') + word.slice(-3)).replace(/[ьъ]/g, '[ьъ]?');
}

/**
 * Matches any of the patterns, as whole words of `plainWords`. A pattern is a regular expression
 * in which `*` is any ending and ` ~ ` is up to three other words. Longer words also match as they
 * are misspelt by ear, and «не» may be joined to the next word.
 */
export function phrases(...patterns: string[]): RegExp {
  const source = patterns
    .join('|')
    .replace(/\[[^\]]*\]|[а-я]{5,}/g, (part) => (part.startsWith('[') ? part : asMisspelt(part)))
    .replace(/(?<![а-я\]])не (?!~)/g, 'не ?')
    .replaceAll('*', '[а-яa-z]*')
    .replaceAll(' ~ ', '(?: [^ ]+){0,3} ');
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`);
}

const count = (text: string, letters: RegExp): number => text.match(letters)?.length ?? 0;

/** The text as typed and, if it is mostly Latin, as the wrong layout and as transliteration. */
export function readingsOf(text: string): string[] {
  const isLatin = (line: string): boolean => count(line, /[a-z]/gi) > count(line, /[а-яё]/gi);
  const lines = text.split('\n');
  if (!lines.some(isLatin)) return [text];
  const readAs = (read: (line: string) => string): string =>
    lines.map((line) => (isLatin(line) ? read(line.toLowerCase()) : line)).join('\n');
  return [text, readAs(toRussianLayout), readAs(fromTransliteration)];
}
