import type { Entry } from '../../../src/server/assistant/engine';
import { percentile, timed } from '../figures';
import { createBm25Engine } from './bm25';
import { builtinEngine, type LocalEngine } from './engines';
import { ask } from './measures';
import { readSet } from './sets';

const SIZE = 5000;
const SYLLABLES = 'ба ве ги до жу за ки ло му на пе ри со ту фа хе ча шо'.split(' ');

/** Copies of the entries, each with a made-up name, so common words match thousands of them. */
export function enlarged(guide: readonly Entry[]): Entry[] {
  const copies = Array.from({ length: Math.ceil(SIZE / guide.length) }, () => guide).flat();
  return copies.slice(0, SIZE).map((entry, at) => {
    const name = Array.from(at.toString(18), (digit) => SYLLABLES[parseInt(digit, 18)]).join('');
    return { ...entry, id: String(at), subject: `${entry.subject} ${name}рт` };
  });
}

export async function benchAssistantSpeed(): Promise<void> {
  const { guide: small, messages } = readSet('florist');
  const guide = enlarged(small);
  const texts = messages.map(({ text }) => text);
  const edited = guide.map((entry, at) => (at === 0 ? { ...entry, body: 'Изменено.' } : entry));
  const longest = texts.join(' ').repeat(4).slice(0, 16_000);

  async function time(engineFor: (entries: readonly Entry[]) => LocalEngine) {
    const first = await timed(() => ask(engineFor(guide), guide, 'доставка'));
    const engine = engineFor(guide);
    for (const text of texts) await ask(engine, guide, text);
    const times: number[] = [];
    for (const text of texts) times.push(await timed(() => ask(engine, guide, text)));
    return {
      'question, mean': times.reduce((sum, ms) => sum + ms) / times.length,
      'question, 95th percentile': percentile(times, 0.95),
      '16,000 characters': await timed(() => ask(engine, guide, longest)),
      'first question': first,
      'first after an edit': await timed(() => ask(engineFor(edited), edited, 'доставка')),
    };
  }

  const builtin = await time(() => builtinEngine);
  const baseline = Object.values(await time(createBm25Engine));
  const round = (value: number) => Number(value.toFixed(1));
  console.log(`${SIZE} entries`);
  console.table(
    Object.fromEntries(
      Object.entries(builtin).map(([name, ms], at) => {
        const bm25 = baseline[at] ?? NaN;
        return [
          name,
          { 'built-in, ms': round(ms), 'BM25, ms': round(bm25), ratio: round(ms / bm25) },
        ];
      }),
    ),
  );
}
