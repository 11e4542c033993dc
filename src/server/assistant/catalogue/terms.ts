// Says of each word of a message what it is to this catalogue.
import { fold } from '../../../contract/fold';
import type { Synonym } from '../../../contract/shop-settings';

import { articleKey, PLACE, type Catalogue, type Item, type Places } from './catalogue';
import * as grammar from './grammar';
import { tokensOf, withBareMeasures, type Token } from './tokens';
import { basesOf, isLatin } from './vocabulary';

export interface Term extends Token {
  /**
   * - `goods`: the catalogue has it, and a product must have it too;
   * - `hint`: an everyday word, which only chooses between products where it can;
   * - `unknown`: a noun or an adjective that the catalogue lacks;
   * - `aside`: a verb or an adverb that shopping does not explain;
   * - `topic`: a word of another subject, such as delivery.
   */
  role:
    'goods' | 'hint' | 'unknown' | 'aside' | 'topic' | 'filler' | 'figure' | 'conjunction' | 'end';
  /** The catalogue's words that it stands for. */
  words: readonly string[];
  /** The best `PLACE` that they have anywhere. */
  place: number;
  places: Places;
  /** The preposition or «не» that governs it. */
  after: string;
  /** A noun that the catalogue has only as an adjective: «сирень» is not «сиреневая». */
  isDerived: boolean;
  /** A verb for a service: «почистить». It is derived too. */
  isAction?: boolean;
  degree?: grammar.Degree;
}

const NOWHERE: Places = new Uint8Array(0);

export const has = (term: Pick<Term, 'places'>, { at }: Item): boolean =>
  (term.places[at] ?? 0) > 0;

/** Whether it names a kind of goods, as «розы» does and «белые» does not. */
export const isKind = ({ role, place, isDerived, text }: Term): boolean =>
  role === 'goods' && place >= PLACE.group && !isDerived && !grammar.COLOUR.test(text);

type Meaning = Pick<Term, 'role'> &
  Partial<Pick<Term, 'words' | 'isDerived' | 'isAction' | 'degree'>>;

/** The closest reading that a name has. A description's word counts only as it is written. */
function lookUp({ vocabulary, bestPlace }: Catalogue, word: string): Meaning | undefined {
  const same = vocabulary.same(word);
  const goods = (words: string[], isDerived = false): Meaning | undefined =>
    words.length > 0 ? { role: 'goods', words: [...same, ...words], isDerived } : undefined;
  if (bestPlace(same) > PLACE.described) return { role: 'goods', words: same };

  const [diminished, clipped] = [vocabulary.diminished(word), vocabulary.clipped(word)];
  const sure = [...diminished, ...vocabulary.transcribed(word)];
  // «Стол» begins «столешница» as «ноут» begins «ноутбук», so a short beginning needs other words.
  const isShort = basesOf(word).some((base) => base.length < 5);
  return (
    goods(sure.length > 0 && diminished.length === 0 ? [...sure, ...clipped] : sure) ??
    goods(vocabulary.related(word), !grammar.isAdjective(word)) ??
    (same.length > 0 ? { role: 'goods', words: same } : undefined) ??
    goods(vocabulary.misspelt(word)) ??
    goods(clipped, isShort)
  );
}

/** The term with its relatives: «шоколадный» with «шоколад», «для аквариума» with «аквариумный». */
export function widened(catalogue: Catalogue, term: Term): Term {
  const { text, after } = term;
  if (grammar.COLOUR.test(text)) return term;
  const { related, kindred, diminished, transcribed } = catalogue.vocabulary;
  const isQuality = after !== '' || grammar.isAdjective(text);
  const words = [
    ...term.words,
    ...diminished(text),
    ...transcribed(text),
    ...(isQuality ? related(text) : []),
    ...term.words.filter(grammar.isAdjective).flatMap(kindred),
  ];
  return { ...term, words, places: catalogue.placesOf(words) };
}

