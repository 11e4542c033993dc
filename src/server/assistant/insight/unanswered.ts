import type { WireUnanswered } from '../../../contract/assistant';
import { fold } from '../../../contract/fold';
import type { Scope } from '../engine';
import type { Think } from '../thinker';
import type { AskedQuestion } from './store';

const MAX_GROUPS = 50;
const MAX_VARIANTS = 3;
/** The assistant's worker has the only index, and customers get their turns between batches. */
const BATCH = 5;

/** Asks the assistant which texts it now has an answer to. `verdicts` keeps what it has said. */
export async function checkAnswered(
  think: Think,
  texts: Set<string>,
  scope: Scope,
  verdicts: Map<string, boolean>,
): Promise<void> {
  for (const text of verdicts.keys()) if (!texts.has(text)) verdicts.delete(text);
  const unknown = [...texts].filter((text) => !verdicts.has(text));
  while (unknown.length > 0) {
    const batch = unknown.splice(0, BATCH);
    // Should the batch fail, it is not tried again.
    for (const text of batch) verdicts.set(text, false);
    const answers = await think('areAnswered', { ...scope, texts: batch });
    batch.forEach((text, at) => verdicts.set(text, answers[at] === true));
  }
}

function toWire(group: AskedQuestion[]): WireUnanswered {
  // The shortest wording has the least padding, so it makes the best example.
  const texts = group.map(({ text }) => text.trim()).sort((a, b) => a.length - b.length);
  const wordings = [...new Map(texts.map((text) => [fold(text), text])).values()];
  return {
    id: String(group[0]!.id),
    question: wordings[0]!,
    variants: wordings.slice(1, 1 + MAX_VARIANTS),
    count: group.length,
    last_asked_at: new Date(group.at(-1)!.askedAt).toISOString(),
  };
}

/** The list that the operator sees, out of groups whose questions are oldest first. */
export const listUnanswered = (
  groups: AskedQuestion[][],
  verdicts: ReadonlyMap<string, boolean>,
): WireUnanswered[] =>
  groups
    .map((group) => group.filter(({ text }) => !verdicts.get(text)))
    .filter((group) => group.length > 0)
    .sort((a, b) => b.length - a.length || b.at(-1)!.id - a.at(-1)!.id)
    .slice(0, MAX_GROUPS)
    .map(toWire);
