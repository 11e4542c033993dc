// What a message means for an order: one that is being gathered, or one that it may open.
import { isDeepStrictEqual } from 'node:util';
import type { HandoffReason } from '../../../contract/handoff';
import type { Asks } from '../../../contract/message';
import type { OrderMethod } from '../../../contract/order';
import { METHOD_NAMES } from '../../../contract/order-words';
import { TRIAGE_EXPLANATION } from '../builtin/builtin.text';
import { asks } from '../builtin/reports';
import { triage } from '../builtin/triage';
import type { Product } from '../catalogue/catalogue';
import { absenceOf } from '../catalogue/catalogue.text';
import type { GoodsLine } from '../catalogue/goods';
import { EXPLANATION, REMARK } from './dialogue.text';
import { hasAskedTwice } from './dialogue.machine';
import type { Amendment, DialogueEvent, Finding, Heard, Situation } from './dialogue.types';
import type { Draft, Subject } from './memory';
import { blankDraft, review, withDetails } from './draft';
import { withGoods } from './lines';
import { bargains, lookUp } from './look-up';
import { asksOf, isDetail, lineInHand, needOf, questionKeyOf } from './needs';
import { isCancel, isNo, isYes, onlyOffersOrder, speaksOfOrdering, wants } from './short-replies';
import { takesOrders } from './step';
import { hasQuestionWord, isBuying, readTold, splitMessage, type Told } from './told';

/** No order is told at greater length. */
const LONGEST_ORDER = 1_500;
/** With this many nouns that the catalogue lacks, it is no order from the price list. */
const MANY_UNKNOWN = 3;
/** Of a weight, a volume or a length, one is no likelier than any other amount. */
const MEASURE = /^(?:к?гр?|м?л|м[2²]?)\.?$/i;

export const plain = (event: DialogueEvent, explanation: string): Heard => ({
  event,
  candidates: [],
  explanation,
});
export const forPerson = (reason: HandoffReason): Heard =>
  plain({ type: 'customer.neededPerson', reason }, TRIAGE_EXPLANATION[reason]);
export const ordered = (amendment: Amendment): Heard =>
  plain({ type: 'customer.ordered', amendment }, EXPLANATION.ordering);

/** «Беру кофеварку» takes the one that was just spoken of, and not any. */
function amongShown(line: GoodsLine, shown: readonly Product[]): GoodsLine {
  const products = line.products.filter((product) => product.inStock && shown.includes(product));
  return products.length > 0 ? { ...line, products } : line;
}

/** Goods that were asked for are never left out in silence. */
function lackIn({ lacking, wanted }: Told): string[] {
  if (!lacking) return [];
  return [wanted.some(({ isNew }) => isNew) ? REMARK.partlyAbsent : absenceOf(lacking.near)];
}

/** Reads a text against the order, or against nothing if there is none yet. */
export function amendedBy(
  situation: Situation,
  order: Draft | null,
  text: string,
  { asked, isOpening }: { asked: Asks | null; isOpening: boolean } = {
    asked: order && asksOf(needOf(order)),
    isOpening: !order,
  },
): { told: Told; draft: Draft } {
  const { subject } = situation.dialogue.memory;
  const own = order && lineInHand(order)?.subject;
  const isOnOrder = asked === 'quantity' || isDeepStrictEqual(own, subject.goods) || !subject.goods;
  const goods = isOnOrder ? (own ?? subject.goods) : subject.goods;
  const told = readTold(situation, text.slice(0, LONGEST_ORDER), asked, goods);
  const base = order ?? blankDraft(situation.phone);
  // «Беру» takes what was last spoken of.
  const isAboutSubject =
    base.lines.length === 0 && told.wanted.length === 0 && told.unknown.length === 0;
  const products = (goods?.productIds ?? []).flatMap((id) => situation.catalogue.byId(id) ?? []);
  const wanted =
    isAboutSubject && goods && isOpening && products.length > 0
      ? [{ products, quantity: subject.quantity, subject: goods, isNew: false }]
      : told.wanted.map((line) => ({
          ...(order ? line : amongShown(line, products)),
          quantity: line.quantity ?? (line.isNew ? null : subject.quantity),
        }));
  const lines = withGoods(situation.catalogue, base, { ...told, wanted }, isOnOrder);
  return { told, draft: withDetails({ ...base, lines }, told.details) };
}

