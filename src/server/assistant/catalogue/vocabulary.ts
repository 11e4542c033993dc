// The catalogue's words, and which of them a typed word stands for.
import { bareRootOf } from '../../shop/language/morphology';
import { soundOf } from '../retrieval/spelling';
import { isAdjective } from './grammar';
import { createTranscriber, lettersOf } from './latin';

export interface Vocabulary {
  /** The word in any of its grammatical forms. */
  same(typed: string): string[];
  /** In the other alphabet. */
  transcribed(typed: string): string[];
  /** As a diminutive, or the other way round. */
  diminished(typed: string): string[];
  /** «Кенийская» for «Кения», «клубника» for «клубничный». */
  related(typed: string): string[];
  /** The nouns that begin as an adjective's root does: «говядина» for «говяжий». */
  kindred(adjective: string): string[];
  /** «Аккум» for «аккумулятор». */
  clipped(typed: string): string[];
  /** The nouns for what a verb does: «почистить» and «чистка». */
  done(verb: string): string[];
  misspelt(typed: string): string[];
}

/** A shorter stem than these is that one mistake away from other real words. */
const SHORTEST = { byEar: 5, withSlip: 6, withWrongLetter: 7 };
const ALPHABET = [...'абвгдежзийклмнопрстуфхцчшщыьэюя'];
const VOWELS = [...'аеиоя'];
export const isLatin = (word: string): boolean => /^[a-z]/.test(word);
const isRussian = (word: string): boolean => /^[а-я]/.test(word);

const ENDINGS = [
  /[аяыиуюеоьй]$/,
  /(?:[ое][вйм]|[ая][мх]|[ыи][ейхм]|[аяь]я|[оеь]е|[уюь]ю|ь[ие]|и[яию])$/,
  /(?:[аяыи]ми|[ое]го|[ое]му|ие[йм]|ия[мх]|ье[вм])$/,
];
const FLEETING_VOWEL = /(?<=.[^аеиоуыэюя])[ео](?=[кцлнртмв]$)/;

/**
 * A noun or an adjective without each ending that it may have. Two words are forms of one if they
 * share any. A stemmer also cuts what looks like a verb's ending, and takes «котят» for «кот».
 */
export function basesOf(written: string): string[] {
  const word = written.replace(/(?<=.)э/g, 'е');
  if (isLatin(word)) return [word.replace(/(?<=.{3})s$/, '')];
  if (/^.[аеоу][йяюеи]$/.test(word)) return [word, `${word.slice(0, 2)}й`];
  const bare = [word, ...ENDINGS.map((ending) => word.replace(ending, ''))];
  const closed = word.replace(/ь$/, '');
  const short =
    closed.length > 4
      ? [
          closed.replace(FLEETING_VOWEL, ''),
          closed.replace(/(?<=[аеоу])е(?=[кц]$)/, 'й'),
          closed.replace(/л[е](?=[кц]$)/, 'ль'),
        ]
      : [closed.replace(/(?<=[ая])[ия](?=ц)/, 'й')];
  // «Котёнок» and «котята».
  const young = word.replace(/(?<=..)ено?к[а-я]{0,2}$/, 'ят');
  return [...new Set([...bare, ...short, young])].filter(
    (base) => base === word || base.length > 2,
  );
}

const HARDENED: Record<string, string[]> = { ч: ['к', 'ц'], ж: ['г'], ш: ['х'] };

/** What is left of each base without the suffix, with the consonant that the suffix had changed. */
const without = (suffixes: RegExp[], bases: string[]): string[] =>
  bases.flatMap((base) =>
    suffixes.flatMap((suffix) => {
      const root = base.replace(suffix, '');
      if (root === base || root.length < 3) return [];
      return [root, ...(HARDENED[root.at(-1)!] ?? []).map((last) => root.slice(0, -1) + last)];
    }),
  );

const PLAIN_DIMINUTIVES = [/[ое]че?к$/, /ь?чик$/, /(?<!н)ик$/];
const DIMINUTIVES = [
  ...PLAIN_DIMINUTIVES,
  /(?:[ое]ньк|[оуюы]шк|ичк)$/,
  /(?<=.{5})[йь]?к$/,
  /(?<=ч)к$/,
];
const ADJECTIVE_SUFFIXES = [/[ое]в$/, /ь?н$/, /(?:[аяи]н|[ео]нн)$/, /(?:ий|ей|ан|ов|иче)?ск$/];
/** Speech makes one noun of an adjective and its noun: «оперативка», «салонник», «тормозуха». */
const CONTRACTIONS = [/(?<=.{5})к$/, /(?<=.{5})ь?н?ик$/, /(?<=.{5})ух$/, /(?<=.{5})ичк$/];
const SHORTEST_CLIPPED = 4;

/** «Булочка» is from «булка», «сердечко» from «сердце», and «коготки» from «когти». */
function undiminished(suffixes: RegExp[], bases: string[]): string[] {
  const roots = without(suffixes, bases);
  const restored = bases.flatMap((base) =>
    ['к', 'ц', 'йк'].map((last) => base.replace(/[ое]че?к$/, last)),
  );
  const closed = roots.map((root) => (root.length > 4 ? root.replace(FLEETING_VOWEL, '') : root));
  return [...roots, ...restored, ...closed].filter((root) => !bases.includes(root));
}

