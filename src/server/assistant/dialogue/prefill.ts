// Reads an order out of a conversation that a person may have led, for the operator's form.
import { DateTime } from 'luxon';
import type { Asks, Author } from '../../../contract/message';
import type { WireOrderDraft } from '../../../contract/order';
import { askCatalogue } from '../catalogue/ask-catalogue';
import { BLANK_MEMORY } from './dialogue.machine';
import type { Situation } from './dialogue.types';
import type { Draft } from './memory';
import { blankDraft } from './draft';
import { amendedBy } from './hear-order';
import { settled } from './lines';
import { catalogueAnswer } from './look-up';
import { lineInHand, fieldsOf } from './needs';
import { isBuying, splitMessage } from './told';

export interface Said {
  author: Author;
  content: string;
  at: number;
  asks?: Asks;
}

const OPERATOR_ASKS: [Asks, RegExp][] = [
  ['address', /адрес|куда/i],
  ['phone', /телефон|номер/i],
  ['when', /когда|врем|во сколько|какой день/i],
  ['quantity', /сколько (штук|вам|нужно)/i],
];

function askedIn({ asks, author, content }: Said): Asks | null {
  const fitting = OPERATOR_ASKS.filter(([, cue]) => author === 'operator' && cue.test(content));
  return asks ?? (fitting.length === 1 ? fitting[0]![0] : null);
}

/** Nothing is refused here: the operator decides about the stock and the hours. */
export function orderIn(base: Situation, conversation: readonly Said[]): WireOrderDraft {
  const { catalogue, synonyms } = base;
  let order: Draft = blankDraft(base.phone);
  let subject = BLANK_MEMORY.subject;
  let asked: Asks | null = null;
  for (const said of conversation) {
    if (said.author !== 'customer') {
      asked = askedIn(said);
      continue;
    }
    // «Завтра» is the day after it was written.
    const now = DateTime.fromMillis(said.at, { zone: base.now.zone });
    const situation = {
      ...base,
      now,
      dialogue: { state: 'talking', memory: { ...BLANK_MEMORY, subject } },
    };
    const parts = splitMessage(said.content);
    const isWish = isBuying(said.content);
    const text = isWish && !parts.stated ? said.content : parts.stated;
    const isOpening = isWish && order.lines.length === 0;
    const { draft } = amendedBy(situation, order, text, { asked, isOpening });
    order = { ...draft, lines: draft.lines.map((line) => settled(catalogue, line)) };
    if (text && order.lines.length > 0) subject = { ...subject, goods: lineInHand(order)!.subject };

    const found = parts.asked
      ? askCatalogue(catalogue, parts.asked, subject.goods, synonyms)
      : null;
    if (found?.kind === 'found') subject = catalogueAnswer(found).subject;
  }
  return fieldsOf(order);
}