/** «Про» in «айфон 12 про», «с» in «размер с». */
function asModel(
  catalogue: Catalogue,
  word: string,
  before: Term | undefined,
  next: Token | undefined,
): string[] {
  const isAfterGoods =
    before?.role === 'goods' || before?.role === 'figure' || /^размер/.test(before?.text ?? '');
  const isLast =
    !next ||
    !/^[\p{L}\d]/u.test(next.text) ||
    /^(?:и|есть|сколько|почем|размер.*)$/.test(next.text);
  const isLetter =
    word === 'а' ? isAfterGoods && next?.figure : !grammar.PREPOSITION.test(word) || isLast;
  if (!isLetter || (word.length > 1 && !isAfterGoods && !(before?.text === 'а' && isLast)))
    return [];
  const { vocabulary } = catalogue;
  const own = word.length === 1 && word !== 'а' ? vocabulary.same(word) : [];
  return [
    ...own,
    ...vocabulary.transcribed(word).filter((other) => isLatin(word) || other.length >= word.length),
  ];
}

function meaningOf(
  catalogue: Catalogue,
  { text, figure }: Token,
  before?: Term,
  next?: Token,
): Meaning {
  const { vocabulary, bestPlace } = catalogue;
  if (figure) return { role: 'figure' };
  if (grammar.SENTENCE_END.test(text)) return { role: 'end' };
  if (text.startsWith('@')) return { role: 'goods', words: [text] };
  const isConjunction = grammar.CONJUNCTION.test(text);
  if (isConjunction && text !== 'а') return { role: 'conjunction' };
  if (grammar.isGrammar(text)) {
    const model = asModel(catalogue, text, before, next);
    if (model.length > 0) return { role: 'goods', words: model };
    if (isConjunction) return { role: 'conjunction' };
    if (isLatin(text)) return { role: 'unknown' };
  }

  const same = text.length > 2 ? vocabulary.same(text) : [];
  const place = bestPlace(same);
  const compares =
    /^(?:а|чуть|есть|размер.*)$/.test(before?.text ?? '') ||
    /^(?:есть|всех|всего|размер.*)$/.test(next?.text ?? '');
  if (grammar.DOUBTFUL_DEGREE.test(text) && !compares) return { role: 'filler' };
  const degree = grammar.degreeOf(text);
  if (degree) {
    const small =
      degree.by === 'size' && degree.sign < 0
        ? ['малый', 'маленький', 'мини'].flatMap(vocabulary.same)
        : [];
    return { role: 'hint', degree, words: degree.isComparative ? [] : [...same, ...small] };
  }
  if (grammar.OTHER_TOPIC.test(text) && place < PLACE.named) return { role: 'topic' };
  if (
    grammar.CONTAINER.test(text) ||
    grammar.isFiller(text) ||
    (place < PLACE.named && catalogue.isUnit(text))
  ) {
    const isHint = place > PLACE.described && !grammar.TRAIT.test(text);
    return isHint ? { role: 'hint', words: same } : { role: 'filler' };
  }
  const found = /[аеия]ть$/.test(text) && same.length === 0 ? undefined : lookUp(catalogue, text);
  // «На пульте» only ends as a verb does.
  const isGoverned = grammar.PREPOSITION.test(before?.text ?? '');
  const isThing = isGoverned || isLatin(text) || grammar.isAdjective(text) || grammar.isNoun(text);
  if (found && (isThing || bestPlace(found.words!) > PLACE.described)) return found;
  const deeds = /(?:ть|[ая]ете)$/.test(text) ? vocabulary.done(text) : [];
  if (bestPlace(deeds) === PLACE.head)
    return { role: 'goods', words: deeds, isDerived: true, isAction: true };
  return { role: isThing ? 'unknown' : 'aside' };
}

