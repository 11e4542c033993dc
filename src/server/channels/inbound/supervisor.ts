// Keeps one messenger connected for as long as the server runs.
import { pause, withDeadline } from '../../platform/timers';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import type { Health } from '../health';
import { MessengerFault, type Messenger } from '../messenger';
import type { Intake } from './intake';

export interface Cursors {
  read(account: string): Promise<string | null>;
  write(account: string, cursor: string | null): Promise<void>;
}

export const cursorsOf = (db: Db, journal: ShopJournal, channel: string): Cursors => ({
  async read(account) {
    const row = await db
      .selectFrom('messenger_cursors')
      .select('cursor')
      .where('channel', '=', channel)
      .where('account', '=', account)
      .executeTakeFirst();
    return row?.cursor ?? null;
  },

  write: (account, cursor) =>
    journal.write(async (tx) => {
      await tx.db.replaceInto('messenger_cursors').values({ channel, account, cursor }).execute();
    }),
});

const OPEN_TIMEOUT_MS = 30_000;
/** Well beyond the time for which any messenger holds a poll. */
const POLL_TIMEOUT_MS = 90_000;
/** The least that an empty poll takes, should a proxy answer each at once. */
const EMPTY_POLL_MS = 250;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 30_000;
/** A webhook is silent when broken, so its token and subscription are checked this often. */
export const RECHECK_MS = 5 * 60_000;

export interface Supervisor {
  /** Says that a call made elsewhere failed. The next check that passes clears it. */
  reportFault(fault: MessengerFault): void;
  stop(): Promise<void>;
}

interface Options {
  messenger: Messenger;
  cursors: Cursors;
  intake: Intake;
  health: Pick<Health, 'worked' | 'failed'>;
  /** Told when the messenger says that updates were lost. */
  onGap?(): void;
  /** The pause after a first failure, which doubles with each further one. */
  firstRetryMs?: number;
}

function retryDelay(firstMs: number, failures: number, error: unknown): number {
  const asked = error instanceof MessengerFault ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(asked, Math.min(firstMs * 2 ** (failures - 1), LONGEST_RETRY_MS));
}

/** Returns at once: the first call to the messenger is made in the background. */
export function supervise(options: Options): Supervisor {
  const { messenger, cursors, intake, health, firstRetryMs = FIRST_RETRY_MS } = options;
  const life = new AbortController();
  let recheck = new AbortController();
  let failures = 0;

  function worked(): Promise<void> {
    failures = 0;
    return health.worked();
  }

  async function keepPolling(poll: NonNullable<Messenger['poll']>, account: string) {
    let cursor = await cursors.read(account);
    while (!life.signal.aborted) {
      const began = performance.now();
      const batch = await withDeadline(POLL_TIMEOUT_MS, life.signal, (signal) =>
        poll(cursor, signal),
      );
      if (batch.hasGap) options.onGap?.();
      // The next poll confirms this batch, so the cursor moves only once it is on disk.
      await intake(batch.updates);
      if (batch.cursor !== cursor) await cursors.write(account, batch.cursor);
      cursor = batch.cursor;
      await worked();
      const left = EMPTY_POLL_MS - (performance.now() - began);
      if (batch.updates.length === 0 && left > 0) await pause(left, life.signal);
    }
  }

  async function awaitRecheck(): Promise<void> {
    recheck = new AbortController();
    await worked();
    if (!life.signal.aborted) await pause(RECHECK_MS, recheck.signal);
    await pause(firstRetryMs, life.signal);
  }

  async function run(): Promise<void> {
    let failedToOpen = false;
    while (!life.signal.aborted) {
      let isOpen = false;
      try {
        const { account } = await withDeadline(OPEN_TIMEOUT_MS, life.signal, (signal) =>
          messenger.open(signal),
        );
        isOpen = true;
        // Opening says nothing about a poll that failed: it works beside a second poller too.
        if (failedToOpen) await worked();
        failedToOpen = false;
        if (messenger.poll) await keepPolling(messenger.poll.bind(messenger), account);
        else await awaitRecheck();
      } catch (error) {
        if (life.signal.aborted) return;
        failedToOpen = !isOpen;
        failures += 1;
        await health.failed(error);
        await pause(retryDelay(firstRetryMs, failures, error), life.signal);
      }
    }
  }

  const running = run();
  let reporting = Promise.resolve();

  return {
    reportFault(fault) {
      // These two are about one customer or one message.
      if (life.signal.aborted || fault.kind === 'refused' || fault.kind === 'throttled') return;
      reporting = health.failed(fault);
      recheck.abort();
    },

    async stop() {
      life.abort();
      recheck.abort();
      await Promise.all([running, reporting]);
    },
  };
}
