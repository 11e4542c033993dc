import * as z from 'zod/mini';
import { wireChat } from './chat';
import { wireExample, wireRecord } from './guide';
import { wireMessage } from './message';
import { wireProduct } from './product';
import { wireShop } from './shop';

/** How often the server proves that a quiet connection is alive. */
export const HEARTBEAT_MS = 15_000;

/** The `Server-Timing` metric of the inbox's page whose description is the `seq` it was served at. */
export const PAGE_SEQ_METRIC = 'seq';

/** A change carries the entity as it is now, so applying one twice is harmless. */
export const wireChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('chat'), chat: wireChat }),
  z.object({ kind: z.literal('chat.deleted'), id: z.string() }),
  z.object({ kind: z.literal('message'), message: wireMessage }),
  z.object({ kind: z.literal('note'), message: wireMessage }),
  z.object({ kind: z.literal('record'), record: wireRecord }),
  z.object({ kind: z.literal('example'), example: wireExample }),
  z.object({ kind: z.literal('entry.deleted'), id: z.string() }),
  z.object({ kind: z.literal('shop'), shop: wireShop }),
  z.object({ kind: z.literal('product'), product: wireProduct }),
  z.object({ kind: z.literal('product.deleted'), id: z.string() }),
  /** Many products have changed at once, and whatever shows them fetches them anew. */
  z.object({ kind: z.literal('catalogue'), revision: z.number() }),
  /** It was made, changed or removed, and whatever lists orders fetches them anew. */
  z.object({ kind: z.literal('order'), id: z.string() }),
]);
export type WireChange = z.infer<typeof wireChange>;

const changesFrame = z.object({
  type: z.literal('changes'),
  seq: z.number(),
  changes: z.array(wireChange),
});
const resetFrame = z.object({ type: z.literal('reset'), seq: z.number() });

/** A socket's first frame, and the reply of `/api/changes`. */
export const catchUpFrame = z.discriminatedUnion('type', [changesFrame, resetFrame]);
export type CatchUpFrame = z.infer<typeof catchUpFrame>;

/**
 * What the server sends on `/api/live?since=N`. The first frame comes at once: `changes`, perhaps
 * none, if it can replay everything after N, and `reset` if it cannot or N is absent. After a
 * `reset` the client fetches what it shows anew. `seq` is the number to resume from.
 */
export const liveFrame = z.discriminatedUnion('type', [
  changesFrame,
  resetFrame,
  z.object({ type: z.literal('heartbeat') }),
  /** Sent only to a socket that has said what it views. A name is null where there are no accounts. */
  z.object({
    type: z.literal('presence'),
    chatId: z.string(),
    others: z.array(z.object({ name: z.nullable(z.string()) })),
  }),
]);
export type LiveFrame = z.infer<typeof liveFrame>;

/** What a client may send: which chat it has open, so that colleagues can be told. */
export const viewingFrame = z.object({
  type: z.literal('viewing'),
  chatId: z.nullable(z.string()),
});
export type ViewingFrame = z.infer<typeof viewingFrame>;
