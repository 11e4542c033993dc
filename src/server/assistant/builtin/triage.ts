import type { HandoffReason } from '../../../contract/handoff';
import { courtesyFor, courtesyForSigns } from './courtesy';
import { CUES, DAMAGE, REPAIR, SUPPOSITION } from './cues';
import { plainWords } from './phrases';
import { placesOrder } from './purchase';
import { readingsOf } from './readings';

export type Triage =
  | { kind: 'handoff'; reason: HandoffReason }
  | { kind: 'courtesy'; text: string }
  | { kind: 'question'; text: string };

const ANGER = /[😡🤬😠😤👎💩🤮🖕]/u;
const SADNESS = /[(😞😢😭😔😟🙁☹💔]/u;

/** Each sentence up to its «если». A comma ends the supposition only where «а» or «но» follows. */
const factsIn = (text: string): string[] =>
  text
    .split(/[.!?\n]+|, (?=но |а у меня |а мне )/)
    .map((sentence) => plainWords(sentence).split(SUPPOSITION)[0]?.trim() ?? '');

function reasonToHandOff(text: string): HandoffReason | undefined {
  if (ANGER.test(text)) return 'complaint';
  const readings = readingsOf(text);
  const statements = readings
    .flatMap((reading) => [reading, ...reading.split(/[.!?\n]+/)])
    .map(plainWords);
  const facts = readings.flatMap(factsIn);
  // A burst may break a sentence between its messages.
  if (!statements.some((words) => SUPPOSITION.test(words))) facts.push(...statements);

  const asksForRepair = statements.some((words) => REPAIR.test(words));
  if (!asksForRepair && facts.some((words) => DAMAGE.test(words))) return 'complaint';

  const cued = CUES.find(
    ({ always, asFact }) =>
      statements.some((words) => always.test(words)) || facts.some((words) => asFact?.test(words)),
  );
  return cued?.reason ?? (readings.some(placesOrder) ? 'order' : undefined);
}

const courtesyIn = (text: string): string | undefined =>
  readingsOf(text)
    .map((reading) => courtesyFor(reading))
    .find((reply) => reply !== undefined);

/** Sorts a burst before the Guide is searched. A question loses its sentences of mere politeness. */
export function triage(text: string): Triage {
  const reason = reasonToHandOff(text);
  if (reason) return { kind: 'handoff', reason };

  if (plainWords(text) === '') {
    return SADNESS.test(text)
      ? { kind: 'handoff', reason: 'complaint' }
      : { kind: 'courtesy', text: courtesyForSigns(text) };
  }

  const reply = courtesyIn(text);
  if (reply) return { kind: 'courtesy', text: reply };

  const lines = text
    .split('\n')
    .filter((line) => !courtesyIn(line))
    .map((line) =>
      line
        .split(/(?<=[!.]) /)
        .filter((sentence) => !courtesyIn(sentence))
        .join(' '),
    );
  return { kind: 'question', text: lines.join('\n').trim() || text };
}