/** The facts for the order, and the side question if there is one. */
function withAside(
  situation: Situation,
  draft: Draft,
  asked: string,
  remarks: string[] = [],
): Heard {
  const reviewed = review(situation, draft);
  const amendment = { ...reviewed, remarks: [...remarks, ...reviewed.remarks] };
  if (!asked || isBuying(asked)) return ordered(amendment);
  const { goods } = amendment;
  const subject: Subject = { last: goods && 'goods', entries: [], goods, quantity: null };
  const aside = lookUp(situation, asked, subject);
  return { ...aside, event: { ...aside.event, amendment } };
}

/**
 * The customer has told something, though perhaps not what was asked. A detail that they passed
 * over is asked again last, and a thing that they did not count is taken to be one.
 */
function hearNews(
  situation: Situation,
  order: Draft,
  draft: Draft,
  asked: string,
  remarks: string[] = [],
): Heard {
  const need = needOf(order);
  const next = review(situation, draft).order;
  const isUnanswered = questionKeyOf(next) === questionKeyOf(order);
  const isPassedOver = isUnanswered && isDeepStrictEqual(next.lines, order.lines);
  const isWornOut = isUnanswered && hasAskedTwice(situation.dialogue.memory);
  if ((isPassedOver || isWornOut) && isDetail(need)) {
    return withAside(
      situation,
      { ...draft, postponed: [...draft.postponed, need] },
      asked,
      remarks,
    );
  }
  const uncounted = lineInHand(draft);
  if (!isPassedOver || need !== 'quantity' || MEASURE.test(uncounted?.item?.unit ?? '')) {
    return withAside(situation, draft, asked, remarks);
  }
  const lines = draft.lines.map((line) => (line === uncounted ? { ...line, quantity: 1 } : line));
  return withAside(situation, { ...draft, lines }, asked, [REMARK.takenAsOne]);
}

function hearYes(order: Draft, reviewed: Amendment): Heard {
  // The stock, a price or the clock may have moved since the order was read back.
  if (questionKeyOf(reviewed.order) === questionKeyOf(order)) {
    return plain(
      { type: 'customer.agreed' },
      EXPLANATION[needOf(order) === 'confirm' ? 'agreed' : 'ordering'],
    );
  }
  return ordered({
    ...reviewed,
    remarks: reviewed.remarks.length > 0 ? reviewed.remarks : [REMARK.changed],
  });
}

const isAnswer = ({ event }: Heard<Finding>): boolean => event.type === 'question.answered';
const tells = ({ details, wanted, unwanted }: Told): boolean =>
  wanted.length + unwanted.length > 0 || Object.values(details).some(Boolean);

export function hearInOrder(situation: Situation, order: Draft): Heard {
  const { question, dialogue } = situation;
  const { text } = question;
  const need = needOf(order);
  const reviewed = review(situation, order);
  const objected = plain({ type: 'customer.objected' }, EXPLANATION.ordering);
  const cancelled = plain({ type: 'customer.cancelled' }, EXPLANATION.cancelled);
  if (isCancel(text)) return cancelled;
  if (isYes(text)) return hearYes(order, reviewed);
  if (isNo(text) && need === 'confirm') return objected;

  // «2» is the second of the choices, and no new quantity.
  const method = need === 'method' ? Object.keys(METHOD_NAMES)[Number(text) - 1] : undefined;
  if (method)
    return ordered(review(situation, withDetails(order, { method: method as OrderMethod })));

  const { stated, asked } = splitMessage(text);
  const { told, draft } = amendedBy(situation, order, stated);
  const sorted = triage([told.rest, asked].join('\n'), question.guide);
  const reason = sorted.kind === 'handoff' ? sorted.reason : undefined;
  if (reason === 'complaint' || reason === 'person') return forPerson(reason);

  const isNews = (next: Draft): boolean => !isDeepStrictEqual(review(situation, next), reviewed);
  if (isNews(draft)) {
    const isOnGoods = need === 'item' || told.wanted.some(({ isNew }) => isNew);
    return hearNews(situation, order, draft, asked, isOnGoods ? lackIn(told) : []);
  }
  // «Гости отменились, не надо» gives its reason first.
  const lastClause = text.split(/[,.!] /).at(-1)!;
  if (!asked && !tells(told) && isCancel(lastClause)) return cancelled;
  if (reason === 'order' && !tells(told)) return forPerson(reason);
  if (sorted.kind === 'courtesy' && !asked) return ordered(reviewed);

  const isAllQuestion = sorted.kind === 'question' && !tells(told);
  const found = lookUp(
    situation,
    isAllQuestion ? sorted.text : asked || text,
    dialogue.memory.subject,
  );
  // «Завтра к трём?» is an answer, though it is put as a question.
  const asSaid = amendedBy(situation, order, text).draft;
  if (asked && !hasQuestionWord(asked) && !isAnswer(found) && isNews(asSaid)) {
    return hearNews(situation, order, asSaid, '');
  }
  if (asked || text.includes('?') || (isAnswer(found) && !tells(told))) return found;
  // To read the same order back again would pass a correction off as made.
  if (need === 'confirm' && told.manner !== null) return objected;
  const isAbsent = (need === 'item' || need === 'variant') && told.unknown.length > 0;
  const near = need === 'item' ? (told.lacking?.near ?? []) : [];
  const remark = isAbsent ? absenceOf(near) : tells(told) ? '' : REMARK.unread;
  return ordered({ ...reviewed, remarks: [...reviewed.remarks, remark] });
}

