import { setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { codeOf } from '../cli/start-error';
import type { Journal } from '../live/journal';
import { MessengerFault } from '../messengers/messenger';
import { settle, unavailable } from './attach';
import { examine } from './examine';
import { UNAVAILABLE } from './files.text';
import { TooLarge, type Folder } from './folder';
import { DAY_MS } from './limits';
import { beginAttempt, refundAttempt, type Pending } from './store';

/** Rejects with a `MessengerFault`, and ends when its signal does. */
export type Download = (channel: string, ref: string, signal: AbortSignal) => Promise<Readable>;

export interface Patience {
  attemptMs: number;
  /** The wait after each failed attempt but the last. An outage uses up none of them. */
  pausesMs: number[];
}

interface Options {
  journal: Journal;
  folder: Folder;
  download: Download;
  onFault(error: unknown): void;
  patience?: Patience;
}

export interface Fetcher {
  /** Sees a pending attachment through. Asking again changes nothing. */
  fetch(id: string): void;
  /** Whatever is unfinished stays pending. */
  stop(): Promise<void>;
}

const AT_ONCE = 3;
const LONGEST_PAUSE_MS = 3_600_000;
const LONGEST_OUTAGE_MS = 7 * DAY_MS;
const DISK_FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL|storage_full)$/;
/** The pause when not even the outcome could be stored, as on a full disk. */
const STORAGE_PAUSE_MS = 60_000;
const PATIENCE: Patience = {
  attemptMs: 120_000,
  pausesMs: [1, 5, 30, 120, 600, 1_800, 3_600].map((seconds) => seconds * 1_000),
};

function finalReasonOf(error: unknown): string | undefined {
  if (error instanceof TooLarge) return UNAVAILABLE.tooLarge;
  return error instanceof MessengerFault && error.kind === 'refused' ? error.message : undefined;
}

/** A fault that says nothing about the file itself. */
function isOutage(error: unknown): boolean {
  if (error instanceof MessengerFault) return error.kind !== 'uncertain';
  return DISK_FULL.test(codeOf(error) ?? '');
}

export function createFetcher(options: Options): Fetcher {
  const { journal, folder, download, onFault, patience = PATIENCE } = options;
  const inTurn = pLimit(AT_ONCE);
  const underWay = new Map<string, Promise<void>>();
  const life = new AbortController();
  setMaxListeners(0, life.signal);

  async function save({ id, kind }: Pending, path: string): Promise<void> {
    const { facts, ...contents } = await examine(path, kind);
    await folder.keep(contents, (file) =>
      journal.write((tx) => settle(tx, id, { ...facts, file, state: 'ready' })),
    );
  }

  async function transfer(pending: Pending): Promise<void> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const deadline = setTimeout(abort, patience.attemptMs);
    life.signal.addEventListener('abort', abort);
    let source: Readable | undefined;
    try {
      life.signal.throwIfAborted();
      source = await download(pending.channel, pending.ref, attempt.signal);
      await folder.receive(source, (path) => save(pending, path), attempt.signal);
    } catch (error) {
      const isUncertain = error instanceof MessengerFault && error.kind === 'uncertain';
      if (!attempt.signal.aborted && !isUncertain) throw error;
      // Silence or a 5xx before the file has begun is the messenger's trouble, not the file's.
      throw new MessengerFault(source ? 'uncertain' : 'unreachable', UNAVAILABLE.notFetched);
    } finally {
      clearTimeout(deadline);
      life.signal.removeEventListener('abort', abort);
    }
  }

  async function giveUp({ id, detail }: Pending, reason: string): Promise<null> {
    await journal.write((tx) => settle(tx, id, unavailable(reason, detail)));
    return null;
  }

  /** The pause equals the time waited so far, so it doubles, and a restart does not reset it. */
  const pauseInOutage = (pending: Pending): Promise<number | undefined> =>
    journal.write(async (tx) => {
      const waitedMs = tx.now - pending.created_at;
      if (waitedMs >= LONGEST_OUTAGE_MS) return undefined;
      await refundAttempt(tx, pending);
      const { pausesMs } = patience;
      return Math.min(Math.max(waitedMs, Math.min(...pausesMs)), Math.max(...pausesMs));
    });

  /** Resolves to the pause before the next attempt, or to null if there is to be none. */
  async function tryOnce(id: string): Promise<number | null> {
    if (life.signal.aborted) return null;
    const pending = await journal.write((tx) => beginAttempt(tx, id));
    if (!pending) return null;
    const { pausesMs } = patience;
    if (pending.attempts > pausesMs.length + 1) return giveUp(pending, UNAVAILABLE.notFetched);

    try {
      await transfer(pending);
      return null;
    } catch (error) {
      if (life.signal.aborted) return null;
      const reason = finalReasonOf(error);
      if (reason) return giveUp(pending, reason);
      if (!(error instanceof MessengerFault)) onFault(error);

      const pauseMs = isOutage(error)
        ? await pauseInOutage(pending)
        : pausesMs[pending.attempts - 1];
      if (pauseMs === undefined) return giveUp(pending, UNAVAILABLE.notFetched);
      const askedMs = error instanceof MessengerFault ? (error.retryAfterMs ?? 0) : 0;
      return Math.min(Math.max(pauseMs, askedMs), LONGEST_PAUSE_MS);
    }
  }

  async function seeThrough(id: string): Promise<void> {
    for (;;) {
      const pauseMs = await inTurn(tryOnce, id).catch((error: unknown) => {
        onFault(error);
        return STORAGE_PAUSE_MS;
      });
      if (pauseMs === null) return;
      // The pause holds no turn. A stop cuts it short, and the next attempt then does nothing.
      await sleep(pauseMs, undefined, { signal: life.signal }).catch(() => undefined);
    }
  }

  return {
    fetch(id) {
      if (underWay.has(id)) return;
      underWay.set(
        id,
        seeThrough(id).finally(() => underWay.delete(id)),
      );
    },

    async stop() {
      life.abort();
      await Promise.all(underWay.values());
    },
  };
}
