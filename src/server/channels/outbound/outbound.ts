import type { WireMessage } from '../../../contract/message';
import type { Tx } from '../../shop/events';
import type { ChatRow } from '../../shop/schema/tables';
import type { Link } from '../link';
import { Dispatcher } from './dispatcher';
import { enqueue, giveUpOverdue, recover, requeue } from './queue';
import { Receipts, type StatusUpdate } from './receipts';
import { Sender, type SenderOptions } from './sender';
import { listTurns } from './store';

/** How long a stop waits for the sends in flight. */
export const STOP_GRACE_MS = 2_000;
const OVERDUE_CHECK_MS = 60_000;

export interface OutboundOptions extends SenderOptions {
  now: () => number;
  link: Pick<Link, 'account' | 'isDown' | 'admits' | 'verify' | 'noteSend'>;
}

/** One messenger's durable queue of replies. */
export interface Outbound {
  /** Takes a reply that has just been stored, whether or not sending has started. */
  add(tx: Tx, chat: ChatRow, message: WireMessage): Promise<void>;
  /** Takes again a reply that is `failed` or `unknown`. */
  retry(tx: Tx, message: WireMessage): Promise<void>;
  start(): void;
  /** Says that the messenger has answered, so what waited for it may leave. */
  resume(): void;
  /** Final. What is still queued goes after the messenger's next start. */
  stop(): Promise<void>;
  /** Resolves once the status is on disk. */
  onStatus(update: StatusUpdate, account: string | undefined): Promise<void>;
}

export function createOutbound(options: OutboundOptions): Outbound {
  const { db, journal, now, messenger, link, onError } = options;
  const receipts = new Receipts(messenger.name);
  const sender = new Sender(options, receipts);

  let isRecovered = false;
  const dispatcher = new Dispatcher({
    limits: messenger.limits,
    now,
    async listTurns() {
      if (!isRecovered) await journal.write((tx) => recover(tx, messenger));
      isRecovered = true;
      return listTurns(db, messenger.name);
    },
    admits: (inFlight) => link.admits(inFlight),
    sendNext: (chatId) => sender.sendNext(chatId),
    onError,
  });

  let overdueCheck: NodeJS.Timeout | undefined;
  function checkOverdue(): void {
    if (link.isDown) journal.write((tx) => giveUpOverdue(tx, messenger)).catch(onError);
  }

  return {
    // The messenger may have gone down a moment ago, so a new reply waits for a new answer.
    add(tx, chat, message) {
      tx.afterCommit(() => link.verify());
      return enqueue(tx, messenger, chat, message);
    },
    retry(tx, message) {
      tx.afterCommit(() => link.verify());
      return requeue(tx, messenger, message);
    },
    start() {
      dispatcher.start();
      overdueCheck = setInterval(checkOverdue, OVERDUE_CHECK_MS);
    },
    resume: () => dispatcher.wake(),
    async stop() {
      clearInterval(overdueCheck);
      const deadline = setTimeout(() => sender.abort(), STOP_GRACE_MS);
      await dispatcher.stop();
      clearTimeout(deadline);
    },
    async onStatus(update, account) {
      await journal.write((tx) => receipts.noteStatus(tx, update, account));
      if (update.retryAfterMs !== undefined) dispatcher.wake();
    },
  };
}
