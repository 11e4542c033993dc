import type { WireUnanswered } from '../../../contract/assistant';
import { fold } from '../../../contract/fold';
import { builtinEngine } from '../builtin/builtin-engine';
import { groupQuestions } from './group-questions';
import { mapInSlices } from './map-in-slices';
import { perGuide, type GuideToday } from './per-guide';
import type { AskedQuestion } from './store';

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
