import * as z from 'zod/mini';
import { draftExtrasText, readDraftExtras, unsentIn } from '../../browser/extras';
import { openStore } from '../../browser/storage';
import type { Ports } from '../model/ports';

const storedOutgoing = z.object({
  clientId: z.string(),
  content: z.string(),
  time: z.number(),
  isKnownUnsent: z.optional(z.boolean()),
});

export function openStores(
  getStorage?: () => Storage,
): Pick<Ports, 'store' | 'draftExtras' | 'unsent'> {
  const store = openStore('site', getStorage);
  return {
    store,
    draftExtras: {
      read: () => readDraftExtras(store.read('photo')),
      write: (extras) => store.write('photo', draftExtrasText(extras)),
    },
    unsent: unsentIn(openStore('site.unsent', getStorage), storedOutgoing, ({ time }) => time),
  };
}
