// One pure step of the dialogue: from the stored state and an event to a verdict and the next state.
import type { DateTime } from 'luxon';
import { transition } from 'xstate';
import type { Decision, Verdict } from '../engine';
import { BLANK_MEMORY, dialogueMachine, type Move } from './dialogue.machine';
import { EXPLANATION } from './dialogue.text';
import type { DialogueEvent, Heard, Situation } from './dialogue.types';
import type { Dialogue, Draft } from './memory';
import { needOf } from './needs';
import { decisionOf } from './replies';

export const NEW_DIALOGUE: Dialogue = { state: 'talking', memory: BLANK_MEMORY };

export function stepDialogue(
  { state, memory }: Dialogue,
  event: DialogueEvent,
  given: { now: DateTime; takesOrders: boolean },
): Decision & { dialogue: Dialogue } {
  const before = dialogueMachine.resolveState({ value: state, context: memory });
  const [after, actions] = transition(dialogueMachine, before, event);
  const moves = actions as unknown as Move[];
  return {
    ...decisionOf({ ...given, moves, order: after.context.order, before: memory.order }),
    dialogue: { state: after.value, memory: after.context },
  };
}

export const takesOrders = ({ shop, catalogue }: Situation): boolean =>
  shop.takesOrders && catalogue.items.length > 0;

function whyGivenUp(order: Draft): string {
  if (order.hasOwnHours) return EXPLANATION.ownHours;
  return needOf(order) === 'confirm' && !order.sums ? EXPLANATION.noSums : EXPLANATION.askedTwice;
}

export function verdictOn(situation: Situation, heard: Heard, engine: Verdict['engine']): Verdict {
  const { event, candidates, explanation } = heard;
  const given = { now: situation.now, takesOrders: takesOrders(situation) };
  const step = stepDialogue(situation.dialogue, event, given);
  const order = ('amendment' in event && event.amendment?.order) || situation.dialogue.memory.order;
  const isGivenUp =
    order &&
    !step.dialogue.memory.order &&
    step.kind === 'handoff' &&
    event.type !== 'customer.neededPerson';
  return { candidates, explanation: isGivenUp ? whyGivenUp(order) : explanation, engine, ...step };
}
