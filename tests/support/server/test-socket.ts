import { once } from 'node:events';
import { WebSocket } from 'ws';
import { afterTest } from './cleanup';

/** A WebSocket client whose frames are awaited one by one. Rejects if the upgrade is refused. */
export async function aSocket<Frame>(url: string, options?: WebSocket.ClientOptions) {
  const socket = new WebSocket(url, options);
  const frames: Frame[] = [];
  socket.on('message', (data) => frames.push(JSON.parse(String(data))));
  const closeCode = new Promise<number>((resolve) => socket.once('close', resolve));
  await once(socket, 'open');
  afterTest(() => socket.terminate());

  return {
    socket,
    closeCode,
    async next() {
      if (frames.length === 0) await once(socket, 'message');
      return frames.shift()!;
    },
  };
}
