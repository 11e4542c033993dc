// What the Guide offers an operator, who can judge a guess that a customer should not be sent.
import type { Synonym } from '../../../contract/shop-settings';
import type { Question } from '../engine';
import { askGuide } from './ask-guide';
import { triage } from './triage';

/** The entries for an operator's draft, if any are likely. */
export function suggestedSources(question: Question, synonyms: readonly Synonym[]): string[] {
  const message = triage(question.text, question.guide);
  // A complaint about peonies has candidates too, and their price is no reply to it.
  if (message.kind !== 'question' || message.isBuying) return [];
  const { answer, choices, candidates } = askGuide(
    { ...question, text: message.text },
    [],
    synonyms,
  );
  const draft = answer.length > 0 || choices.length === 0 ? answer : candidates.slice(0, 1);
  return draft.map(({ id }) => id);
}
