import { stemOf } from '../../shop/language/morphology';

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
  lists: readonly (readonly Spelling[])[],
  shortestSlip: number,
): (word: string) => string | undefined {
  const byFirstSound = new Map<string, Spelling[]>();
  const spellings = new Set<Spelling>();
  for (const list of lists) for (const spelling of list) spellings.add(spelling);
  for (const spelling of spellings) {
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
