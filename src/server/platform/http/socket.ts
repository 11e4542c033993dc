import type { WebSocket, WebsocketPluginOptions } from '@fastify/websocket';
import { HEARTBEAT_MS, type LiveFrame } from '../../../contract/live';
import type { SiteFrame } from '../../../contract/site';
import { Failure } from './failure';

/** A client this far behind is dropped. It loses nothing: it reconnects and catches up. */
const MAX_BACKLOG_BYTES = { operator: 8 * 1024 * 1024, visitor: 64 * 1024 };
/** A page sends its greeting and then one pong a heartbeat. Each ping would cost us a reply. */
const MAX_VISITOR_FRAMES_A_BEAT = 50;
/** How long a peer has to answer our closing frame. */
const CLOSE_GRACE_MS = 1_000;

export const socketOptions: WebsocketPluginOptions = {
  // A client sends only a visitor's greeting, or the id of the chat that it views.
  options: { maxPayload: 1024 },
  // A polite close would wait half a minute for a sleeping laptop to answer.
  preClose(done) {
    for (const socket of this.websocketServer.clients) socket.terminate();
    this.websocketServer.close(done);
  },
  errorHandler(error, socket, request) {
    const isBadFrame = 'code' in error && String(error.code).startsWith('WS_ERR_');
    if (!isBadFrame) request.log.error({ err: error }, 'Live connection failed');
    socket.terminate();
  },
};

/** The HTTP side of a WebSocket route. */
export function requireUpgrade(): never {
  throw new Failure('upgrade_required');
}

interface Feed<Frame> {
  send(frame: Frame): void;
  /** Ends the socket, even if its peer does not agree to. */
  close(code: number, reason?: string): void;
  closed: AbortSignal;
}

/** Makes a socket a stream with a heartbeat, which ends if its reader is gone or stuck. */
export function openFeed<Frame extends LiveFrame | SiteFrame>(
  socket: WebSocket,
  reader: 'operator' | 'visitor',
): Feed<Frame> {
  const send = (frame: Frame | { type: 'heartbeat' }): void => {
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES[reader]) socket.terminate();
    else socket.send(JSON.stringify(frame));
  };

  const close = (code: number, reason?: string): void => {
    socket.close(code, reason);
    setTimeout(() => socket.terminate(), CLOSE_GRACE_MS).unref();
  };

  let heard = 0;
  if (reader === 'visitor') {
    for (const frame of ['message', 'ping', 'pong']) {
      socket.on(frame, () => ++heard > MAX_VISITOR_FRAMES_A_BEAT && socket.terminate());
    }
  }

  // Pages cannot see pings, hence a frame for them and a ping for us.
  let hasAnswered = true;
  socket.on('pong', () => (hasAnswered = true));
  const heartbeat = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    heard = 0;
    socket.ping();
    send({ type: 'heartbeat' });
  }, HEARTBEAT_MS);

  const closing = new AbortController();
  socket.once('close', () => {
    clearInterval(heartbeat);
    closing.abort();
  });
  return { send, close, closed: closing.signal };
}
