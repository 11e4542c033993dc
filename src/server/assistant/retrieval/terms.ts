import { withFewMarks } from '../../../contract/fold';
import {
  bareRootOf,
  partOfSpeech,
  rootOf,
  stemOf,
  type PartOfSpeech,
} from '../../shop/language/morphology';
import { cardinalOf } from '../facts/number-words';
import { DECLINED_STOP_WORDS, LIGHT_WORDS, STOP_WORDS } from './common-words';
import { CONCEPTS } from './concepts';
import { soundOf, spellingOf, type Spelling } from './spelling';

/**
 * Looks words up in lists written as text. `кот` stands for its inflected forms, `=кот` for that
 * spelling alone, and `кот*` for every word that begins so. The most specific item wins.
 */
class WordList<Value> {
  private readonly forms = new Map<string, Value>();
  private readonly stems = new Map<string, Value>();
  private readonly beginnings = new Map<string, Value>();
  /** Every item without its mark. */
  readonly spellings: string[] = [];

  add(items: string, value: Value): this {
    for (const item of items.trim().split(/\s+/)) {
      const word = item.replace(/[=*]/, '');
      this.spellings.push(word);
      this.forms.set(word, value);
      if (item.endsWith('*')) this.beginnings.set(word, value);
      else if (item === word) this.stems.set(stemOf(word), value);
    }
    return this;
  }

  find(word: string, stem: string): Value | undefined {
    let found = this.forms.get(word) ?? this.stems.get(stem);
    for (let end = word.length; found === undefined && end > 2; end--) {
      found = this.beginnings.get(word.slice(0, end));
    }
    return found;
  }
}

/** A word or a set phrase that carries meaning. */
export interface Term {
  kind: PartOfSpeech | 'concept' | 'aspect' | 'light' | 'number';
  /** Equal for terms that mean the same: `#concept`, or a root. */
  id: string;
  /** Absent from numbers and set phrases. */
  spelling?: Spelling;
  /** What it can match, each with how closely, from 0 to 1. */
  keys: readonly (readonly [key: string, closeness: number])[];
}

/** Verbs that `partOfSpeech` takes for nouns, known by a prefix with the ending: «входит», «выпал». */
const PREFIXED_VERB = /^(?:в|вы|по|под|при|за|у|от).{2,}(?:[^злф]ит|ят|ал|ил|ул)$/;
const LONGEST_WORD = 30;
const REMEMBERED_WORDS = 20_000;

const stopWords = new WordList<true>()
  .add(STOP_WORDS.replace(/(?<=\s)(?=[а-я]+(?:\s|$))/g, '='), true)
  .add(DECLINED_STOP_WORDS, true);
const lexicon = new WordList<string>().add(LIGHT_WORDS, 'light');
const phrases: [RegExp, string][] = [];
for (const [name, concept] of Object.entries(CONCEPTS)) {
  if (concept.words) lexicon.add(concept.words, name);
  if (concept.phrases) phrases.push([new RegExp(` (?:${concept.phrases})(?= )`, 'g'), ` #${name}`]);
}

/** The words that are understood whatever the Guide holds. */
export const LISTED_WORDS: readonly string[] = [...lexicon.spellings, ...stopWords.spellings];

export const isListed = (word: string): boolean => {
  const kind = termOf(word)?.kind;
  return kind === undefined || ['concept', 'aspect', 'light', 'number'].includes(kind);
};

/** Lower-case words and numbers, without ё, stress marks or drawn-out letters. */
export function wordsOf(text: string): string[] {
  const plain = withFewMarks(text)
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ё', 'е')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/(?<=\p{L})(\p{L})\1{2,}/gu, '$1');
  return (plain.match(/\p{L}+|\d+/gu) ?? []).map((word) => word.slice(0, LONGEST_WORD));
}

function analyse(word: string): Term | null {
  // A lone Latin letter is a size or a model, as a number is.
  if (/^(?:\d|[a-z]$)/.test(word)) return { kind: 'number', id: word, keys: [[word, 1]] };
  const stem = stemOf(word);
  if (word.length < 2 || stopWords.find(word, stem)) return null;
  const spelling = spellingOf(word, stem);
  const listed = word.startsWith('#')
    ? word.slice(1)
    : (lexicon.find(word, stem) ?? (cardinalOf(word) ? 'light' : undefined));
  if (listed && listed !== 'light') {
    const id = `#${listed}`;
    const kind = CONCEPTS[listed]?.isAspect ? 'aspect' : 'concept';
    if (word === id) return { kind, id, keys: [[id, 1]] };
    return {
      kind,
      id,
      spelling,
      keys:
        kind === 'aspect'
          ? [[id, 1]]
          : [
              [stem, 1],
              [id, 0.92],
            ],
    };
  }
  const kind = PREFIXED_VERB.test(word) ? 'verb' : partOfSpeech(word);
  const root = rootOf(stem);
  const keys: [string, number][] = [
    [stem, 1],
    [`~${root}`, 0.9],
  ];
  // The stemmer takes the end of «роддом» for a case ending, and keeps it in «роддома».
  if (word !== stem) keys.push([word, 1]);
  if (kind === 'adjective' && /^без.{4}/.test(root)) keys.push([`~${rootOf(root.slice(3))}`, 0.8]);
  if (root.length > 5) keys.push([`≈${soundOf(root)}`, 0.85]);
  if (kind === 'verb' && !listed) {
    const bare = bareRootOf(root);
    // «Укоротить» and «укорачиваете» agree only in how the root's beginning sounds.
    keys.push([`~${bare}`, 0.8], [`^${soundOf(bare).slice(0, 4)}`, 0.7]);
  }
  return { kind: listed ? 'light' : kind, id: root, spelling, keys };
}

const remembered = new Map<string, Term | null>();

/** The term of one of `wordsOf`, or null for a stop word. */
export function termOf(word: string): Term | null {
  let term = remembered.get(word);
  if (term === undefined) {
    if (remembered.size >= REMEMBERED_WORDS) remembered.clear();
    // A slice would keep alive the whole text that it was cut from.
    const copy = [...word].join('');
    term = analyse(copy);
    remembered.set(copy, term);
  }
  return term;
}

/** The terms of consecutive words, in order, a set phrase counting as one. */
export function termsOfWords(words: readonly string[]): Term[] {
  const line = phrases.reduce(
    (text, [phrase, id]) => text.replace(phrase, id),
    ` ${words.join(' ')} `,
  );
  return line.split(' ').flatMap((word) => termOf(word) ?? []);
}

/** The distinct content words of a text: a synonym's concept, such as `#delivery`, or else a stem. */
export function termsOf(text: string): string[] {
  const terms = termsOfWords(wordsOf(text)).filter(
    ({ kind }) => kind !== 'light' && kind !== 'number',
  );
  return [...new Set(terms.map(({ id }) => id))];
}
