import * as z from 'zod/mini';
import { openStore, unsentIn } from '../../browser/storage';
import { wireAttachment } from '../../contract/attachment';
import type { Ports } from '../model/ports';

const storedOutgoing = z.object({
  clientId: z.string(),
  content: z.string(),
  time: z.number(),
  photo: z.optional(wireAttachment),
});

export const openStores = (getStorage?: () => Storage): Pick<Ports, 'store' | 'unsent'> => ({
  store: openStore('site', getStorage),
  unsent: unsentIn(openStore('site.unsent', getStorage), storedOutgoing, ({ time }) => time),
});
