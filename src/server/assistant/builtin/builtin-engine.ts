import type { Engine, Entry, Question, Verdict } from '../engine';
import {
  COURTESY_EXPLANATION,
  explainAnswer,
  explainNoAnswer,
  storedText,
  TRIAGE_EXPLANATION,
} from './builtin.text';
import { shortlist } from './shortlist';
import { triage } from './triage';

const idsOf = (entries: readonly Entry[]): string[] => entries.map(({ id }) => id);

function verdictOn(question: Question): Verdict {
  const engine = 'builtin';
  const message = triage(question.text);
  if (message.kind === 'courtesy') {
    return { ...message, engine, candidates: [], explanation: COURTESY_EXPLANATION };
  }

  const found = shortlist(question, message.kind === 'question' ? message.text : question.text);
  const grounds = { engine, candidates: idsOf(found.candidates) } as const;
  if (message.kind === 'handoff') {
    return { ...message, ...grounds, explanation: TRIAGE_EXPLANATION[message.reason] };
  }
  if (found.answer.length === 0) {
    const explanation = explainNoAnswer(found.candidates[0]);
    return { ...grounds, kind: 'handoff', reason: 'unknown', explanation };
  }
  return {
    ...grounds,
    kind: 'answer',
    text: storedText(found.answer),
    sources: idsOf(found.answer),
    explanation: explainAnswer(found.answer),
  };
}

/** Answers with the Guide's stored text or not at all, and needs no key or network. */
export const builtinEngine: Engine = {
  decide: (question) => Promise.resolve(verdictOn(question)),
};
