import { setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import pLimit from 'p-limit';
import type { WireMessage } from '../../../contract/message';
import { codeOf } from '../../platform/errors';
import { Failure } from '../../platform/http/failure';
import { pause, withDeadline } from '../../platform/timers';
import type { ShopJournal, Subscriber, Tx } from '../../shop/events';
import { unavailable } from '../../shop/files/attach';
import { TooLarge, type Folder } from '../../shop/files/folder';
import type { Images } from '../../shop/files/images';
import { DAY_MS, MAX_CHAT_MB_A_DAY, MB, UNAVAILABLE } from '../../shop/files/limits';
import {
  beginAttempt,
  listPendingIds,
  refundAttempt,
  sumRecentFiles,
  type Pending,
} from '../../shop/files/store';
import { settleAttachment } from '../../shop/messages/edits';
import type { Db } from '../../shop/schema/tables';
import { MessengerFault } from '../messenger';

/** Rejects with a `MessengerFault`, and ends when its signal does. */
export type Download = (channel: string, ref: string, signal: AbortSignal) => Promise<Readable>;

interface Patience {
  attemptMs: number;
  /** The wait after each failed attempt but the last. An outage uses up none of them. */
  pausesMs: number[];
}

interface Options {
  db: Db;
  journal: ShopJournal;
  folder: Folder;
  images: Images;
  download: Download;
  onFault(error: unknown): void;
  patience?: Patience;
}

/** Fetches the files that came with messengers' messages. */
interface Downloads {
  subscriber: Subscriber;
  /** Takes up what the last run left pending. */
  start(): Promise<void>;
  /** Whatever is unfinished stays pending. */
  stop(): Promise<void>;
}

const AT_ONCE = 3;
const LONGEST_PAUSE_MS = 3_600_000;
const LONGEST_OUTAGE_MS = 7 * DAY_MS;
const DISK_FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL|storage_full|storage_gone)$/;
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

export function createDownloads(options: Options): Downloads {
  const { db, journal, folder, images, download, onFault, patience = PATIENCE } = options;
  const inTurn = pLimit(AT_ONCE);
  const underWay = new Map<string, Promise<void>>();
  const life = new AbortController();
  setMaxListeners(0, life.signal);

  async function save({ id, ...claim }: Pending, path: string): Promise<void> {
    const { facts, ...contents } = await images.examine(path, claim);
    await folder.keep(contents, (file) =>
      journal.write((tx) => settleAttachment(tx, id, { ...facts, file, state: 'ready' })),
    );
  }

  const transfer = (pending: Pending): Promise<void> =>
    withDeadline(patience.attemptMs, life.signal, async (signal) => {
      let source: Readable | undefined;
      try {
        signal.throwIfAborted();
        source = await download(pending.channel, pending.ref, signal);
        await folder.receive(source, (path) => save(pending, path), signal);
      } catch (error) {
        const isUncertain = error instanceof MessengerFault && error.kind === 'uncertain';
        if (!signal.aborted && !isUncertain) throw error;
        // Silence or a 5xx before the file has begun is the messenger's trouble, not the file's.
        throw new MessengerFault(source ? 'uncertain' : 'unreachable', UNAVAILABLE.notFetched);
      }
    });

  async function giveUp({ id, detail }: Pending, reason: string): Promise<null> {
    await journal.write((tx) => settleAttachment(tx, id, unavailable(reason, detail)));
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
    const received = await sumRecentFiles(db, id, pending.created_at);
    if (received >= MAX_CHAT_MB_A_DAY * MB) return giveUp(pending, UNAVAILABLE.tooMuch);

    try {
      if (!folder.hasRoomForStrangers()) throw new Failure('storage_full');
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
      await pause(pauseMs, life.signal);
    }
  }

  function fetch(id: string): void {
    if (underWay.has(id)) return;
    underWay.set(
      id,
      seeThrough(id).finally(() => underWay.delete(id)),
    );
  }

  function fetchFilesOf(tx: Tx, { message }: { message: WireMessage }): void {
    for (const { id, state } of message.attachments) {
      if (state === 'pending') tx.afterCommit(() => fetch(id));
    }
  }

  return {
    subscriber: { 'message.stored': fetchFilesOf, 'message.edited': fetchFilesOf },
    start: async () => (await listPendingIds(db)).forEach(fetch),

    async stop() {
      life.abort();
      await Promise.all(underWay.values());
    },
  };
}
