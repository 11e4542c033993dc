import { EXAMPLE_SEEDS, RECORD_SEEDS } from '../../../contract/guide-seeds';
import type { Entry, ExampleFields, RecordFields } from '../../model/guide';
import type { EntriesPort, GuidePort } from '../../model/ports/guide';

/** `seeds` go oldest first. */
function inMemory<Fields>(name: string, seeds: readonly Fields[]): EntriesPort<Fields> {
  const entries = new Map<string, Entry<Fields>>();
  let changes = 0;

  function put(id: string, fields: Fields, isSample = false): Entry<Fields> {
    const version = ++changes;
    const entry = {
      ...fields,
      id,
      isSample,
      version,
      position: entries.get(id)?.position ?? version,
    };
    entries.set(id, entry);
    return entry;
  }
  seeds.forEach((seed, index) => put(`${name}-${index + 1}`, seed, true));

  return {
    list: async () => [...entries.values()].reverse(),
    add: async (id, fields) => put(id, fields),
    async update(id, version, fields) {
      const entry = entries.get(id);
      return entry?.version === version ? put(id, { ...entry, ...fields }) : null;
    },
    remove: async (id) => void entries.delete(id),
  };
}

/** The specification's Guide: its seeds, kept for as long as the tab, with no request. */
export const createMemoryGuide = (): GuidePort => ({
  records: inMemory<RecordFields>(
    'record',
    RECORD_SEEDS.map((seed) => ({ ...seed, dates: null })).reverse(),
  ),
  examples: inMemory<ExampleFields>('example', EXAMPLE_SEEDS),
});
