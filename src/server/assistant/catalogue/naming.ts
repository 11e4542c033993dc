// Which products a phrase's words name, and whether a word that the catalogue lacks changes that.
import { PLACE, type Catalogue, type Item } from './catalogue';
import { preferring } from './choose';
import { COLOUR, isAdjective, PREPOSITION, PURPOSE, TRAIT } from './grammar';
import { goodsIn, withAll, type Phrase } from './phrases';
import { MAX_SUBJECT_IDS } from './subject';
import { isKind, widened, type Term } from './terms';
import { isLatin } from './vocabulary';

export interface Named {
  /** Those that have all of `terms`. */
  items: readonly Item[];
  terms: Term[];
  /** Words of the catalogue that none of them has. They count as unknown. */
  dropped: Term[];
}

/** The words that a product must have. «Коробка» is an everyday one, unless nothing else is a thing. */
function requiredIn(phrase: Phrase): Term[] {
  const goods = goodsIn(phrase);
  if (goods.some(({ text, after }) => !after && !isAdjective(text))) return goods;
  const least = goods.length > 0 ? PLACE.head : PLACE.group;
  const isThing = ({ role, place, after, degree }: Term): boolean =>
    role === 'hint' && place >= least && !degree && (!after || after === 'из');
  return phrase.filter((term) => goods.includes(term) || isThing(term));
}

/** Tries the words as they are, and then less and less strictly. */
export function namedBy(catalogue: Catalogue, phrase: Phrase): Named {
  const required = requiredIn(phrase);
  const attempt = (terms: Term[], dropped: Term[] = []): Named | undefined => {
    const items = withAll(catalogue.items, terms);
    return items.length > 0 && (terms.length > 0 || required.length === 0)
      ? { items, terms, dropped }
      : undefined;
  };
  const except = (dropped: Term[]): Term[] => required.filter((term) => !dropped.includes(term));

  // «Цветы в шляпной коробке»: a category's word may stand for any of the shop's goods.
  function withoutGroup(): Named | undefined {
    const narrow = required.filter(({ place }) => place !== PLACE.group);
    const isTelling =
      narrow.some((term) => isKind(term) || COLOUR.test(term.text)) ||
      phrase.some(({ role, place }) => role === 'hint' && place > PLACE.purpose);
    return isTelling && !narrow.some(({ after }) => PURPOSE.test(after))
      ? attempt(narrow)
      : undefined;
  }
  // «Свечи для торта».
  const beside = required.filter(
    ({ after, place }) => PURPOSE.test(after) || place === PLACE.described,
  );
  return (
    attempt(required) ??
    attempt(required.map((term) => widened(catalogue, term))) ??
    (except(beside).some(isKind) ? attempt(except(beside), beside) : undefined) ??
    withoutGroup() ?? { items: [], terms: required, dropped: [] }
  );
}

/** Whether these words ask for the item itself: «орхидея» does not ask for «Грунт для орхидей». */
function askingFor(terms: readonly Term[]): (item: Item) => boolean {
  const noun = terms.find(({ text, after, isAction }) => !isAdjective(text) && !after && !isAction);
  if (terms.every(({ isAction }) => isAction)) return () => false;
  const isSupport = (term: Term): boolean =>
    isKind(term) || !!term.isAction || term.words.some(isLatin);
  if (noun?.isDerived && !terms.some(isSupport)) return () => false;
  const served = terms.filter(({ after }) => /^(?:для|под)$/.test(after));

  return ({ at }) => {
    if (served.some(({ places }) => places[at] === PLACE.head) && !noun) return false;
    if (!noun || noun.places[at]! >= PLACE.part) return true;
    // A noun from the description says what is in the thing, unless other words make a name of it.
    const isDescribed = noun.places[at] === PLACE.described;
    return terms.some((term) => term !== noun && (isDescribed || term.places[at]! >= PLACE.named));
  };
}

