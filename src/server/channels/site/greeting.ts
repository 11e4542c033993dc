import type { WebSocket } from '@fastify/websocket';
import { siteGreeting } from '../../../contract/site';

export const GREETING_TIMEOUT_MS = 10_000;

function parseToken(frame: string): string | undefined {
  try {
    return siteGreeting.parse(JSON.parse(frame)).token;
  } catch {
    return undefined;
  }
}

/** The token in a socket's first frame; undefined if that is no greeting or does not come. */
export function awaitToken(socket: WebSocket): Promise<string | undefined> {
  return new Promise((resolve) => {
    const settle = (token?: string): void => {
      clearTimeout(deadline);
      resolve(token);
    };
    const deadline = setTimeout(settle, GREETING_TIMEOUT_MS);
    socket.once('message', (frame) => settle(parseToken(String(frame))));
    socket.once('close', () => settle());
  });
}
