// Answers a question about goods from the catalogue: price, stock, choice and sums.
import type { Synonym } from '../../../contract/shop-settings';
import type { Catalogue, Item, Product } from './catalogue';
import { absenceOf, describe, EXPLANATION, listed, SAID, totalOf } from './catalogue.text';
import { substitutesFor, towards, utmost, within, type Budget } from './choose';
import { asksForMore, changesQuestion, cuesIn, isUnexplained } from './cues';
import { readBudget } from './figures';
import { mentionsIn } from './goods';
import * as grammar from './grammar';
import type { Mention } from './mentions';
import type { Phrase } from './phrases';
import { subjectOf, type GoodsSubject } from './subject';
import { isKind, termsOf, type Term } from './terms';

export { describe, subjectOf, substitutesFor, type GoodsSubject };

export interface CatalogueAnswer {
  kind: 'found' | 'absent';
  /** Whether the catalogue accounts for the whole message. */
  isWhole: boolean;
  text: string;
  /** Set when the text gives a sum for so many of what is in stock. */
  quantity: number | null;
  /** Those that the text presents as asked for. Substitutes are not among them. */
  products: Product[];
  subject: GoodsSubject;
  explanation: string;
}

/** A longer message is a story, and a person's to read. */
const LONGEST_QUESTION = 400;
const MAX_MENTIONS = 4;

const productsOf = (items: readonly Item[]): Product[] => items.map(({ product }) => product);

export function answerWith(
  catalogue: Catalogue,
  products: readonly Product[],
  quantity: number | null,
): CatalogueAnswer {
  const named = listed(products);
  const [first] = named;
  if (!first) return absent([], true, null);
  const isCountable =
    first.inStock &&
    (Number.isInteger(quantity) || named.every(({ unit }) => !/^шт/i.test(unit ?? 'шт')));
  const counted = isCountable ? quantity : null;
  const substitutes = first.inStock ? [] : substitutesFor(catalogue, first);
  const offer = substitutes.length > 0 ? `\n${SAID.substitutes}\n${describe(substitutes)}` : '';
  return {
    kind: 'found',
    isWhole: true,
    text: describe(products, counted) + offer,
    quantity: counted,
    products: named,
    subject: subjectOf(products),
    explanation: EXPLANATION[counted === null ? 'found' : 'counted'],
  };
}

const absent = (
  words: readonly string[],
  isWhole: boolean,
  subject: GoodsSubject | null,
  near: readonly Item[] = [],
): CatalogueAnswer => ({
  kind: 'absent',
  isWhole,
  text: absenceOf(productsOf(near)),
  quantity: null,
  products: [],
  subject: subject ?? subjectOf([]),
  explanation: EXPLANATION.absent(words),
});

const opened = (opening: string, answer: CatalogueAnswer): CatalogueAnswer => ({
  ...answer,
  text: opening + (answer.text.includes('\n') ? '\n' : ' ') + answer.text,
});

/** With a quantity, the budget is for all of them. */
function answerMention(
  catalogue: Catalogue,
  mention: Pick<Mention, 'items' | 'quantity'> & Partial<Mention>,
  budget: Budget | null,
): CatalogueAnswer {
  const { quantity } = mention;
  const each = budget && {
    least: budget.least / (quantity ?? 1),
    most: budget.most / (quantity ?? 1),
  };
  const fitting = each ? within(mention.items, each) : mention.items;
  const isTooLow = mention.items.some(
    ({ product }) => (product.price ?? 0) > (each?.most ?? Infinity),
  );
  const items =
    fitting.length > 0
      ? fitting
      : utmost(mention.items, { by: 'price', sign: isTooLow ? -1 : 1, isComparative: false });
  const plain = answerWith(catalogue, productsOf(items), quantity);
  const answer = { ...plain, subject: { ...mention.subject, ...plain.subject } };
  if (fitting.length === 0 && answer.products[0]!.inStock) return opened(SAID.overBudget, answer);
  if (mention.isGuess) return opened(SAID.guess, answer);
  return mention.limit ? opened(SAID.atLimit(mention.limit), answer) : answer;
}

function together(answers: CatalogueAnswer[]): CatalogueAnswer {
  if (answers.length === 1) return answers[0]!;
  const products = [...new Set(answers.flatMap((answer) => answer.products))];
  const priced = answers.flatMap(({ products: [only, other], quantity }) =>
    only?.price != null && !only.priceFrom && !other && quantity !== null
      ? { price: only.price, quantity }
      : [],
  );
  const texts = [...new Set(answers.map(({ text }) => text))];
  if (priced.length === texts.length && texts.length === answers.length)
    texts.push(totalOf(priced));
  return {
    ...answers[0]!,
    text: texts.join('\n'),
    quantity: null,
    products,
    subject: subjectOf(products),
  };
}

