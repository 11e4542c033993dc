import { stemOf } from '../../shop/language/morphology';
import { fromTransliteration } from '../../shop/language/transliteration';

const KEY_ROWS = ['йцукенгшщзхъ', 'фывапролджэ', 'ячсмитьбю'];
const ALIKE: Readonly<Record<string, string>> = {
  о: 'а',
  е: 'и',
  я: 'и',
  э: 'и',
  ы: 'и',
  й: 'и',
  щ: 'ш',
  з: 'с',
  д: 'т',
  ь: '',
  ъ: '',
};

/** Merges the letters that people confuse when they spell by ear. */
export const soundOf = (word: string): string =>
  word.replace(/./g, (letter) => ALIKE[letter] ?? letter).replace(/(.)\1/g, '$1');

const areNeighbours = (a: string, b: string): boolean =>
  KEY_ROWS.some((row) => row.includes(a + b) || row.includes(b + a));

/** One letter dropped, added, swapped with the next, or missed for the key beside it. */
function isSlip(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  if (typed.length < meant.length) return typed.slice(at) === meant.slice(at + 1);
  if (typed.length > meant.length) return typed.slice(at + 1) === meant.slice(at);
  if (typed.slice(at + 1) === meant.slice(at + 1))
    return areNeighbours(typed.charAt(at), meant.charAt(at));
  return (
    typed[at] === meant[at + 1] &&
    typed[at + 1] === meant[at] &&
    typed.slice(at + 2) === meant.slice(at + 2)
  );
}

export interface Spelling {
  word: string;
  stem: string;
  sound: string;
  stemSound: string;
}

export function spellingOf(word: string, stem: string = stemOf(word)): Spelling {
  return { word, stem, sound: soundOf(word), stemSound: soundOf(stem) };
}

/**
 * Finds which of some words a misspelt one was meant to be. Words under `shortestSlip` letters are
 * matched by sound alone, since a short word is one slip away from many real ones.
 */
export function createSpeller(
  groups: readonly (readonly Spelling[])[],
  shortestSlip: number,
): (word: string) => string | undefined {
  const byFirstSound = new Map<string, Spelling[]>();
  for (const spelling of new Set(groups.flat())) {
    const first = spelling.sound.charAt(0);
    const alike = byFirstSound.get(first);
    if (alike) alike.push(spelling);
    else byFirstSound.set(first, [spelling]);
  }
  return (word) => {
    if (word.length < 4) return undefined;
    const typed = spellingOf(word);
    const alike = byFirstSound.get(typed.sound.charAt(0)) ?? [];
    const found =
      alike.find(({ sound }) => sound === typed.sound) ??
      alike.find(({ stemSound }) => stemSound.length > 4 && stemSound === typed.sound) ??
      alike.find(({ stemSound }) => stemSound.length > 4 && stemSound === typed.stemSound) ??
      alike.find((known) => known.word.length >= shortestSlip && isSlip(word, known.word)) ??
      alike.find(({ stem }) => stem.length >= shortestSlip && isSlip(typed.stem, stem));
    return found?.word;
  };
}

/** Ears disagree on a foreign name's vowels, so only its consonants and an opening vowel count. */
const skeletonOf = (word: string): string =>
  soundOf(word.replace(/дж|ж/g, 'г').replaceAll('ц', 'к'))
    .replace(/^[аиую]+/, '_')
    .replace(/(?<!^)[аиуюв]/g, '');

const spokenAs = (latin: string): string =>
  fromTransliteration(
    latin
      .replace(/^x|c(?=[eiy])/g, 's')
      .replace(/^j/, 'g')
      .replace('th', 't'),
  );

/** Finds the Latin name that a Cyrillic word spells by ear: «айфон» is `iphone`. */
export function createBrandSpeller(
  spellings: readonly Spelling[],
): (word: string) => string | undefined {
  const brands = new Map(
    spellings
      .filter(({ word }) => /^[a-z]{3}/.test(word))
      .map(({ word }) => [skeletonOf(spokenAs(word)), word]),
  );
  return (word) =>
    [word, stemOf(word)]
      .map((form) => {
        const skeleton = skeletonOf(form);
        const brand = brands.get(skeleton);
        // Two consonants are shared by many words, so the length must be close as well.
        return brand && Math.abs(brand.length - form.length) < skeleton.length ? brand : undefined;
      })
      .find((brand) => brand !== undefined);
}