/** «Да» to «Оформить заказ?» */
export const hearAcceptance = (situation: Situation): Heard =>
  withAside(situation, amendedBy(situation, null, '').draft, '');

/**
 * An order opens on a plain wish to buy, or on goods of the catalogue that are wanted, counted, or
 * given a day, an address or a phone. `found` is the answer that the text would get as a question.
 */
export function hearOpening(
  situation: Situation,
  { text, isBuying: isWish }: { text: string; isBuying: boolean },
  { event }: Heard<Finding>,
): Heard | undefined {
  const answer = event.type === 'question.answered' ? event.answer : undefined;
  const isPriced = Boolean(answer?.products.length);
  // «Хочу букет до 3000, какие есть?» is still choosing.
  if ((isPriced && hasQuestionWord(text)) || bargains(text)) return undefined;

  const { stated, asked } = splitMessage(text);
  const proposes =
    asked !== '' && (isBuying(asked) || (speaksOfOrdering(asked) && !hasQuestionWord(asked)));
  const { told, draft } = amendedBy(situation, null, proposes ? text : stated);
  const { method, day, from, address, phone } = told.details;
  // «Есть сегодня?» names a day too.
  const hasDetails = Boolean(method ?? from ?? address ?? phone ?? (day && !asks(stated)));
  const isCounted = told.wanted.some(({ quantity }) => quantity !== null);
  const namesGoods =
    draft.lines.length > 0 && (isCounted || told.wanted.some(({ isNew }) => isNew));
  const isOnOrdering = speaksOfOrdering(text) && !hasQuestionWord(text);
  // «А за 10 штук» asks a sum.
  const isWanted = !asks(text) && ((isCounted && !/^а за /i.test(text)) || wants(text));
  const isNearlyNamed = Boolean(told.lacking?.near.length) && (hasDetails || isOnOrdering);
  const isHinted = namesGoods
    ? hasDetails ||
      ((isPriced || !answer || (isWanted && isCounted)) &&
        told.unknown.length < 2 &&
        (proposes || isOnOrdering || isWanted))
    : Boolean(address && phone) ||
      (isOnOrdering && onlyOffersOrder(text)) ||
      (!answer && (isNearlyNamed || (isOnOrdering && told.unknown.length === 0)));
  const isTaken = takesOrders(situation);
  // A change to the order just placed is for whoever confirms it.
  const isNewOrder = told.manner === null && told.wanted.some(({ isNew }) => isNew);
  const isChange =
    isWish || (!asks(text) && (tells(told) || told.manner !== null || isCancel(text)));
  if (situation.dialogue.state === 'placed' && isChange && !isNewOrder) return forPerson('order');

  if (!isWish && !(isHinted && (isTaken || !isPriced || hasDetails))) {
    // A phone on its own is for whoever is dealing with the customer, and is no question.
    return phone && !answer && !asks(text) ? forPerson('order') : undefined;
  }

  if (!isTaken || text.length > LONGEST_ORDER) return forPerson('order');
  if (draft.lines.length > 0 && told.unknown.length >= MANY_UNKNOWN) return forPerson('order');
  return withAside(situation, draft, proposes ? '' : asked, lackIn(told));
}
