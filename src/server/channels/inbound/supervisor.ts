// Keeps one messenger's updates coming for as long as the server runs.
import { pause, withDeadline } from '../../platform/timers';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import type { Health } from '../health';
import { MessengerFault, type Messenger } from '../messenger';
import type { Intake } from './intake';

interface Cursors {
  read(account: string): Promise<{ cursor: string | null; polledAt: number | null }>;
  write(account: string, cursor: string | null): Promise<void>;
}

export const cursorsOf = (db: Db, journal: ShopJournal, channel: string): Cursors => ({
  async read(account) {
    const row = await db
      .selectFrom('messenger_cursors')
      .select(['cursor', 'polled_at as polledAt'])
      .where('channel', '=', channel)
      .where('account', '=', account)
      .executeTakeFirst();
    return row ?? { cursor: null, polledAt: null };
  },

  write: (account, cursor) =>
    journal.write(async (tx) => {
      const row = { channel, account, cursor, polled_at: tx.now };
      await tx.db.replaceInto('messenger_cursors').values(row).execute();
    }),
});

const OPEN_TIMEOUT_MS = 30_000;
const POLL_SECONDS = 25;
/** Well beyond the time for which a poll is held. */
const POLL_TIMEOUT_MS = 90_000;
/** The least that an empty poll takes, should a proxy answer each at once. */
const EMPTY_POLL_MS = 250;
/** How often a poll that brought nothing is noted, so that a long stop can be told from silence. */
const NOTE_POLL_MS = 3_600_000;
const LONGEST_RETRY_MS = 10_000;
/** A webhook is silent when broken, so its subscription is renewed this often. */
const RENEW_MS = 5 * 60_000;

export interface Supervisor {
  /** Begins anew, dropping a poll that may hang on a connection from before an outage. */
  restart(): void;
  stop(): Promise<void>;
}

interface Options {
  messenger: Messenger;
  account: string;
  cursors: Cursors;
  intake: Intake;
  health: Pick<Health, 'received' | 'failedToReceive'>;
  now: () => number;
  /** The pause after a first failure, which doubles with each further one. */
  firstRetryMs: number;
}

function retryDelay(firstMs: number, failures: number, error: unknown): number {
  const asked = error instanceof MessengerFault ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(asked, Math.min(firstMs * 2 ** (failures - 1), LONGEST_RETRY_MS));
}

/** Returns at once: the first call to the messenger is made in the background. */
export function supervise(options: Options): Supervisor {
  const { messenger, account, cursors, intake, health, now, firstRetryMs } = options;
  const { retentionMs = Infinity } = messenger;
  let attempt = new AbortController();
  let isStopped = false;
  let failures = 0;
  let pollSeconds = POLL_SECONDS;

  function worked(): Promise<void> {
    failures = 0;
    pollSeconds = POLL_SECONDS;
    return health.received();
  }

  async function keepPolling(poll: NonNullable<Messenger['poll']>, life: AbortSignal) {
    let { cursor, polledAt } = await cursors.read(account);
    while (!life.aborted) {
      const began = performance.now();
      const batch = await withDeadline(POLL_TIMEOUT_MS, life, (signal) =>
        poll(cursor, signal, pollSeconds),
      );
      const sinceNoted = now() - (polledAt ?? 0);
      if (polledAt !== null && sinceNoted > retentionMs) {
        await intake([{ kind: 'gap', cause: 'lost' }], account);
      }
      // The next poll confirms this batch, so the cursor moves only once it is on disk.
      await intake(batch.updates, account);
      if (batch.cursor !== cursor || sinceNoted > NOTE_POLL_MS) {
        await cursors.write(account, batch.cursor);
        polledAt = now();
      }
      cursor = batch.cursor;
      await worked();
      const unspent = batch.updates.length === 0 ? EMPTY_POLL_MS - (performance.now() - began) : 0;
      const left = Math.max(unspent, messenger.limits.pollIntervalMs ?? 0);
      if (left > 0) await pause(left, life);
    }
  }

  async function run(): Promise<void> {
    let failedToOpen = false;
    while (!isStopped) {
      const { signal: life } = (attempt = new AbortController());
      let isOpen = false;
      try {
        await withDeadline(OPEN_TIMEOUT_MS, life, async (signal) => messenger.open?.(signal));
        isOpen = true;
        // Opening says nothing about a poll that failed: it works beside a second poller too.
        if (failedToOpen) await worked();
        failedToOpen = false;
        if (messenger.poll) await keepPolling(messenger.poll.bind(messenger), life);
        else await pause(RENEW_MS, life);
      } catch (error) {
        if (life.aborted) continue;
        failedToOpen = !isOpen;
        failures += 1;
        // A short poll shows at once that the trouble is over. A rival shows only in a long one.
        const hasRival = error instanceof MessengerFault && error.kind === 'conflict';
        pollSeconds = hasRival ? POLL_SECONDS : 1;
        await health.failedToReceive(error);
        await pause(retryDelay(firstRetryMs, failures, error), life);
      }
    }
  }

  const running = run();

  return {
    restart: () => attempt.abort(),
    stop() {
      isStopped = true;
      attempt.abort();
      return running;
    },
  };
}
