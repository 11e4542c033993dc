import type { Attachment } from '../../client/model/attachment';
import type { Message, Outgoing } from './message';

/** Every call settles in bounded time, and rejects with a `ShopError`. */
export interface ShopPort {
  /** Returns the new visitor's token. The name may be blank. */
  register(name: string, signal: AbortSignal): Promise<string>;
  /** Safe to repeat: the same `clientId` is stored once. */
  send(token: string, outgoing: Outgoing, signal: AbortSignal): Promise<Message>;
  /** Hands over a photo for a message still to be sent. Progress runs from 0 to 1. */
  upload(
    token: string,
    file: Blob,
    onProgress: (progress: number) => void,
    signal: AbortSignal,
  ): Promise<Attachment>;
  history(token: string, signal: AbortSignal): Promise<Message[]>;
}

export type SocketEvent =
  /** Every message from now on will be pushed. */
  | { type: 'socket.opened' }
  | { type: 'socket.pushed'; message: Message }
  | { type: 'socket.pulsed' }
  | { type: 'socket.closed' }
  /** The token names no visitor. */
  | { type: 'socket.rejected' };

export type NetworkEvent = { type: 'network.lost' } | { type: 'network.found' };

/** Outlives the page and is shared by its tabs, where the browser allows it. Never throws. */
export interface MemoryPort {
  /** An empty string for what is not there. */
  read(key: 'token' | 'name' | 'draft'): string;
  write(key: 'token' | 'name' | 'draft', value: string): void;
  /** Oldest first. */
  unsent(): Outgoing[];
  keepUnsent(outgoing: Outgoing): void;
  dropUnsent(clientId: string): void;
}

export interface Ports {
  shop: ShopPort;
  memory: MemoryPort;
  listen(token: string, listener: (event: SocketEvent) => void): () => void;
  watchNetwork(listener: (event: NetworkEvent) => void): () => void;
  now(): number;
  newId(): string;
}

/**
 * The visitor's token, registering them if there is none. Memory is asked each time, as another
 * tab may have begun the conversation meanwhile.
 */
export async function identify(
  { shop, memory }: Pick<Ports, 'shop' | 'memory'>,
  signal: AbortSignal,
): Promise<string> {
  if (!memory.read('token')) {
    const token = await shop.register(memory.read('name'), signal);
    if (!memory.read('token')) memory.write('token', token);
  }
  return memory.read('token');
}

/** Another tab may have stored a good token since this one was refused. */
export function forgetToken(memory: MemoryPort, token: string): void {
  if (memory.read('token') === token) memory.write('token', '');
}
