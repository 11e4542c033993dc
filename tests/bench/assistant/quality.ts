import { readSettings } from '../../../src/server/admin/settings';
import type { Entry } from '../../../src/server/assistant/engine';
import { createBm25Engine } from './bm25';
import { aModelEngine, builtinEngine, type LocalEngine } from './engines';
import { measure, percent, type Measures, type Share } from './measures';
import { readSet } from './sets';
import { UNSEEN_SHOPS } from './shops';

/** `provider` has only examples, seven wordings to an answer. */
export const TUNED = [
  ...['florist', 'clothes', 'repairs', 'cakes', 'pets', 'bicycles', 'cleaners'],
  ...['optics', 'pizza', 'salon', 'school', 'tyres', 'provider'],
  ...['autoparts', 'coffee', 'farm', 'toys', 'sports'],
];

const COLUMNS: Record<string, keyof Measures> = {
  precision: 'precision',
  answered: 'answered',
  reached: 'reached',
  'held back': 'heldBack',
  'asked in vain': 'askedInVain',
  'top-1': 'top1',
};

const total = (shares: Share[]): Share =>
  shares.reduce((sum, [part, whole]) => [sum[0] + part, sum[1] + whole], [0, 0]);

const rowOf = (sets: Measures[]): Record<string, string> =>
  Object.fromEntries(
    Object.entries(COLUMNS).map(([name, key]) => [
      name,
      percent(total(sets.map((set) => set[key]))),
    ]),
  );

export async function benchAssistantQuality(): Promise<void> {
  const { llm } = readSettings(process.env, process.cwd());
  let faults = 0;
  const engines = new Map<string, (guide: Entry[]) => LocalEngine>([
    ['built-in', () => builtinEngine],
    ['plain BM25', createBm25Engine],
  ]);
  if (llm) engines.set(llm.model, () => aModelEngine(llm, () => faults++));

  for (const [label, engineFor] of engines) {
    const rows: Record<string, object> = {};
    for (const [group, names] of Object.entries({ unseen: UNSEEN_SHOPS, tuned: TUNED })) {
      const measured: Measures[] = [];
      for (const name of names) {
        const set = readSet(name);
        measured.push(await measure(engineFor(set.guide), set));
        rows[name] = rowOf(measured.slice(-1));
      }
      rows[`all ${group}`] = rowOf(measured);
    }
    console.log(label);
    console.table(rows);
  }
  if (llm) console.log(`The model failed ${faults} times, and the built-in engine stood in.`);
}
