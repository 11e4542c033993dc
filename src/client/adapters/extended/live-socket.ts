import { liveFrame, type LiveFrame, type ViewingFrame } from '../../../contract/live';
import type { LivePort, PresencePort } from '../../model/ports/shop';
import { parseReply } from '../http/http';
import { sortChanges } from './sort-changes';

function readFrame(data: string): LiveFrame | null {
  try {
    return parseReply(data, liveFrame);
  } catch {
    return null;
  }
}

/** `onClose` hears of every socket that the server ends, which is how it ends a session's. */
export function createLiveSocket(
  apiBase: string,
  onClose: () => void,
): { live: LivePort; presence: PresencePort } {
  let current: WebSocket | null = null;
  let viewing: { chatId: string; listener: Parameters<PresencePort['view']>[1] } | null = null;

  function tellViewing(): void {
    const frame: ViewingFrame = { type: 'viewing', chatId: viewing?.chatId ?? null };
    if (current?.readyState === WebSocket.OPEN) current.send(JSON.stringify(frame));
  }

  const live: LivePort = {
    connect(since, listener) {
      const url = new URL(`${apiBase}/live`, window.location.href);
      url.protocol = url.protocol.replace('http', 'ws');
      if (since !== null) url.searchParams.set('since', String(since));

      const socket = (current = new WebSocket(url));
      socket.onopen = tellViewing;
      socket.onclose = () => {
        onClose();
        listener({ type: 'socket.closed' });
      };
      socket.onmessage = ({ data }: MessageEvent<string>) => {
        const frame = readFrame(data);
        switch (frame?.type) {
          case 'changes':
            return listener({
              type: 'socket.changed',
              seq: frame.seq,
              changes: sortChanges(frame.changes),
            });
          case 'reset':
            return listener({ type: 'socket.reset', seq: frame.seq });
          case 'heartbeat':
            return listener({ type: 'socket.pulsed' });
          case 'presence':
            return viewing?.chatId === frame.chatId && viewing.listener(frame.others);
          case undefined:
            // Skipping a frame would lose its changes silently; closing shows the notice.
            return listener({ type: 'socket.closed' });
        }
      };
      return () => {
        socket.onclose = socket.onmessage = null;
        socket.close();
        viewing?.listener([]);
      };
    },
  };

  const presence: PresencePort = {
    view(chatId, listener) {
      const own = (viewing = { chatId, listener });
      tellViewing();
      return () => {
        if (viewing !== own) return;
        viewing = null;
        tellViewing();
      };
    },
  };
  return { live, presence };
}
