import * as z from 'zod/mini';
import { wireAttachment } from '../../../contract/attachment';
import type { UnsentMessage } from '../../model/message';
import type { UnsentPort } from '../../model/ports/browser';
import type { Shelf } from './shelf';

/** A stored format: later releases may add optional fields, and nothing else. */
const storedMessage = z.object({
  clientId: z.string(),
  chatId: z.string(),
  content: z.string(),
  aiEnabled: z.boolean(),
  createdAt: z.number(),
  photo: z.optional(wireAttachment),
  status: z.enum(['queued', 'sending', 'failed', 'unknown']),
});

export function createUnsent(shelf: Shelf): UnsentPort {
  function get(clientId: string): UnsentMessage | null {
    try {
      return storedMessage.parse(JSON.parse(shelf.get(clientId) ?? ''));
    } catch {
      // Absent, or not ours to read; either way it is left as it is.
      return null;
    }
  }
  const add = (message: UnsentMessage): void =>
    shelf.set(message.clientId, JSON.stringify(message));

  return {
    all: () =>
      shelf
        .keys()
        .flatMap((clientId) => get(clientId) ?? [])
        .sort((one, other) => one.createdAt - other.createdAt),
    get,
    add,
    mark(clientId, status) {
      const message = get(clientId);
      if (message) add({ ...message, status });
    },
    remove: shelf.remove,
    watchRemovals: (listener) =>
      shelf.watch((clientId, value) => value === null && listener(clientId)),
  };
}
