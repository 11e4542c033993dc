import type { Entry, Question, Verdict } from '../engine';
import { retrieverFor } from '../retrieval/retriever';
import {
  COURTESY_EXPLANATION,
  explainAnswer,
  explainNoAnswer,
  storedText,
  TRIAGE_EXPLANATION,
} from './builtin.text';
import { entriesInForce, shortlist } from './shortlist';
import { triage } from './triage';

const idsOf = (entries: readonly Entry[]): string[] => entries.map(({ id }) => id);

/** Answers with the Guide's stored text or not at all, and needs no key or network. */
export function builtinVerdict(question: Question): Verdict {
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

/** Below this score an entry shares only a stray word with the question. */
const PLAUSIBLE_SCORE = 0.25;

/** The entries for an operator's draft, if any are plausible. */
export function suggestedSources(question: Question): string[] {
  const verdict = builtinVerdict(question);
  if (verdict.kind === 'answer') return verdict.sources;
  // A complaint about peonies has candidates too, and their price is no reply to it.
  if (verdict.kind !== 'handoff' || verdict.reason !== 'unknown') return [];
  const [best] = retrieverFor(entriesInForce(question)).search(question.text);
  return best && best.score >= PLAUSIBLE_SCORE ? verdict.candidates.slice(0, 1) : [];
}