/** Of each pair of the owner's, the phrase that the catalogue's names lack gives way to the other. */
function withSynonyms(
  catalogue: Catalogue,
  tokens: Token[],
  synonyms: readonly Synonym[],
): Token[] {
  const beginnings = new Set(tokens.map(({ text }) => text.slice(0, 2)));
  const isNamed = (phrase: Token[]): boolean =>
    phrase.every(({ text, figure }) => {
      const found = figure || grammar.isGrammar(text) ? null : lookUp(catalogue, text);
      return (
        found === null ||
        (!!found && !found.isDerived && catalogue.bestPlace(found.words!) > PLACE.described)
      );
    });
  const pairs = synonyms
    .flatMap(({ word, meaning }) => [[word, meaning] as const, [meaning, word] as const])
    .filter(([from]) => beginnings.has(fold(from).slice(0, 2)))
    .map(([from, to]) => ({ from: tokensOf(from), to }))
    .sort((one, other) => other.from.length - one.from.length);
  if (pairs.length === 0) return tokens;

  const forms = tokens.map(({ text }) => basesOf(text));
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const isHere = ({ text }: Token, offset: number): boolean =>
      tokens[at + offset]?.text[0] === text[0] &&
      basesOf(text).some((form) => forms[at + offset]!.includes(form));
    const pair = pairs.find(
      ({ from, to }) =>
        from.length > 0 && from.every(isHere) && !isNamed(from) && isNamed(tokensOf(to)),
    );
    result.push(...(pair ? tokensOf(pair.to) : [tokens[at]!]));
    if (pair) at += pair.from.length - 1;
  }
  return result;
}

const ARTICLE = /(?<![\p{L}\d])((?:арт(?:икул)?\.? ?)?)([\p{L}\d][\p{L}\d./-]{2,30}[\p{L}\d])/giu;

/** An article of digits alone could be a sum, and needs «артикул» before it. */
function withArticles(catalogue: Catalogue, text: string): Token[] {
  const tokens: Token[] = [];
  let read = 0;
  for (const { 0: whole, 1: label, 2: code = '', index } of text.matchAll(ARTICLE)) {
    const key = articleKey(code);
    if (!/\d/.test(code) || !(label || /\p{L}/u.test(code)) || !catalogue.bestPlace([key]))
      continue;
    tokens.push(...tokensOf(text.slice(read, index)), { text: key });
    read = index + whole.length;
  }
  return [...tokens, ...tokensOf(text.slice(read))];
}

export function termsOf(catalogue: Catalogue, text: string, synonyms: readonly Synonym[]): Term[] {
  // «За пару» asks the sum for two, unless the shop sells by the pair.
  const counted = catalogue.isUnit('пара') ? text : text.replace(/за пару/gi, 'за два');
  const tokens = withBareMeasures(
    withSynonyms(catalogue, withArticles(catalogue, counted), synonyms),
  );
  const terms: Term[] = [];
  let after = '';
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at]!, tokens[at + 1]];
    let meaning = meaningOf(catalogue, token, terms.at(-1), next);
    // «Эйр подс» is AirPods.
    const joined =
      meaning.role === 'unknown' && next && !grammar.isGrammar(next.text)
        ? catalogue.vocabulary.transcribed(token.text + next.text)
        : [];
    if (joined.length > 0) [meaning, at] = [{ role: 'goods', words: joined }, at + 1];

    const { words = [], isDerived = false } = meaning;
    const places = words.length > 0 ? catalogue.placesOf(words) : NOWHERE;
    terms.push({
      ...token,
      ...meaning,
      words,
      isDerived,
      place: catalogue.bestPlace(words),
      places,
      after,
    });
    const governs =
      meaning.role === 'filler' && (grammar.PREPOSITION.test(token.text) || token.text === 'не');
    // In «цена на ламинат» the laminate is not what something is for.
    if (governs)
      after = /^(?:цен|стоимост|прайс)/.test(tokens[at - 1]?.text ?? '') ? '' : token.text;
    else if (after === 'не' || !grammar.isAdjective(token.text)) after = '';
  }
  return terms;
}
