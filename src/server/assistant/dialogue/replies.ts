// Puts the moves of one step into one message.
import type { DateTime } from 'luxon';
import { roubles } from '../../../contract/money';
import { METHOD_NAMES } from '../../../contract/order-words';
import { perUnit } from '../catalogue/catalogue.text';
import { whenInWords } from '../details/details.text';
import type { Reply, Decision } from '../engine';
import type { Move } from './dialogue.machine';
import {
  CHOICE,
  GATHERED,
  lineInWords,
  orderInWords,
  QUESTION,
  REMARK,
  SIMPLER,
} from './dialogue.text';
import type { Clarification, Draft, Option } from './memory';
import { asksOf, lineInHand, fieldsOf, type Need } from './needs';

const choicesOf = (options: readonly Option[]): string[] =>
  options.length > 0 ? [...options.map(({ label }) => label), CHOICE.person] : [];

const askWhich = ({ options }: Clarification): Reply => ({
  text: options.length > 1 ? QUESTION.which : QUESTION.thisOne(options[0]!.label),
  choices: choicesOf(options),
  asks: 'choice',
});

function askFor(need: Need | 'correction', order: Draft, now: DateTime): Reply {
  if (need === 'correction')
    return { text: QUESTION.correction, choices: [CHOICE.cancel, CHOICE.person] };
  const { item, which, isSubstitute } = lineInHand(order) ?? {};
  const asks = asksOf(need);
  switch (need) {
    case 'variant': {
      const text = `${which!.text}\n${isSubstitute ? QUESTION.substitute : QUESTION.variant}`;
      const products = isSubstitute ? [] : which!.named;
      return { asks, text, products, choices: choicesOf(which!.options) };
    }
    case 'quantity': {
      const { name, price, unit, productId } = item!;
      const priced = price === null ? name : `${name} — ${roubles(price)}${perUnit(unit ?? null)}`;
      return { asks, text: `${priced}. ${QUESTION.quantity(unit)}`, products: [productId] };
    }
    case 'method':
      return { asks, text: QUESTION.method, choices: Object.values(METHOD_NAMES) };
    case 'when':
      return {
        asks,
        text: QUESTION[order.day ? 'time' : (order.from ?? order.to) ? 'day' : 'when'],
      };
    case 'confirm': {
      const text = [
        QUESTION.check,
        orderInWords(order, whenInWords(order, now)),
        '',
        QUESTION.confirm,
      ].join('\n');
      return { asks, text, choices: [CHOICE.yes, CHOICE.change, CHOICE.cancel] };
    }
    default:
      return { asks, text: QUESTION[need] };
  }
}

const joined = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');

/** The lines that this step has completed or changed, so that a misreading shows at once. */
function echoOf(order: Draft, before: Draft | null): Reply {
  const known = before?.lines.map(lineInWords) ?? [];
  const fresh = order.lines.filter(
    (line) => line.item && line.quantity !== null && !known.includes(lineInWords(line)),
  );
  return {
    text: fresh.map((line) => `${lineInWords(line)}.`).join('\n'),
    products: fresh.map(({ item }) => item!.productId),
  };
}

interface Step {
  moves: readonly Move[];
  /** As it stands after the step. */
  order: Draft | null;
  before: Draft | null;
  now: DateTime;
  takesOrders: boolean;
}

export function decisionOf({ moves, order, before, now, takesOrders }: Step): Decision {
  const all = <Type extends Move['type']>(type: Type) =>
    moves.flatMap((move) => (move.type === type ? [move.params] : [])) as (Move & {
      type: Type;
    })['params'][];
  const [[answer], [greeting], [which], [wanted]] = [
    all('answer'),
    all('greet'),
    all('askWhich'),
    all('askFor'),
  ];
  const [[person], [passed], [stored]] = [all('callPerson'), all('passOrderOn'), all('storeOrder')];
  if (greeting) return { kind: 'courtesy', text: greeting.text };
  if (stored) return { kind: 'order', order: fieldsOf(stored.order) };

  const offersOrder = takesOrders && !order && answer?.subject.quantity != null;
  const question: Reply | undefined = which
    ? askWhich(which)
    : wanted && order
      ? askFor(wanted.need, order, now)
      : offersOrder
        ? { text: QUESTION.offer, choices: [CHOICE.order] }
        : undefined;
  const remarks = all('remark').map(({ text }) => text);
  const simpler = wanted && wanted.need !== 'correction' && SIMPLER[wanted.need];
  if (question && simpler && remarks.includes(REMARK.unread)) question.text = simpler;
  if (all('confirmCancel').length > 0) remarks.push(REMARK.cancelled);
  const echo = order && wanted && wanted.need !== 'confirm' ? echoOf(order, before) : undefined;
  const said = joined([answer?.text, echo?.text, remarks.filter(Boolean).join(' ')]);

  if (person) {
    // The note may be read on another day, so it says no «завтра».
    const known = passed && orderInWords(passed.order, whenInWords(passed.order, null));
    const gathered = known ? `${GATHERED}\n${known}` : undefined;
    return { kind: 'handoff', ...person, before: said || undefined, after: question, gathered };
  }
  const products = answer?.products.length
    ? answer.products
    : [...(echo?.products ?? []), ...(question?.products ?? [])];
  return {
    kind: 'answer',
    ...question,
    text: joined([said, question?.text]),
    sources: answer?.sources ?? [],
    products,
  };
}
