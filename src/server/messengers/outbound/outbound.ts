import type { Channel } from '../../channels/channel';
import { Courier, type CourierOptions } from './courier';
import { Dispatcher } from './dispatcher';
import { enqueue, recover, requeue } from './queue';
import { Receipts, type StatusUpdate } from './receipts';
import { listTurns } from './store';

/** How long a stop waits for the sends in flight. */
export const STOP_GRACE_MS = 2_000;

export interface OutboundOptions extends Omit<CourierOptions, 'onError'> {
  now: () => number;
  onError?: CourierOptions['onError'];
}

/** One messenger's durable queue of replies. */
export interface Outbound {
  /** Takes replies from the first, whether or not sending has started. */
  channel: Channel;
  start(): void;
  /** Final. What is still queued goes after the next start of the server. */
  stop(): Promise<void>;
  /** Resolves once the status is on disk. */
  onStatus(update: StatusUpdate): Promise<void>;
}

export function createOutbound(options: OutboundOptions): Outbound {
  const { db, journal, now, messenger, onError = () => undefined } = options;
  const receipts = new Receipts(messenger.name);
  const courier = new Courier({ ...options, onError }, receipts);

  let isRecovered = false;
  const dispatcher = new Dispatcher({
    limits: messenger.limits,
    now,
    async listTurns() {
      if (!isRecovered) await journal.write((tx) => recover(tx, messenger));
      isRecovered = true;
      return listTurns(db, messenger.name);
    },
    sendNext: (chatId) => courier.sendNext(chatId),
    onError,
  });

  return {
    channel: {
      name: messenger.name,
      replyStatus: 'queued',
      onStored: () => undefined,
      queue: {
        add(tx, chat, message) {
          tx.afterCommit(() => dispatcher.wake());
          return enqueue(tx, messenger, chat, message);
        },
        retry(tx, message) {
          tx.afterCommit(() => dispatcher.wake());
          return requeue(tx, messenger, message);
        },
      },
    },
    start: () => dispatcher.start(),
    async stop() {
      const deadline = setTimeout(() => courier.recall(), STOP_GRACE_MS);
      await dispatcher.stop();
      clearTimeout(deadline);
    },
    onStatus: (update) => journal.write((tx) => receipts.noteStatus(tx, update)),
  };
}
