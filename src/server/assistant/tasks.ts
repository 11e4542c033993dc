// What the assistant's worker does. Whatever reads a customer's words for their meaning is here.
import { DateTime } from 'luxon';
import type { WireOrderDraft } from '../../contract/order';
import { inForce } from './builtin/dated-records';
import { catalogueOf } from './catalogue/catalogue';
import { createCatalogueReader, type Catalogues } from './catalogue/reader';
import type { Heard, Situation } from './dialogue/dialogue.types';
import { hear } from './dialogue/hear';
import { orderIn, type Said } from './dialogue/prefill';
import { withQuote } from './dialogue/quoted';
import { NEW_DIALOGUE, verdictOn } from './dialogue/step';
import type { Inquiry, Scope, Verdict } from './engine';
import { createGuideReader, type Guide, type GuideReader } from './guide-reader';
import type { Prompt, PromptSettings } from './model/prompt';
import { promptFor, verdictOnReply, type Answered, type Judged } from './model/steps';
import { retrieverFor } from './retrieval/retriever';

/** This much text, with its index, fits the worker's memory. */
const MAX_GUIDE_CHARACTERS = 10_000_000;

export interface AssistantTasks {
  /** Reads and indexes the Guide and the catalogue that the other tasks use. */
  prepare(input: Scope & { stamp: string; revision: number }): void;
  decide(inquiry: Inquiry): Verdict;
  suggest(inquiry: Inquiry): string[];
  prompt(input: Inquiry & PromptSettings): Prompt | null;
  judge(input: Inquiry & Answered): Judged;
  /** For each text, whether the built-in engine has an answer to it. */
  areAnswered(input: Scope & { texts: string[] }): boolean[];
  readOrder(input: Scope & { conversation: Said[] }): WireOrderDraft;
}

/** An operator can judge a guess that a customer should not be sent, so the likeliest choice will do. */
function draftFor({ event, candidates }: Heard): string[] {
  if (event.type === 'question.answered') return event.answer.sources;
  return event.type === 'question.unclear' ? candidates.slice(0, 1) : [];
}

export function tasksOver(
  readGuide: GuideReader,
  readCatalogue: (revision: number) => Catalogues,
): AssistantTasks {
  let guide: Guide = { all: [], own: [] };
  let catalogues: Catalogues = { all: catalogueOf([]), own: catalogueOf([]) };

  function situationOf(input: Scope & Partial<Inquiry>): Situation {
    const {
      text = '',
      turns = [],
      dialogue = NEW_DIALOGUE,
      phone = null,
      today,
      shop,
      synonyms,
    } = input;
    const part = input.withSamples ? 'all' : 'own';
    return withQuote({
      ...{ shop, synonyms, dialogue, phone },
      question: { text, turns, quoted: input.quoted, today, guide: guide[part] },
      catalogue: catalogues[part],
      now: DateTime.fromMillis(input.now, { zone: shop.timezone }),
    });
  }
  const decide = (situation: Situation): Verdict =>
    verdictOn(situation, hear(situation), 'builtin');

  return {
    prepare({ stamp, revision, ...scope }) {
      guide = readGuide(stamp);
      catalogues = readCatalogue(revision);
      const { usual, all } = inForce(situationOf(scope).question);
      [usual, all].forEach(retrieverFor);
    },
    decide: (inquiry) => decide(situationOf(inquiry)),
    suggest: (inquiry) => draftFor(hear(situationOf(inquiry))),
    prompt: (input) => promptFor(situationOf(input), input),
    judge: (input) => verdictOnReply(situationOf(input), input),
    areAnswered: ({ texts, ...scope }) =>
      texts.map((text) => {
        const verdict = decide(situationOf({ ...scope, text }));
        return verdict.kind === 'answer' && verdict.asks !== 'choice';
      }),
    readOrder: ({ conversation, ...scope }) => orderIn(situationOf(scope), conversation),
  };
}

export const assistantTasks = ({ file }: { file: string }): AssistantTasks =>
  tasksOver(createGuideReader(file, MAX_GUIDE_CHARACTERS), createCatalogueReader(file));
