import type { Entry } from '../../../src/server/assistant/engine';
import { percentile, timed } from '../figures';
import { createBm25Engine } from './bm25';
import { aLocalShop } from './local-shop';
import { ask } from './measures';
import { scriptedOrder } from './orders';
import { readProducts, readQuestions } from './selling';
import { linesOf, readSet } from './sets';

const [ENTRIES, PRODUCTS] = [5000, 20_000];
const SYLLABLES = 'ба ве ги до жу за ки ло му на пе ри со ту фа хе ча шо'.split(' ');

/** Copies, each with a made-up name, so that common words match thousands of them. */
function copies<Thing>(
  things: readonly Thing[],
  size: number,
  rename: (thing: Thing, name: string) => Thing,
): Thing[] {
  return Array.from({ length: size }, (_, at) => {
    const name = Array.from(at.toString(18), (digit) => SYLLABLES[parseInt(digit, 18)]).join('');
    return { ...rename(things[at % things.length]!, `${name}рт`), id: String(at) };
  });
}

export const enlarged = (guide: readonly Entry[]): Entry[] =>
  copies(guide, ENTRIES, (entry, name) => ({ ...entry, subject: `${entry.subject} ${name}` }));

type Answer = (text: string) => Promise<unknown>;

export async function benchAssistantSpeed(): Promise<void> {
  const { guide: small, messages } = readSet('florist');
  const guide = enlarged(small);
  const products = copies(readProducts('florist'), PRODUCTS, (one, name) => ({
    ...one,
    name: `${one.name} ${name}`,
  }));
  const texts = [
    ...messages.map(({ text }) => text),
    ...readQuestions('florist').map(({ turns }) => turns[0]!),
    ...linesOf('florist', 'orders.jsonl', scriptedOrder).map(({ opening }) => opening),
  ];
  const longest = texts.join(' ').repeat(4).slice(0, 16_000);

  async function time(open: () => Answer) {
    let answer!: Answer;
    const first = await timed(() => (answer = open())('доставка'));
    for (const text of texts) await answer(text);
    const times: number[] = [];
    for (const text of texts) times.push(await timed(() => answer(text)));
    return {
      'message, mean': times.reduce((sum, ms) => sum + ms) / times.length,
      'message, 95th percentile': percentile(times, 0.95),
      '16,000 characters': await timed(() => answer(longest)),
      'first message': first,
    };
  }

  const builtin = await time(() => {
    const talk = aLocalShop({ guide, products });
    return (text) => talk()(text);
  });
  const baseline = Object.values(
    await time(() => {
      const entries = [
        ...guide,
        ...products.map(({ id, name }) => ({
          ...guide[0]!,
          id: `p${id}`,
          subject: name,
          body: '',
        })),
      ];
      const engine = createBm25Engine(entries);
      return (text) => ask(engine, entries, text);
    }),
  );
  const round = (value: number) => Number(value.toFixed(1));
  console.log(`${ENTRIES} entries, ${PRODUCTS} products, ${texts.length} messages`);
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
