// Makes the dialogue's event of a customer's message, with no model. What a message means depends
// on what has just been asked: «15» is a quantity, an hour or a choice.
import { quote } from '../builtin/ask-guide';
import { COURTESY_EXPLANATION, explainAnswer } from '../builtin/builtin.text';
import { triage } from '../builtin/triage';
import { optionNamed, placeChosen } from './choices';
import { EXPLANATION, REMARK } from './dialogue.text';
import type { Heard, Situation } from './dialogue.types';
import { review } from './draft';
import { forPerson, hearAcceptance, hearInOrder, hearOpening, ordered, plain } from './hear-order';
import { guideAnswer, lookUp } from './look-up';
import { lineInHand } from './needs';
import { isNo, isYes } from './short-replies';
import { takesOrders } from './step';

function hearChoice(situation: Situation): Heard | undefined {
  const { question, dialogue } = situation;
  const { clarification, order, subject } = dialogue.memory;
  const line = order && !clarification ? lineInHand(order) : undefined;
  const options = clarification?.options ?? line?.which?.options ?? [];
  const place = placeChosen(question.text, options);
  if (place === options.length) return forPerson('person');

  if (order && line && place !== undefined) {
    const chosen = { ...line, ids: [options[place]!.id], isSubstitute: false };
    const lines = order.lines.map((one) => (one === line ? chosen : one));
    return ordered(review(situation, { ...order, lines }));
  }
  if (!clarification) return undefined;
  const option = place === undefined ? optionNamed(question.text, options) : options[place];
  if (!option && !isNo(question.text)) return undefined;
  const entries = question.guide.filter(({ id }) => id === option?.id);
  const found = quote(entries, { ...question, text: clarification.question });
  if (found.answer.length === 0) {
    return plain(
      { type: 'question.unknown', question: clarification.question },
      EXPLANATION.noneFits,
    );
  }
  const answer = guideAnswer(subject, found);
  const explanation = explainAnswer(found.answer);
  return { event: { type: 'question.answered', answer }, candidates: answer.sources, explanation };
}

function hearWords(situation: Situation): Heard {
  const { text, guide } = situation.question;
  const { state, memory } = situation.dialogue;
  const { order, subject } = memory;
  if (order) return takesOrders(situation) ? hearInOrder(situation, order) : forPerson('order');
  if (subject.quantity !== null && isYes(text) && takesOrders(situation))
    return hearAcceptance(situation);

  const sorted = triage(text, guide);
  if (sorted.kind === 'courtesy' || (state === 'placed' && isYes(text))) {
    const said = sorted.kind === 'courtesy' ? sorted.text : REMARK.alreadyPlaced;
    return plain({ type: 'customer.greeted', text: said }, COURTESY_EXPLANATION);
  }
  const found = lookUp(situation, sorted.kind === 'question' ? sorted.text : text, subject);
  const instead =
    sorted.kind === 'handoff' ? forPerson(sorted.reason) : hearOpening(situation, sorted, found);
  return instead ? { ...instead, candidates: found.candidates } : found;
}

export function hear(situation: Situation): Heard {
  const choice = hearChoice(situation);
  const isCertain = choice !== undefined || isYes(situation.question.text);
  return { ...(choice ?? hearWords(situation)), isCertain };
}
