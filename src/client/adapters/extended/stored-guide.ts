import * as z from 'zod/mini';
import { wireExample, wireRecord } from '../../../contract/guide';
import { refusalCodeOf } from '../../model/failure';
import type { Entry, RecordFields } from '../../model/guide';
import type { EntriesPort, GuidePort } from '../../model/ports/guide';
import type { HttpRequest } from '../http/http';
import type { Api } from './api';
import { exampleFromWire, recordFromWire } from './from-wire';

function stored<Wire, Fields>(
  api: Api,
  path: string,
  wire: z.ZodMiniType<Wire>,
  fromWire: (entry: Wire) => Entry<Fields>,
  toWire: (fields: Partial<Fields>) => object = (fields) => fields,
): EntriesPort<Fields> {
  const pathOf = (id: string): string => `${path}/${encodeURIComponent(id)}`;
  const one = async (request: HttpRequest): Promise<Entry<Fields>> =>
    fromWire(await api.call(wire, request));

  return {
    async list(signal) {
      const entries = (await api.call(z.array(wire), { path, signal })).map(fromWire);
      return entries.sort((one, other) => (other.position ?? 0) - (one.position ?? 0));
    },
    async add(id, fields) {
      try {
        return await one({ method: 'POST', path, body: { id, ...toWire(fields) } });
      } catch (error) {
        // The id is ours, so an earlier try arrived and only its reply was lost.
        if (refusalCodeOf(error) !== 'duplicate_id') throw error;
        return one({ method: 'PATCH', path: pathOf(id), body: toWire(fields) });
      }
    },
    async update(id, version, fields) {
      try {
        return await one({
          method: 'PATCH',
          path: pathOf(id),
          body: { ...toWire(fields), version },
        });
      } catch (error) {
        const code = refusalCodeOf(error);
        if (code === 'stale_version' || code === 'entry_not_found') return null;
        throw error;
      }
    },
    async remove(id) {
      try {
        await one({ method: 'DELETE', path: pathOf(id) });
      } catch (error) {
        if (refusalCodeOf(error) !== 'entry_not_found') throw error;
      }
    },
  };
}

const recordToWire = ({ dates, ...fields }: Partial<RecordFields>): object => ({
  ...fields,
  ...(dates && { valid_from: dates.from || null, valid_to: dates.to || null }),
});

export const createStoredGuide = (api: Api): GuidePort => ({
  records: stored(api, '/knowledge', wireRecord, recordFromWire, recordToWire),
  examples: stored(api, '/examples', wireExample, exampleFromWire),
});
