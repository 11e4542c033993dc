import type { WireUnanswered } from '../../../contract/assistant';
import { fold } from '../../../contract/fold';
import { builtinEngine } from '../builtin/builtin-engine';
import type { Entry } from '../engine';
import { termsOf } from '../retrieval/terms';
import { mapInSlices } from './map-in-slices';
import type { AskedQuestion } from './store';

/** The Guide on one day of the shop's calendar, which decides its dated records. */
export interface GuideToday {
  guide: readonly Entry[];
  today: string;
}

/** Computes again only when the Guide or the day has changed. */
export function perGuide<Value>(compute: (at: GuideToday) => Value): (at: GuideToday) => Value {
  let last: (GuideToday & { value: Value }) | undefined;
  return (at) => {
    if (last?.guide !== at.guide || last.today !== at.today) last = { ...at, value: compute(at) };
    return last.value;
  };
}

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

const MAX_GROUPS = 50;
const MAX_VARIANTS = 3;

async function isAnswered(text: string, at: GuideToday): Promise<boolean> {
  const { signal } = new AbortController();
  return (await builtinEngine.decide({ text, turns: [], ...at }, signal)).kind === 'answer';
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

/** Makes the list that the operator sees, out of questions given oldest first. */
export function createUnansweredReport(): (
  questions: AskedQuestion[],
  at: GuideToday,
) => Promise<WireUnanswered[]> {
  const verdictsFor = perGuide(() => new Map<string, boolean>());

  return async (questions, at) => {
    const verdicts = verdictsFor(at);
    const groups = await groupQuestions(questions);
    const texts = new Set(questions.map(({ text }) => text));
    for (const text of verdicts.keys()) if (!texts.has(text)) verdicts.delete(text);
    await mapInSlices([...texts], async (text) => {
      if (!verdicts.has(text)) verdicts.set(text, await isAnswered(text, at));
    });

    return groups
      .map((group) => group.filter(({ text }) => !verdicts.get(text)))
      .filter((group) => group.length > 0)
      .sort((a, b) => b.length - a.length || b.at(-1)!.id - a.at(-1)!.id)
      .slice(0, MAX_GROUPS)
      .map(toWire);
  };
}
