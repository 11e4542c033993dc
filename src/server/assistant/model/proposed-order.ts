// Holds the order that a model proposes to what the customer has written. A field that fails is
// left out, and so is asked for.
import { orderPatch } from '../../../contract/order-requests';
import { isQuantity } from '../../../contract/order-rules';
import { plainWords } from '../builtin/phrases';
import { subjectOf } from '../catalogue/ask-catalogue';
import { SAID } from '../catalogue/catalogue.text';
import { REMARK } from '../dialogue/dialogue.text';
import type { Amendment, Situation } from '../dialogue/dialogue.types';
import type { Draft, DraftDetails, Line } from '../dialogue/memory';
import { blankDraft, review, withDetails } from '../dialogue/draft';
import { lineOf } from '../dialogue/lines';
import { extractFacts } from '../facts/extract-facts';
import { ORDER_FIELDS, type ProposedOrder } from './reply';

/** What the built-in reader says when it has failed, which the model's reading makes untrue. */
const UNREAD = [REMARK.unread, REMARK.partlyAbsent, SAID.absent];

const customersText = ({ question: { turns, text } }: Situation): string =>
  [...turns.flatMap(({ author, content }) => (author === 'customer' ? content : [])), text].join(
    '\n',
  );

/** Null unless the customer has named it. One of a thing needs no naming. */
export function quantitySaid(
  situation: Situation,
  quantity: number | null | undefined,
): number | null {
  if (quantity == null || !isQuantity(quantity)) return null;
  const facts = extractFacts(customersText(situation));
  return quantity === 1 || facts.some(({ value }) => parseFloat(value) === quantity)
    ? quantity
    : null;
}

function detailsSaid(situation: Situation, proposed: ProposedOrder): Partial<DraftDetails> {
  const text = customersText(situation);
  const words = new Set(plainWords(text).split(' '));
  const isSaid = (name: string, value: string): boolean =>
    name === 'phone'
      ? text.replace(/\D/g, '').includes(value.slice(-10))
      : !['address', 'name', 'comment'].includes(name) ||
        plainWords(value)
          .split(' ')
          .every((word) => words.has(word));
  return Object.fromEntries(
    ORDER_FIELDS.flatMap((name) => {
      const { data: value } = orderPatch.shape[name].safeParse(proposed[name]);
      return value && isSaid(name, value) ? [[name, value]] : [];
    }),
  );
}

function linesOf(situation: Situation, { items }: ProposedOrder, { lines }: Draft): Line[] {
  const proposed = items.flatMap(({ ids, quantity }) => {
    const products = [...new Set(ids)].flatMap((id) => situation.catalogue.byId(id) ?? []);
    if (products.length === 0) return [];
    // A quantity may have been named further back than the model is shown.
    const known = lines.find((line) => line.ids.includes(ids[0]!))?.quantity ?? null;
    return lineOf(
      { products, subject: subjectOf(products) },
      quantitySaid(situation, quantity) ?? known,
    );
  });
  return proposed.length > 0 ? proposed : lines;
}

/** `read` is what the built-in reader made of the same message. Undefined if there is no order to amend. */
export function amendmentOf(
  situation: Situation,
  proposed: ProposedOrder,
  read: Amendment | undefined,
): Amendment | undefined {
  const before = read?.order ?? situation.dialogue.memory.order;
  const base = before ?? blankDraft(situation.phone);
  const lines = linesOf(situation, proposed, base);
  const details = detailsSaid(situation, proposed);
  if (before ? lines === base.lines && Object.keys(details).length === 0 : lines.length === 0)
    return undefined;
  const amended = review(situation, withDetails({ ...base, lines }, details));
  return {
    ...amended,
    remarks: [
      ...new Set([
        ...(read?.remarks ?? []).filter(
          (one) => !UNREAD.some((failure) => one.startsWith(failure)),
        ),
        ...amended.remarks,
      ]),
    ],
  };
}