/** «Розы» are roses before they are a bouquet of them, and a name outranks a description. */
export function mostDirect({ items, terms }: Named): readonly Item[] {
  let left: readonly Item[] = items.filter(askingFor(terms));
  terms.forEach(({ places, after, text }, index) => {
    const isFirstNoun = !after && !isAdjective(text) && !terms.slice(0, index).some(isKind);
    const floors =
      isFirstNoun && !isLatin(text) ? [PLACE.purpose, PLACE.named, PLACE.group] : [PLACE.purpose];
    for (const floor of floors) left = preferring(left, ({ at }) => places[at]! >= floor);
  });
  return left;
}

/** «iPhone 12» is not «iPhone 12 Pro», nor «красный тюльпан» a «махровый» one, where there are both. */
export function plainest(items: readonly Item[], said: readonly string[]): readonly Item[] {
  if (items.length > MAX_SUBJECT_IDS) return items;
  const wordsOf = ({ line }: Item): string[] => line.split(' ');
  const spelledOut = items.filter((item) =>
    wordsOf(item).every((word) => said.includes(word) || PREPOSITION.test(word)),
  );
  if (spelledOut.length > 0) return spelledOut;

  const lines = items.map(wordsOf);
  const extendsModel = (words: string[], plain: string[]): boolean =>
    plain.length < words.length &&
    plain.some(isLatin) &&
    plain.every((word) => words.includes(word)) &&
    words.every((word) => plain.includes(word) || isLatin(word));
  return preferring(items, (item) => !lines.some((plain) => extendsModel(wordsOf(item), plain)));
}

/** A maker's or a model's name: in Latin letters, or with a capital inside the product's name. */
const isProperIn = ({ words }: Term, { product }: Item): boolean =>
  words.some(
    (word) =>
      word.length > 2 &&
      (isLatin(word) ||
        product.name.indexOf(word[0]!.toUpperCase() + word.slice(1)) > 0 ||
        product.name.includes(word.toUpperCase())),
  );

/**
 * Whether a maker's name and something more leave one product, so that a noun which the
 * catalogue lacks is likely the customer's word for it: «дворник бош 650». A name that several
 * kinds of goods share, as «iPhone 12», pins nothing down.
 */
export function isPinnedDown(named: Named, items: readonly Item[], saidCount: number): boolean {
  const [first, another] = items;
  if (!first || another || saidCount - named.terms.filter(isKind).length < 2) return false;
  return (
    named.terms.some((term) => !term.after && !isKind(term) && isProperIn(term, first)) &&
    named.items.every(({ head }) => head === first.head)
  );
}

const standsBetween = ({ role, text }: Term): boolean =>
  role === 'figure' ||
  role === 'hint' ||
  (role === 'filler' && (TRAIT.test(text) || (PREPOSITION.test(text) && text !== 'у')));

/**
 * Whether an unknown word makes the goods other than the catalogue's, as in «плюшевый заяц» and
 * «роза в колбе», or only says who asks and why, as in «розы в офис».
 */
export function distinguishes(
  term: Term,
  phrase: Phrase,
  items: readonly Item[],
  isOrder: boolean,
): boolean {
  const { text, after } = term;
  if (isLatin(text) || COLOUR.test(text)) return true;
  if (PURPOSE.test(after) && phrase.some((other) => other.role === 'goods' && !other.after)) {
    return term.place === PLACE.purpose || items.some(({ isSpecific }) => isSpecific);
  }
  const isDestination = /^во?$/.test(after) && !/(?:[еи]|[аяы]х|[ое][йм])$/.test(text);
  if (isDestination || /^(?:за|у|до)$/.test(after)) return false;
  const hasKind = phrase.some((other) => isKind(other) && !other.after);
  if (!hasKind && !isOrder) return true;

  const at = phrase.indexOf(term);
  const before = phrase.slice(0, at).findLast((other) => !standsBetween(other));
  const next = phrase.slice(at + 1).find((other) => !standsBetween(other));
  if (before?.role === 'goods')
    return !phrase[at - 1]!.figure || (!isOrder && (isAdjective(text) || after !== ''));
  if (next?.role !== 'goods') return false;
  // «Наташа белые пионы есть?» A noun governs no count, and no adjective in the nominative.
  const opensAnew =
    phrase[at + 1]!.figure || (isAdjective(next.text) && /(?:[ыи][ей]|ая|ое|ую)$/.test(next.text));
  return isAdjective(text) || !hasKind || !opensAnew;
}
