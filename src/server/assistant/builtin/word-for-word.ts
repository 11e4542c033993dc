// The owner's example is her own word on its question, and no guess of the assistant's overrules it.
import type { Entry } from '../engine';
import { perEntry } from '../facts/extract-facts';
import { withoutPleasantries } from './courtesy';
import { plainWords } from './phrases';

/** An example may be a greeting and nothing else. */
function wordingOf(text: string): string {
  const words = plainWords(text);
  return withoutPleasantries(words) || words;
}

const questionOf = perEntry(({ subject }) => wordingOf(subject));

const cache = new WeakMap<readonly Entry[], ReadonlyMap<string, Entry>>();

/** The example whose question the text repeats, whatever its case, signs and greeting. */
export function exampleFor(guide: readonly Entry[], text: string): Entry | undefined {
  let examples = cache.get(guide);
  if (!examples) {
    // Of two with one question, the later edit is set last.
    const byEdit = guide
      .filter(({ kind }) => kind === 'example')
      .sort((a, b) => a.editedAt - b.editedAt);
    examples = new Map(byEdit.map((example) => [questionOf(example), example]));
    cache.set(guide, examples);
  }
  const wording = wordingOf(text);
  return wording === '' ? undefined : examples.get(wording);
}
