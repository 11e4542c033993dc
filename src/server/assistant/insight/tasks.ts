// What the insight worker does: the analyses for the Guide's page, which no customer waits for.
import type { WireConflict } from '../../../contract/assistant';
import { fold } from '../../../contract/fold';
import { findConflicts } from '../conflicts/find-conflicts';
import { createGuideReader } from '../guide-reader';
import { termsOf } from '../retrieval/terms';
import type { AskedQuestion } from './store';

/** Less than the assistant holds: a text's figures take many times its own room. */
const MAX_GUIDE_CHARACTERS = 4_000_000;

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
function groupQuestions(questions: AskedQuestion[]): AskedQuestion[][] {
  const groups: { terms: Terms; members: AskedQuestion[] }[] = [];
  for (const question of questions) {
    const terms = meaningOf(question.text);
    const scores = groups.map((group) => likenessOf(terms, group.terms));
    const best = Math.max(...scores);
    if (best >= LIKENESS) groups[scores.indexOf(best)]!.members.push(question);
    else groups.push({ terms, members: [question] });
  }
  return groups.map(({ members }) => members);
}

export interface InsightTasks {
  conflicts(input: { stamp: string; today: string }): WireConflict[];
  group(questions: AskedQuestion[]): AskedQuestion[][];
}

export function insightTasks({ file }: { file: string }): InsightTasks {
  const readGuide = createGuideReader(file, MAX_GUIDE_CHARACTERS);
  return {
    conflicts: ({ stamp, today }) =>
      findConflicts(readGuide(stamp).all.filter(({ dates }) => !dates || dates.to >= today)),
    group: groupQuestions,
  };
}
