import type { Readable } from 'node:stream';
import { MessengerFault, type Messenger } from './messenger';

type Download = (channel: string, ref: string, signal: AbortSignal) => Promise<Readable>;

/** Fetches a file from whichever messenger it came by. */
export const downloadFrom =
  (messengers: Messenger[]): Download =>
  async (channel, ref, signal) => {
    const messenger = messengers.find(({ name }) => name === channel);
    if (!messenger) throw new MessengerFault('unreachable', 'Мессенджер не подключён.');
    return messenger.download(ref, signal);
  };
