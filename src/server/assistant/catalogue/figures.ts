// Tells what a figure in a message is: a size or a model, a quantity, or a budget.
import { isQuantity } from '../../../contract/order-rules';
import { PLACE, type Catalogue, type Item } from './catalogue';
import type { Budget } from './choose';
import { BOUNDS, CONTAINER, isAdjective } from './grammar';
import { goodsIn, withAll } from './phrases';
import { itemsOf, ofSameKind, type GoodsSubject } from './subject';
import { has, type Term } from './terms';
import { keyOf, tokensOf, type Figure } from './tokens';
import { isLatin } from './vocabulary';

const SMALLEST_BUDGET = 50;
/** «За 3000» is taken to mean within this share of it. */
const ABOUT = 0.2;
const isYear = ({ value }: Figure): boolean => value > 1980 && value < 2050 && value !== 2000;
const TIME = /^(?:min|day|am|pm|[а-я]{3,})$/;

/** «Турка на 500» is a size where there is such a one, of the goods named or else of those `shown`. */
function isOwnSize(
  catalogue: Catalogue,
  terms: readonly Term[],
  shown: readonly Item[],
  figure: Figure,
): boolean {
  const goods = goodsIn(terms);
  const places = catalogue.placesOf([keyOf(figure)]);
  const sized = catalogue.items.filter(({ at }) => places[at]! > PLACE.described);
  return (goods.length > 0 ? withAll(sized, goods) : ofSameKind(sized, shown)).length > 0;
}

/** Takes the sums of money out of the terms. */
export function readBudget(
  catalogue: Catalogue,
  terms: readonly Term[],
  subject: GoodsSubject | null,
): { budget: Budget | null; rest: Term[] } {
  let budget: Budget | null = null;
  const taken = new Set<Term>();
  terms.forEach((term, at) => {
    const { figure } = term;
    if (!figure || figure.isCode || (figure.unit ?? 'RUB') !== 'RUB') return;
    const before = terms
      .slice(Math.max(0, at - 3), at)
      .filter(({ text }) => !/^(?:рубл|руб$)/.test(text));
    const said = before.map(({ text }) => text).join(' ');
    const bound = BOUNDS.find(([, words]) => words.test(said))?.[0];
    const upper =
      terms[at + 1]?.figure ?? (terms[at + 1]?.text === 'до' ? terms[at + 2]?.figure : undefined);
    // «От 3 до 5 тысяч», «тысяч до пяти».
    const isInThousands =
      figure.value < SMALLEST_BUDGET &&
      ((upper?.unit === 'RUB' && upper.value >= 1000) || /тысяч|тыщ/.test(said));
    const sum = figure.amount * (isInThousands ? 1000 : 1);
    const isMoney = figure.unit === 'RUB' || isInThousands;
    const counts = terms[at + 1]?.role === 'goods' && sum < 1000;
    if (/^(?:тысяч|тыщ)$/.test(term.text) && terms[at + 2]?.figure) return void taken.add(term);
    // «По 170 рублей» is a price that the customer names, and a person's to discuss.
    if (
      term.after === 'по' ||
      (!isMoney && (!bound || counts || sum < (bound === 'about' ? 10 : 1) * SMALLEST_BUDGET))
    )
      return;
    if (
      !isMoney &&
      term.after === 'на' &&
      isOwnSize(catalogue, terms, itemsOf(catalogue, subject), figure)
    )
      return;

    const { least, most } = budget ?? { least: 0, most: Infinity };
    if (bound === 'least' || upper?.unit === 'RUB') budget = { least: sum, most };
    else if (bound === 'about' && !budget)
      budget = { least: sum * (1 - ABOUT), most: sum * (1 + ABOUT) };
    else budget = { least, most: sum };
    taken.add(term);
    if (before.at(-1)?.degree) taken.add(before.at(-1)!);
  });
  return { budget, rest: terms.filter((term) => !taken.has(term)) };
}

/** Those sold by the figure's measure, and how many of it that is: «полкило» by 100 г is 5. */
function quantityOf(
  items: readonly Item[],
  figure: Figure,
): { items: Item[]; quantity: number } | null {
  for (const unit of new Set(items.map(({ product }) => product.unit ?? ''))) {
    const sold = tokensOf(/^\d/.test(unit) ? unit : `1 ${unit.replace(/^пог\.? ?/, '')}`)[0]
      ?.figure;
    if (sold?.unit !== figure.unit) continue;
    const quantity = Number((figure.amount / sold.amount).toFixed(3));
    return { items: items.filter(({ product }) => product.unit === unit), quantity };
  }
  return null;
}

