// What the assistant's worker does. Whatever reads a customer's words for their meaning is here.
import { builtinVerdict, suggestedSources } from './builtin/builtin-engine';
import { inForce } from './builtin/dated-records';
import { inGuideWords } from './builtin/synonyms';
import type { Inquiry, Question, Verdict } from './engine';
import { createGuideReader, type Guide, type GuideReader } from './guide-reader';
import { promptFor, verdictOnReply, type Answered, type Judged, type Prompt } from './model/steps';
import type { LlmSettings } from './model/settings';
import { retrieverFor } from './retrieval/retriever';

/** This much text, with its index, fits the worker's memory. */
const MAX_GUIDE_CHARACTERS = 10_000_000;

/** Which entries a question sees, and how it may name them. */
export type Scope = Pick<Inquiry, 'today' | 'withSamples' | 'synonyms'>;

export interface AssistantTasks {
  /** Reads and indexes the Guide that the other tasks use. */
  prepare(input: Omit<Scope, 'synonyms'> & { stamp: string }): void;
  decide(inquiry: Inquiry): Verdict;
  suggest(inquiry: Inquiry): string[];
  prompt(input: Inquiry & Pick<LlmSettings, 'wording'>): Prompt | null;
  judge(input: Inquiry & Answered): Judged;
  /** For each text, whether the built-in engine has an answer to it. */
  areAnswered(input: Scope & { texts: string[] }): boolean[];
}

export function tasksOver(readGuide: GuideReader): AssistantTasks {
  let guide: Guide = { all: [], own: [] };
  const questionOf = ({ text, turns, today, withSamples, synonyms }: Inquiry): Question =>
    inGuideWords({ text, turns, today, guide: withSamples ? guide.all : guide.own }, synonyms);

  return {
    prepare({ stamp, ...scope }) {
      guide = readGuide(stamp);
      const { usual, all } = inForce(questionOf({ ...scope, text: '', turns: [], synonyms: [] }));
      [usual, all].forEach(retrieverFor);
    },
    decide: (inquiry) => builtinVerdict(questionOf(inquiry)),
    suggest: (inquiry) => suggestedSources(questionOf(inquiry)),
    prompt: (input) => promptFor(questionOf(input), input.wording),
    judge: (input) => verdictOnReply(questionOf(input), input),
    areAnswered: ({ texts, ...scope }) =>
      texts.map(
        (text) => builtinVerdict(questionOf({ ...scope, text, turns: [] })).kind === 'answer',
      ),
  };
}

export const assistantTasks = ({ file }: { file: string }): AssistantTasks =>
  tasksOver(createGuideReader(file, MAX_GUIDE_CHARACTERS));
