// Finds the products that one phrase speaks of, by itself or as a follow-up on a subject.
import type { Catalogue, Item } from './catalogue';
import { beyond, towards, utmost } from './choose';
import type { Setting } from './figures';
import { OTHERS, UTMOST, type Degree } from './grammar';
import { namedBy, plainest } from './naming';
import type { Phrase } from './phrases';
import { readPhrase, type Reading } from './reading';
import * as subjects from './subject';
import type { Asked, GoodsSubject } from './subject';

export interface Mention extends Omit<Reading, 'said'> {
  subject: GoodsSubject;
  /** What its other words fit, if some are `missing`. */
  near: readonly Item[];
  /** What «подлиннее» asked for, if there is none. */
  limit?: Degree;
}

export interface Context {
  subject: GoodsSubject | null;
  isOrder: boolean;
  /** With a new budget, a follow-up looks past the products that were shown. */
  hasBudget: boolean;
}

/** «Подешевле» compares with what was shown only if that was this few. */
const FEW = 3;

/** Of one product in an order, «50» is how many, and «а 50?» may be a size. */
function expectation(
  phrase: Phrase,
  shown: number,
  { subject, isOrder }: Context,
): Setting['expects'] {
  if (isOrder) return shown === 1 && phrase[0]?.text !== 'а' ? 'only' : null;
  return subject?.quantity ? 'rather' : null;
}

/** «Розы дорогие?» asks the price, and «большая коробка» may be a name. Neither is a degree. */
function degreeIn(phrase: Phrase, { said }: Reading): (Degree & { isUtmost: boolean }) | undefined {
  const term = phrase.find((one) => one.degree && !said.has(one) && one.after !== 'для');
  const isUtmost = phrase.some(({ text }) => UTMOST.test(text));
  return term && (isUtmost || !term.text.startsWith('дорог'))
    ? { ...term.degree!, isUtmost }
    : undefined;
}

/**
 * Whether a follow-up has let go of too much. «А на XR?» after a screen is not about that phone's
 * battery, and «а красный?» after a case for one phone is not about a case for another.
 */
function strays(
  said: readonly Asked[],
  earlier: readonly Asked[],
  kept: readonly Asked[],
): boolean {
  const lost = earlier.filter((words) => !kept.includes(words));
  if (!said.some(subjects.isModel)) return lost.some(subjects.isModelNumber);
  return (
    said.every(subjects.isModel) && lost.includes(earlier[0]!) && !subjects.isModel(earlier[0]!)
  );
}

/** Null if the phrase neither names goods nor has a subject to lean on. */
export function mentionIn(catalogue: Catalogue, phrase: Phrase, context: Context): Mention | null {
  const { subject, isOrder, hasBudget } = context;
  const shown = subjects.itemsOf(catalogue, subject);
  const named = namedBy(catalogue, phrase);
  if (named.terms.length === 0 && shown.length === 0) return null;
  const reading = readPhrase(
    catalogue,
    phrase,
    named,
    shown,
    expectation(phrase, shown.length, context),
    isOrder,
  );
  const { said, isNew, missing, loose, isGuess } = reading;
  const degree = degreeIn(phrase, reading);
  const says = (words: RegExp): boolean => phrase.some(({ text }) => words.test(text));

  let { items } = reading;
  let earlier = subjects.askedOf(subject, shown);
  let limit: Degree | undefined;
  const addsNothing = !isNew && said.size === 0;
  const isStep = addsNothing && degree?.isComparative && !degree.isUtmost && shown.length <= FEW;
  if (isStep) {
    const isWholeKind = degree.by === 'price' && items.length === shown.length;
    const others = isWholeKind
      ? subjects.akin(
          catalogue.items.filter((item) => !shown.includes(item)),
          shown,
        )
      : items;
    items = beyond(others, shown, degree);
    if (items.length === 0) [items, limit] = [shown, degree];
  } else if (isNew) {
    // «А чехол?» after «айфон 12» keeps the model.
    const goesOn =
      phrase[0]?.text === 'а' && !isOrder && ![...said.values()].some(subjects.isModel);
    earlier =
      goesOn && subjects.ofSameKind(items, shown).length === 0
        ? earlier.filter(subjects.isModel)
        : [];
  } else if (addsNothing && !isOrder && says(OTHERS)) {
    const lines = new Set(shown.map(({ line }) => line));
    if (says(/^размер/)) items = items.filter(({ line }) => lines.has(line));
    earlier = earlier.filter((words) => subjects.isModel(words) && !says(/^размер/));
  } else if (degree || hasBudget) earlier = earlier.filter((words) => !subjects.isSize(words));
  else if (addsNothing && shown.length < subjects.MAX_SUBJECT_IDS) items = shown;

  const { items: narrowed, kept } = subjects.keeping(catalogue, items, earlier);
  items = narrowed;
  const isListed = phrase[0]?.text === 'и';
  if (!isNew && !isListed && degree?.by !== 'size' && strays([...said.values()], earlier, kept))
    items = [];

  const asked = [
    ...kept,
    ...phrase.flatMap((term) => (said.get(term)?.length ? [said.get(term)!] : [])),
  ];
  if (asked.length > 1 && !says(OTHERS)) items = plainest(items, asked.flat());
  if (degree && items.length > 0 && !limit) {
    if (isStep) items = items.slice(0, degree.by === 'size' && isOrder ? 1 : FEW);
    else
      items =
        degree.isUtmost || degree.by === 'size' ? utmost(items, degree) : towards(items, degree);
  }

  const near = missing.length > 0 && isNew ? items.filter(({ product }) => product.inStock) : [];
  if (missing.length > 0) items = [];
  const quantity = reading.quantity ?? (isNew || isOrder ? null : (subject?.quantity ?? null));
  const next = subjects.subjectOf(
    items.map(({ product }) => product),
    asked,
  );
  if (quantity !== null && !isOrder) next.quantity = quantity;
  return {
    items,
    quantity,
    subject: items.length > 0 ? next : (subject ?? next),
    isNew,
    missing,
    loose,
    isGuess,
    near,
    limit,
  };
}