/** The beginning of its root, which «поменять» and «замена» share. */
const actionOf = (word: string): string =>
  soundOf(
    bareRootOf(word.replace(/^вос+/, 'вос')).replace(/(?:[аеия](?:ть|ете)|чь|[ае]ни.|к?.)$/, ''),
  ).slice(0, 4);

/** The stem with a letter dropped, added, swapped or wrong. People seldom miss the first. */
function slipsOf(stem: string): string[] {
  if (stem.length < SHORTEST.withSlip) return [];
  return Array.from({ length: stem.length - 2 }, (_, index) => index + 1).flatMap((at) => {
    const [head, tail] = [stem.slice(0, at), stem.slice(at + 1)];
    const alike = VOWELS.includes(stem[at]!) ? VOWELS : [];
    const wrong = stem.length < SHORTEST.withWrongLetter ? alike : ALPHABET;
    return [
      head + tail,
      head + tail[0] + stem[at] + tail.slice(1),
      ...ALPHABET.map((letter) => head + letter + stem[at] + tail),
      ...wrong.map((letter) => head + letter + tail),
    ];
  });
}

const shortestOf = (bases: string[]): string =>
  bases.reduce((one, other) => (other.length < one.length ? other : one));

class Lookup {
  private readonly words = new Map<string, string[]>();

  add(keys: readonly string[], word: string): void {
    for (const key of keys) {
      const known = this.words.get(key);
      if (!known) this.words.set(key, [word]);
      else if (known.at(-1) !== word) known.push(word);
    }
  }

  find(keys: readonly string[]): string[] {
    return [...new Set(keys.flatMap((key) => this.words.get(key) ?? []))];
  }
}

/** Only the words of names and categories are looked for loosely: a description has too many. */
export function vocabularyOf(named: readonly string[], described: readonly string[]): Vocabulary {
  const [forms, diminutives, adjectives] = [new Lookup(), new Lookup(), new Lookup()];
  const [sounds, beginnings, actions] = [new Lookup(), new Lookup(), new Lookup()];
  for (const word of described) forms.add(basesOf(word), word);
  for (const word of named) {
    const bases = basesOf(word);
    forms.add(bases, word);
    sounds.add(bases.filter(({ length }) => length >= SHORTEST.byEar).map(soundOf), word);
    if (isAdjective(word)) adjectives.add(without(ADJECTIVE_SUFFIXES, bases), word);
    else if (isRussian(word)) {
      diminutives.add(undiminished(PLAIN_DIMINUTIVES, bases), word);
      beginnings.add([word.slice(0, SHORTEST_CLIPPED)], word);
      if (/(?:[^аеиоуя]ка|ена|[ае]ние)$/.test(word)) actions.add([actionOf(word)], word);
    }
  }
  const transcribe = createTranscriber([...named, ...described.filter(isLatin)]);
  const same = (typed: string): string[] => forms.find(basesOf(typed));

  return {
    same,
    transcribed(typed) {
      const letters = lettersOf(typed);
      if (letters) return forms.find([letters]);
      return typed.length < 2
        ? forms.find(['с', 'м', 'л'].filter((size) => lettersOf(size) === typed))
        : transcribe(typed);
    },
    diminished(typed) {
      const bases = basesOf(typed);
      const found = [...forms.find(undiminished(DIMINUTIVES, bases)), ...diminutives.find(bases)];
      const roots = without(CONTRACTIONS, bases);
      const shortened = [...adjectives.find(roots), ...forms.find(roots).filter(isAdjective)];
      return [...found.filter((word) => isAdjective(word) === isAdjective(typed)), ...shortened];
    },
    related(typed) {
      const bases = basesOf(typed);
      if (!isAdjective(typed)) return adjectives.find(bases);
      const roots = without(ADJECTIVE_SUFFIXES, bases);
      const possessive = bases.map((base) => base.replace(/ачь?$/, 'к'));
      return [...forms.find([...roots, ...possessive]), ...adjectives.find(roots)];
    },
    kindred(adjective) {
      const root = shortestOf(basesOf(adjective)).slice(0, -1);
      return beginnings
        .find([root.slice(0, SHORTEST_CLIPPED)])
        .filter((word) => word.startsWith(root));
    },
    clipped(typed) {
      const bases = basesOf(typed);
      const whole = bases.filter(
        (base) => base.length >= SHORTEST_CLIPPED && /[^аеиоуыяьй]$/.test(base),
      );
      const cut = without(DIMINUTIVES, bases).filter((root) => root.length > SHORTEST_CLIPPED);
      return beginnings
        .find([typed.slice(0, SHORTEST_CLIPPED)])
        .filter(
          (word) =>
            whole.some((base) => word.startsWith(base) && word.length > base.length + 2) ||
            cut.some((root) => word.startsWith(root)),
        );
    },
    done: (verb) => actions.find([actionOf(verb)]),
    misspelt(typed) {
      const bases = basesOf(typed);
      const heard = sounds.find(
        bases.filter(({ length }) => length >= SHORTEST.byEar).map(soundOf),
      );
      return heard.length > 0 ? heard : forms.find(slipsOf(shortestOf(bases)));
    },
  };
}
