import type { Entry } from '../../../model/guide';
import type { Ports } from '../../../model/ports/ports';
import type { EntriesPort, SaveResult } from '../../../model/ports/guide';
import type { EntriesEvent } from './entries.machine';

/** What an editor tells the owner of the entries. */
export type EditorReport<Fields> = Exclude<EntriesEvent<Fields>, { type: 'entries.show' }>;

export const reportOf = <Fields>(result: SaveResult<Fields>): EditorReport<Fields> =>
  result.kind === 'saved' ? savedReport(result.entry) : { type: 'entries.refresh' };

export const savedReport = <Fields>(entry: Entry<Fields>): EditorReport<Fields> => ({
  type: 'entries.changed',
  changes: [{ put: entry }],
});

/** Made as a form opens, so that saving it twice stores one entry. */
export const newEntryId = ({ now, newId }: Pick<Ports, 'now' | 'newId'>): string =>
  `${now()}-${newId().slice(0, 8)}`;

export interface Edit<Fields> {
  id: string;
  /** The version that the edit replaces, or null to put back an entry that was deleted. */
  version: number | null;
  fields: Fields;
}

export const saveEdit = async <Fields>(
  port: EntriesPort<Fields>,
  { id, version, fields }: Edit<Fields>,
): Promise<SaveResult<Fields>> =>
  version === null
    ? { kind: 'saved', entry: await port.add(id, fields) }
    : port.update(id, version, fields);
