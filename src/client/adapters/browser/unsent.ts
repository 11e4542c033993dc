import * as z from 'zod/mini';
import { unsentIn, type TextStore } from '../../../browser/storage';
import { wireAttachment } from '../../../contract/attachment';
import type { UnsentPort } from '../../model/ports/browser';

const storedMessage = z.object({
  clientId: z.string(),
  chatId: z.string(),
  content: z.string(),
  aiEnabled: z.boolean(),
  createdAt: z.number(),
  photo: z.optional(wireAttachment),
  status: z.enum(['queued', 'sending', 'failed', 'unknown']),
});

export function createUnsent(store: TextStore): UnsentPort {
  const unsent = unsentIn(store, storedMessage, ({ createdAt }) => createdAt);
  return {
    ...unsent,
    mark(clientId, status) {
      const message = unsent.get(clientId);
      if (message) unsent.add({ ...message, status });
    },
    watchRemovals: (listener) => store.watch((clientId, text) => text === '' && listener(clientId)),
  };
}
