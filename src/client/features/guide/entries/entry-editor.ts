import { createEditorMachine } from '../../../model/editor.machine';
import type { Entry } from '../../../model/guide';
import type { EntriesPort } from '../../../model/ports/guide';
import type { Ports } from '../../../model/ports/ports';

export type GuidePorts = Pick<Ports, 'guide' | 'extended' | 'notify' | 'now' | 'newId'>;

/** The id is made as a form opens, so that saving it twice stores one entry. */
export const newEntry = <Fields>({ now, newId }: GuidePorts, fields: Fields) => ({
  id: `${now()}-${newId().slice(0, 8)}`,
  version: null,
  fields,
});

/** The editor of a record or of an example, new or stored. */
export const createEntryEditor = <Fields extends object>(
  ports: GuidePorts,
  entries: Omit<EntriesPort<Fields>, 'remove'>,
  isValid: (fields: Fields) => boolean,
) =>
  createEditorMachine<Fields, Entry<Fields>>(ports, {
    isValid,
    async save({ id, version, fields }, signal) {
      const saved = await (version === null
        ? entries.add(id, fields)
        : entries.update(id, version, fields));
      if (saved) return { kind: 'saved', saved };
      const theirs = (await entries.list(signal)).find((entry) => entry.id === id);
      return theirs ? { kind: 'stale', theirs, version: theirs.version } : { kind: 'gone' };
    },
  });
