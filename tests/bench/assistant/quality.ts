import { readSettings } from '../../../src/server/admin/settings';
import { createBm25Engine } from './bm25';
import { aModelEngine, builtinEngine, type LocalEngine } from './engines';
import { measure, type Share } from './measures';
import { readSet } from './sets';

const SETS = ['florist', 'clothes', 'repairs', 'cakes', 'pets', 'bicycles'];

const percent = ([part, whole]: Share) =>
  whole === 0 ? '-' : `${Math.round((100 * part) / whole)}% (${part}/${whole})`;

export async function benchAssistantQuality(): Promise<void> {
  const { llm } = readSettings(process.env, process.cwd());
  for (const name of SETS) {
    const set = readSet(name);
    const engines = new Map<string, LocalEngine>([
      ['built-in', builtinEngine],
      ['plain BM25', createBm25Engine(set.guide)],
    ]);
    let faults = 0;
    if (llm)
      engines.set(
        llm.model,
        aModelEngine(llm, () => faults++),
      );

    const rows: Record<string, object> = {};
    for (const [label, engine] of engines) {
      const { precision, answered, handedOff, top1 } = await measure(engine, set);
      rows[label] = {
        precision: percent(precision),
        answered: percent(answered),
        'handed off': percent(handedOff),
        'top-1': percent(top1),
      };
    }
    console.log(`${name}: ${set.guide.length} entries, ${set.messages.length} messages`);
    console.table(rows);
    if (llm) console.log(`The model failed ${faults} times, and the built-in engine stood in.`);
  }
}
