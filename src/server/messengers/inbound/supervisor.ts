// Keeps one messenger connected for as long as the server runs.
import type { Health } from '../health/health';
import { MessengerFault, type Messenger } from '../messenger';
import type { Cursors } from './cursors';
import type { Intake } from './intake';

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
  suspect(fault: MessengerFault): void;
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

/** Ends early, without an error, when `signal` aborts. */
const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => {
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    }
  });

function retryDelay(firstMs: number, failures: number, error: unknown): number {
  const asked = error instanceof MessengerFault ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(asked, Math.min(firstMs * 2 ** (failures - 1), LONGEST_RETRY_MS));
}

/** Returns at once: the first call to the messenger is made in the background. */
export function supervise(options: Options): Supervisor {
  const { messenger, cursors, intake, health, firstRetryMs = FIRST_RETRY_MS } = options;
  const life = new AbortController();
  let doubt = new AbortController();
  let failures = 0;

  async function within<Result>(
    ms: number,
    call: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    life.signal.throwIfAborted();
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, ms);
    life.signal.addEventListener('abort', abort);
    try {
      return await call(attempt.signal);
    } finally {
      clearTimeout(timer);
      life.signal.removeEventListener('abort', abort);
    }
  }

  function worked(): Promise<void> {
    failures = 0;
    return health.worked();
  }

  async function keepPolling(poll: NonNullable<Messenger['poll']>, account: string) {
    let cursor = await cursors.read(account);
    while (!life.signal.aborted) {
      const began = performance.now();
      const batch = await within(POLL_TIMEOUT_MS, (signal) => poll(cursor, signal));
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
    doubt = new AbortController();
    await worked();
    if (!life.signal.aborted) await pause(RECHECK_MS, doubt.signal);
    await pause(firstRetryMs, life.signal);
  }

  async function run(): Promise<void> {
    let failedToOpen = false;
    while (!life.signal.aborted) {
      let isOpen = false;
      try {
        const { account } = await within(OPEN_TIMEOUT_MS, (signal) => messenger.open(signal));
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
    suspect(fault) {
      // These two are about one customer or one message.
      if (life.signal.aborted || fault.kind === 'refused' || fault.kind === 'throttled') return;
      reporting = health.failed(fault);
      doubt.abort();
    },

    async stop() {
      life.abort();
      doubt.abort();
      await Promise.all([running, reporting]);
    },
  };
}
