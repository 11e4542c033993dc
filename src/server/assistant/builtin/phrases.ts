import { fold } from '../../../contract/fold';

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
    .replace(/[а-я]{5,}/g, asMisspelt)
    .replace(/(?<![а-я\]])не (?!~)/g, 'не ?')
    .replaceAll('*', '[а-яa-z]*')
    .replaceAll(' ~ ', '(?: [^ ]+){0,3} ');
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`);
}
