import { siteFrame, UNKNOWN_VISITOR_CLOSE_CODE, type SiteVisitor } from '../../contract/site';
import type { Ports, SocketEvent } from '../model/ports';
import { messageFromWire } from './from-wire';

function eventOf(data: string): SocketEvent {
  try {
    const frame = siteFrame.parse(JSON.parse(data));
    switch (frame.type) {
      case 'ready':
        return { type: 'socket.opened' };
      case 'message':
        return { type: 'socket.pushed', message: messageFromWire(frame.message) };
      case 'heartbeat':
        return { type: 'socket.pulsed' };
    }
  } catch {
    // The frame may have held a message, and a new connection fetches them all.
    return { type: 'socket.closed' };
  }
}

export const listenToShop: Ports['listen'] = (token, listener) => {
  const socket = new WebSocket(`${window.location.origin.replace('http', 'ws')}/api/site/live`);
  socket.onopen = () => socket.send(JSON.stringify({ token } satisfies SiteVisitor));
  socket.onmessage = ({ data }: MessageEvent<string>) => listener(eventOf(data));
  socket.onclose = ({ code }) =>
    listener({ type: code === UNKNOWN_VISITOR_CLOSE_CODE ? 'socket.rejected' : 'socket.closed' });
  return () => {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
};