/** Whether it could be a size or a model that these lack: 90 among 50 and 70, but not 15. */
const isLikeTheirs = (items: readonly Item[], { value }: Figure): boolean =>
  items.some(({ figures }) =>
    figures.some((own) => value >= own.value * 0.6 && value <= own.value * 1.6),
  );

type Sense =
  | { is: 'size'; items: Item[]; key: string }
  | { is: 'quantity'; quantity: number; items?: Item[] }
  | { is: 'missing' | 'stray'; items?: Item[] };

export interface Setting {
  /** The terms of the phrase that the figure is in. */
  phrase: readonly Term[];
  /** What its words have left. */
  items: readonly Item[];
  /** Whether a figure on its own can `only` be a quantity, or is `rather` one if no size fits. */
  expects: 'only' | 'rather' | null;
  hasQuantity: boolean;
}

export function readFigure(catalogue: Catalogue, term: Term, setting: Setting): Sense {
  const { phrase, items, expects, hasQuantity } = setting;
  const figure = term.figure!;
  const { unit, value } = figure;
  const at = phrase.indexOf(term);
  const [before, next] = [phrase[at - 1], phrase[at + 1]];

  const key = keyOf(figure);
  const places = catalogue.placesOf([key]);
  const named = items.filter((item) => places[item.at]! > PLACE.described);
  const fitting = named.length > 0 ? named : items.filter((item) => places[item.at]! > 0);
  // A bare «60» is remembered as the 60 см that it turned out to be.
  const own = unit ? undefined : named[0]?.figures.find((other) => other.value === value);
  const size: Sense | undefined =
    fitting.length > 0 ? { is: 'size', items: fitting, key: own ? keyOf(own) : key } : undefined;
  const namedSize = named.length > 0 ? size : undefined;
  const counted = (quantity: number): Sense =>
    isQuantity(quantity) && !hasQuantity ? { is: 'quantity', quantity } : { is: 'stray' };

  if (unit === 'RUB' || unit === '%') return size ?? { is: unit === '%' ? 'missing' : 'stray' };
  if (unit === 'шт') return (expects !== 'only' && value > 1 && namedSize) || counted(value);
  if (unit) {
    const amount = namedSize ? null : quantityOf(items, figure);
    if (amount) return { ...counted(amount.quantity), items: amount.items };
    const isTheirs = items.some(({ figures }) => figures.some((own) => own.unit === unit));
    return size ?? { is: (TIME.test(unit) || unit === 'month') && !isTheirs ? 'stray' : 'missing' };
  }

  const isCalledSize =
    !figure.isSpelled &&
    [before, next].some((other) => /^(?:размер|рост|номер|модел|р$)/.test(other?.text ?? ''));
  if (isYear(figure)) return size ?? { is: 'stray' };
  if (figure.isCode || isCalledSize) return size ?? { is: 'missing' };
  const isContainer =
    next && next.role !== 'goods' && (CONTAINER.test(next.text) || catalogue.isUnit(next.text));
  // «6 кусочков» may be the product's own name.
  if (isContainer) return (named.some((item) => has(next, item)) && namedSize) || counted(value);
  if (term.after && term.after !== 'за') {
    const isCounting = term.after === 'по' || (term.after === 'на' && next?.role === 'goods');
    if (isCounting && figure.isSpelled && (!namedSize || value < 5)) return counted(value);
    return size ?? { is: term.after !== 'по' && isLikeTheirs(items, figure) ? 'missing' : 'stray' };
  }

  const goods = phrase.filter(({ role }) => role === 'goods');
  if (expects === 'only' || (expects === 'rather' && !namedSize)) return counted(value);
  if (goods.length > 0 && phrase.indexOf(goods[0]!) > at) {
    // «12 айфон» is a model. «12 айфонов» and «60 роз» are counted.
    const isBare = named.some(({ figures }) =>
      figures.some((own) => own.value === value && !own.unit),
    );
    const isModel =
      isBare &&
      value > 4 &&
      !/(?:ов|ев|ей|ых|их)$/.test(goods[0]!.text) &&
      (hasQuantity ||
        goods[0]!.words.some(isLatin) ||
        (goods[0]!.place < PLACE.group && !isAdjective(goods[0]!.text)));
    return isModel || hasQuantity ? (size ?? { is: 'stray' }) : counted(value);
  }
  if (namedSize && !(figure.isSpelled && value < 5)) return namedSize;
  const isAfterModel =
    before?.role === 'goods' && before.words.some(isLatin) && before.text.length > 2;
  const isSize = !figure.isSpelled && (isLikeTheirs(items, figure) || (isAfterModel && value > 4));
  if (size && value > 20) return size;
  return isSize ? { is: 'missing' } : counted(value);
}
