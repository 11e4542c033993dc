import type { Message, Outgoing } from './message';

/** Every call settles in bounded time, and rejects with a `ShopError`. */
export interface ShopPort {
  /** Returns the new visitor's token. The name may be blank. */
  register(name: string, signal: AbortSignal): Promise<string>;
  /** Safe to repeat: the same `clientId` is stored once. */
  send(token: string, outgoing: Outgoing, signal: AbortSignal): Promise<Message>;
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

/** Another tab may have stored a good token since this one was refused. */
export function forgetToken(memory: MemoryPort, token: string): void {
  if (memory.read('token') === token) memory.write('token', '');
}
