// Reads all the goods that a message speaks of, each with its quantity.
import { isQuantity } from '../../../contract/order-rules';
import type { Synonym } from '../../../contract/shop-settings';
import { PLACE, type Catalogue, type Product } from './catalogue';
import { within } from './choose';
import { readBudget } from './figures';
import { CONTAINER, isAdjective, isIdle } from './grammar';
import { mentionIn, type Context, type Mention } from './mentions';
import { subjectOf, type GoodsSubject } from './subject';
import { goodsIn, phrasesOf, type Phrase } from './phrases';
import { isKind, termsOf, type Term } from './terms';

export interface GoodsLine {
  /** Several if the words fit several. None for a quantity of nothing in particular. */
  products: Product[];
  quantity: number | null;
  subject: GoodsSubject;
  /** Whether it names its goods, rather than leaning on the subject as «белые» does. */
  isNew: boolean;
}

/** No order is told at greater length. */
const LONGEST_ORDER = 1_500;

/** «А пакет есть?» does not ask about the subject, as «а какие размеры есть?» does. */
const isOtherThing = ({ text, after }: Term): boolean =>
  !isIdle(text) && !(after === 'за' && CONTAINER.test(text));

/** A word that only a description has, away from any goods, is the customer's own. */
const speaksOfGoods = (phrase: Phrase): boolean =>
  phrase.some(
    ({ role, place, degree }) =>
      role === 'figure' ||
      degree ||
      (role === 'goods' && place > PLACE.described) ||
      (role === 'hint' && place >= PLACE.group),
  );

/** Beside a phrase that names goods, «для дачи» or a stray figure asks for no more of them. */
function isAside(phrase: Phrase): boolean {
  const goods = goodsIn(phrase);
  if (goods.length === 0) return !/^(?:и|или)$/.test(phrase[0]?.text ?? '');
  return goods.every(({ place, after }) => place < PLACE.named && after);
}

/**
 * `others` are the phrases that are about no goods. With `leansOnSubject`, a message that names
 * nothing is about the subject: «и почём они?».
 */
export function mentionsIn(
  catalogue: Catalogue,
  terms: readonly Term[],
  context: Context,
  leansOnSubject: boolean,
): { mentions: Mention[]; others: Phrase[] } {
  const phrases = phrasesOf(catalogue, terms, context.isOrder);
  const hasKinds = phrases.some((phrase) => phrase.some(isKind));
  const isAlone = !hasKinds && phrases.filter((phrase) => goodsIn(phrase).length > 0).length === 1;
  const mentions: Mention[] = [];
  const others: Phrase[] = [];
  for (const [at, phrase] of phrases.entries()) {
    const goods = goodsIn(phrase);
    const isOnGoods = hasKinds
      ? speaksOfGoods(phrase) && !isAside(phrase)
      : speaksOfGoods(phrase) || (isAlone && goods.length > 0);
    // In «5 белых и 3 красных розы» the noun comes last.
    const lacksNoun =
      goods.length > 0 && goods.every((term) => isAdjective(term.text) && !isKind(term));
    const noun = lacksNoun && mentions.length === 0 ? phrases[at + 1]?.find(isKind) : undefined;
    const subject = mentions.at(-1)?.subject ?? context.subject;
    const mention = isOnGoods
      ? mentionIn(catalogue, noun ? [...phrase, noun] : phrase, { ...context, subject })
      : null;
    if (mention) mentions.push(mention);
    else others.push(phrase);
  }
  const isBare = mentions.length === 0 && leansOnSubject && !terms.some(isOtherThing);
  const same = isBare ? mentionIn(catalogue, terms, context) : null;
  return { mentions: same ? [same] : mentions, others };
}

/** A noun that is asked for, unlike one that opens the message or follows a preposition. */
function thingIn(phrase: Phrase): string[] {
  const at = phrase.findIndex(({ role, text }) => role === 'unknown' && !isAdjective(text));
  return at > 0 && !phrase.slice(0, at + 1).some(({ after }) => after) ? [phrase[at]!.text] : [];
}

export interface Goods {
  lines: GoodsLine[];
  /** The words for things that the catalogue lacks. */
  unknown: string[];
  /** Set if such a thing is plainly among what is wanted. */
  lacking: { near: Product[] } | null;
}

/** The goods of an order. */
export function readGoods(
  catalogue: Catalogue,
  text: string,
  subject: GoodsSubject | null,
  synonyms: readonly Synonym[],
): Goods {
  const { budget, rest } = readBudget(
    catalogue,
    termsOf(catalogue, text.slice(0, LONGEST_ORDER), synonyms),
    subject,
  );
  const { mentions, others } = mentionsIn(
    catalogue,
    rest,
    { subject, isOrder: true, hasBudget: false },
    false,
  );
  const lines = mentions.flatMap(({ items, quantity, subject, isNew, loose }): GoodsLine[] => {
    // «На 12» tells nothing of the goods in hand.
    if (items.length === 0 || (!isNew && quantity === null && loose.some(({ figure }) => figure)))
      return [];
    const affordable = budget && (quantity ?? 1) === 1 ? within(items, budget) : [];
    const products = (affordable.length > 0 ? affordable : items).map(({ product }) => product);
    return [{ products, quantity, subject: { ...subject, ...subjectOf(products) }, isNew }];
  });

  const things = [...others.flat(), ...mentions.flatMap(({ loose }) => loose)].filter(
    ({ role, text }) => role === 'unknown' && !isAdjective(text),
  );
  const unknown = [
    ...new Set([...mentions.flatMap(({ missing }) => missing), ...things.map((term) => term.text)]),
  ];
  const count = rest.find(
    ({ figure, after }) =>
      figure && !figure.isCode && (figure.unit ?? 'шт') === 'шт' && (!after || after === 'по'),
  )?.figure;
  if (mentions.length === 0 && unknown.length === 0 && count && isQuantity(count.value)) {
    lines.push({ products: [], quantity: count.value, subject: subjectOf([]), isNew: false });
  }
  const failed = mentions.filter(({ items, isNew }) => isNew && items.length === 0);
  const listed = others.filter(([first]) => mentions.length === 0 || first?.text === 'и');
  const words = [...failed.flatMap(({ missing }) => missing), ...listed.flatMap(thingIn)];
  const near = failed.flatMap((mention) => mention.near.map(({ product }) => product));
  return { lines, unknown, lacking: words.length > 0 ? { near } : null };
}
