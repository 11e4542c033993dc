import type * as z from 'zod/mini';
import type { SocketEvent } from './connection.machine';
import type { Unsubscribe } from './page';

type Union = z.ZodMiniDiscriminatedUnion<readonly z.ZodMiniObject[]>;

/** The frame types or change kinds that a union of the contract lists. */
export const variantsOf = ({ _zod: { def } }: Union): string[] =>
  def.options.flatMap(
    ({ shape }) => (shape[def.discriminator] as z.ZodMiniLiteral<string>).def.values,
  );

/** Whether a later server added this variant. A value that names none is malformed instead. */
export function isUnknownTo(union: Union, value: unknown): boolean {
  const variant: unknown = Object(value)[union._zod.def.discriminator];
  return typeof variant === 'string' && !variantsOf(union).includes(variant);
}

interface Protocol<News> {
  /** May be relative to the page. */
  url: string;
  /** Frames of other types are ignored. */
  frames: Union;
  /** Throws on a malformed frame. */
  read(frame: unknown): News | SocketEvent | void;
  onOpen(): void;
  /** Hears of a socket that the server or the network ended, and may say what its code means. */
  onClose(code: number): News | void;
}

/** Opens one WebSocket of JSON frames. It never reconnects, and is silent once closed from here. */
export function openSocket<News>(
  { url, frames, read, onOpen, onClose }: Protocol<News>,
  listener: (event: News | SocketEvent) => void,
): { send(frame: object): void; close: Unsubscribe } {
  function eventOf(data: string): News | SocketEvent | void {
    try {
      const frame: unknown = JSON.parse(data);
      if (!isUnknownTo(frames, frame)) return read(frame);
    } catch {
      // Skipping the frame would lose its news silently; a new socket catches up.
      return { type: 'socket.closed' };
    }
  }

  const socket = new WebSocket(new URL(url, location.href).href.replace(/^http/, 'ws'));
  socket.onopen = onOpen;
  socket.onclose = ({ code }) => listener(onClose(code) ?? { type: 'socket.closed' });
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const event = eventOf(data);
    if (event) listener(event);
  };
  return {
    send(frame) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
    },
    close() {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}