/** «Что-нибудь до 3000», «что у вас самое дешёвое?» */
function fromEverything(
  catalogue: Catalogue,
  terms: readonly Term[],
  budget: Budget | null,
): CatalogueAnswer | null {
  const degree = terms.find((term) => term.degree?.by === 'price')?.degree;
  if (!budget && !degree) return null;
  if (!budget) return answerWith(catalogue, productsOf(towards(catalogue.items, degree!)), null);
  const fitting = within(catalogue.items, budget);
  // The trifles at the bottom of a price list are not what a budget is named for.
  const near = within(fitting, {
    ...budget,
    least: Number.isFinite(budget.most) ? budget.most / 2 : 0,
  });
  return answerMention(
    catalogue,
    { items: near.length > 0 ? near : catalogue.items, quantity: null },
    budget,
  );
}

/** A message that names no goods. */
function answerUnnamed(
  catalogue: Catalogue,
  terms: Phrase,
  budget: Budget | null,
  subject: GoodsSubject | null,
): CatalogueAnswer | null {
  const asks = cuesIn(terms);
  const things = terms
    .filter(({ role, after }) => role === 'unknown' && !(budget && grammar.PURPOSE.test(after)))
    .map(({ text }) => text);
  if (things.length === 0) {
    const isPlain =
      !terms.some(({ role }) => role === 'aside' || role === 'goods') || (budget && asks.choice);
    return isPlain ? fromEverything(catalogue, terms, budget) : null;
  }
  const isOnGoods =
    asks.goods || (subject !== null && things.every((thing) => grammar.COLOUR.test(thing)));
  return isOnGoods || asks.price || asks.stock ? absent(things, isOnGoods, subject) : null;
}

function answerAll(
  catalogue: Catalogue,
  mentions: Mention[],
  budget: Budget | null,
  asksSum: boolean,
): CatalogueAnswer {
  // «Корм и миска, сколько вместе?» counts one of each.
  const isSum =
    mentions.length > 1 && (asksSum || mentions.some(({ quantity }) => quantity !== null));
  const affordable = mentions.filter(({ items }) => !budget || within(items, budget).length > 0);
  const answers = (affordable.length > 0 ? affordable : mentions)
    .slice(0, MAX_MENTIONS)
    .map((mention) => {
      const quantity = mention.quantity ?? (isSum && mention.items.length === 1 ? 1 : null);
      return answerMention(catalogue, { ...mention, quantity }, budget);
    });
  return together(answers);
}

export const namesGoods = (
  catalogue: Catalogue,
  text: string,
  synonyms: readonly Synonym[],
): boolean => termsOf(catalogue, text.slice(0, LONGEST_QUESTION), synonyms).some(isKind);

/** Null if the message is not about goods. */
export function askCatalogue(
  catalogue: Catalogue,
  text: string,
  subject: GoodsSubject | null,
  synonyms: readonly Synonym[],
): CatalogueAnswer | null {
  if (catalogue.items.length === 0 || text.length > LONGEST_QUESTION) return null;
  const { budget, rest: terms } = readBudget(
    catalogue,
    termsOf(catalogue, text, synonyms),
    subject,
  );
  const asks = cuesIn(terms);
  const hasBudget = budget !== null;
  const isOffer = hasBudget && budget.least > 0 && Number.isFinite(budget.most) && asks.bargain;
  const isOnUse = asks.how && !asks.price && !hasBudget;
  if (isOffer || isOnUse || terms.some(({ role }) => role === 'topic')) return null;

  const isShopping = asks.price || asks.stock || asks.choice || hasBudget;
  const leansOnSubject =
    asks.price ||
    asks.stock ||
    asks.howMuch ||
    hasBudget ||
    terms.some((term) => grammar.OTHERS.test(term.text));
  const context = { subject, isOrder: false, hasBudget };
  const { mentions, others } = mentionsIn(catalogue, terms, context, leansOnSubject);
  if (mentions.length === 0) return answerUnnamed(catalogue, terms, budget, subject);
  const lacking = mentions.find(({ items }) => items.length === 0);
  if (lacking)
    return absent(
      lacking.missing,
      lacking.isNew ? isShopping : !terms.some(isUnexplained),
      subject,
      lacking.near,
    );

  const loose = mentions.flatMap((mention) => mention.loose);
  const isExplained = loose.length === 0 && !others.flat().some(isUnexplained);
  const isPlainlyAsked =
    isShopping &&
    mentions.some(({ isNew }) => isNew) &&
    !loose.some(changesQuestion) &&
    !others.some(asksForMore);
  const isWhole = (isExplained || isPlainlyAsked) && mentions.length <= MAX_MENTIONS;
  const answer = { ...answerAll(catalogue, mentions, budget, asks.sum), isWhole };

  const isYesOrNo = asks.stock && !asks.price && !asks.choice && !hasBudget;
  const isThere =
    answer.products.every(({ inStock }) => inStock) &&
    !mentions.some(({ limit, isGuess }) => limit ?? isGuess);
  return isYesOrNo && isThere && !answer.text.startsWith('Есть')
    ? opened(SAID.yes, answer)
    : answer;
}
