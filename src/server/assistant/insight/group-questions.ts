import { fold } from '../../../contract/fold';
import { termsOf } from '../retrieval/terms';
import { mapInSlices } from './map-in-slices';
import type { AskedQuestion } from './store';

/**
 * Of all the terms in two questions, the share they must have in common. Above a half, so that
 * «доставка в Химки» and «доставка в Мытищи», which need different answers, stay apart.
 */
const LIKENESS = 0.6;

type Terms = ReadonlySet<string>;

function likenessOf(a: Terms, b: Terms): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared += 1;
  return shared / (a.size + b.size - shared);
}

/** A question made of padding alone is like nothing but its own repeat. */
function meaningOf(text: string): Terms {
  const terms = new Set(termsOf(text));
  return terms.size > 0 ? terms : new Set([fold(text.trim())]);
}

/**
 * Takes questions oldest first, and keeps that order within a group. Each is compared with a
 * group's first question only, so a chain of small differences cannot join unlike ones, and a
 * new question never reshuffles the groups before it.
 */
export async function groupQuestions(questions: AskedQuestion[]): Promise<AskedQuestion[][]> {
  const groups: { terms: Terms; members: AskedQuestion[] }[] = [];
  await mapInSlices(questions, (question) => {
    const terms = meaningOf(question.text);
    const scores = groups.map((group) => likenessOf(terms, group.terms));
    const best = Math.max(...scores);
    if (best >= LIKENESS) groups[scores.indexOf(best)]!.members.push(question);
    else groups.push({ terms, members: [question] });
  });
  return groups.map(({ members }) => members);
}
