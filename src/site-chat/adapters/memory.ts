import * as z from 'zod/mini';
import { wireAttachment } from '../../contract/attachment';
import type { Outgoing } from '../model/message';
import type { MemoryPort } from '../model/ports';

const PREFIX = 'prilavok.site.';
/** A key for each message, so that tabs never overwrite each other's. */
const UNSENT = 'unsent.';

const storedOutgoing = z.object({
  clientId: z.string(),
  content: z.string(),
  time: z.number(),
  photo: z.optional(wireAttachment),
});

function parseOutgoing(json: string): Outgoing[] {
  try {
    return [storedOutgoing.parse(JSON.parse(json))];
  } catch {
    return [];
  }
}

/**
 * In another site's frame even reaching for the storage may throw. What it refuses is kept in
 * memory, and so lasts as long as the page.
 */
export function createMemory(getStorage: () => Storage): MemoryPort {
  const refused = new Map<string, string>();

  function attempt<Result>(task: (storage: Storage) => Result): Result | undefined {
    try {
      return task(getStorage());
    } catch {
      return undefined;
    }
  }

  const read = (key: string): string =>
    refused.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? '';

  function write(key: string, value: string): void {
    refused.set(key, value);
    attempt((storage) => {
      if (value) storage.setItem(PREFIX + key, value);
      else storage.removeItem(PREFIX + key);
      refused.delete(key);
    });
  }

  return {
    read,
    write,
    unsent: () =>
      (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(PREFIX + UNSENT))
        .flatMap((key) => parseOutgoing(read(key.slice(PREFIX.length))))
        .sort((a, b) => a.time - b.time),
    keepUnsent: (outgoing) => write(UNSENT + outgoing.clientId, JSON.stringify(outgoing)),
    dropUnsent: (clientId) => write(UNSENT + clientId, ''),
  };
}
