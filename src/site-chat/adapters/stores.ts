import * as z from 'zod/mini';
import type { DraftPhoto } from '../../browser/photo-upload.machine';
import { openStore, unsentIn } from '../../browser/storage';
import { wireAttachment } from '../../contract/attachment';
import type { Ports } from '../model/ports';

const storedOutgoing = z.object({
  clientId: z.string(),
  content: z.string(),
  time: z.number(),
  photo: z.optional(wireAttachment),
  isKnownUnsent: z.optional(z.boolean()),
});

function parsePhoto(text: string): DraftPhoto {
  try {
    const json: unknown = JSON.parse(text);
    return json === 'uploading' ? json : wireAttachment.parse(json);
  } catch {
    return null;
  }
}

export function openStores(
  getStorage?: () => Storage,
): Pick<Ports, 'store' | 'draftPhoto' | 'unsent'> {
  const store = openStore('site', getStorage);
  return {
    store,
    draftPhoto: {
      read: () => parsePhoto(store.read('photo')),
      write: (photo) => store.write('photo', photo ? JSON.stringify(photo) : ''),
    },
    unsent: unsentIn(openStore('site.unsent', getStorage), storedOutgoing, ({ time }) => time),
  };
}
