// Does the work that chats are owed. The database says what that is; timers only say when.
import { PAUSE_MS } from '../../shop/chats/chat-life.rules';
import { findChats, stepChat } from '../../shop/chats/store';
import type { ShopJournal, Subscriber, Tx } from '../../shop/events';
import type { ChatRow, Db } from '../../shop/schema/tables';
import { forgetDialogue } from '../dialogue/store';
import { readBurst } from './burst';
import { FAILED, type Engines } from './engines';
import { passOnLeftDialogues, storeSuggestion, storeVerdict } from './outcome';
import { Scheduler } from './scheduler';

/** How often lapsed pauses are ended, and work that a fault interrupted is taken up again. */
export const SWEEP_MS = 15_000;

/** In a rush, the worker is not asked at every commit whether it is ready. */
const PREPARE_EVERY_MS = 500;

/** How many times a turn is taken up again after the process has died in the middle of it. */
export const MAX_RESUMPTIONS = 2;

interface Options {
  db: Db;
  journal: ShopJournal;
  engines: Engines;
  /** Whether a channel is there to carry a message to this chat's customer. */
  reaches(chat: ChatRow): boolean;
  now: () => number;
  quietMs: number;
  onFault(error: unknown): void;
}

interface Assistant {
  subscriber: Subscriber;
  start(): Promise<void>;
  /** What is unfinished is done at the next start. */
  stop(): Promise<void>;
}

async function endLapsedPauses(tx: Tx): Promise<void> {
  const quiet = tx.db
    .selectFrom('chats')
    .selectAll()
    .where('assistant_pause', 'is not', null)
    .where('updated_at', '<=', tx.now - PAUSE_MS)
    .where('waiting_since', 'is', null)
    .where('held_since', 'is', null);
  for (const chat of await quiet.execute()) await stepChat(tx, chat, { type: 'time.passed' });
}

async function leaveAllToPeople(tx: Tx): Promise<void> {
  const owed = tx.db.selectFrom('chats').selectAll().where('assistant_task', '=', 'answer');
  for (const chat of await owed.execute()) await stepChat(tx, chat, { type: 'assistant.stopped' });
}

async function listOwed(db: Db): Promise<string[]> {
  const owed = db.selectFrom('chats').select('id').where('assistant_task', 'is not', null);
  return (await owed.execute()).map(({ id }) => id);
}

/** Written before the work, so that it stands if the work kills the process. */
async function countResumption(tx: Tx, chatId: string): Promise<number> {
  if ((await findChats(tx.db, [chatId])).length === 0) return 0;
  const { attempts } = await tx.db
    .insertInto('resumed_turns')
    .values({ chat_id: chatId, attempts: 1 })
    .onConflict((row) => row.doUpdateSet((eb) => ({ attempts: eb('attempts', '+', 1) })))
    .returning('attempts')
    .executeTakeFirstOrThrow();
  return attempts;
}

export function createAssistant(options: Options): Assistant {
  const { db, journal, engines, reaches, now, quietMs, onFault } = options;
  const scheduler = new Scheduler({ quietMs, now, work });
  const running = new AbortController();
  /** The chats that were owed work at the start. Only their turns pay for being counted. */
  const resumed = new Set<string>();
  /** By chat, the `burst_from` of a burst that no engine may read again. */
  const failed = new Map<string, number>();
  const hasFailed = (chat: ChatRow): boolean => failed.get(chat.id) === chat.burst_from;

  const findChat = async (id: string): Promise<ChatRow | undefined> =>
    (await findChats(db, [id]))[0];

  // A message aborts the turn once it is committed, so a later write sees that in `signal`.
  const writeUnlessAborted = (signal: AbortSignal, store: (tx: Tx) => Promise<unknown>) =>
    journal.write(async (tx) => (signal.aborted ? undefined : store(tx)));

  async function answer(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const verdict = hasFailed(chat) ? FAILED : await engines.decide(burst, signal);
    if (verdict === FAILED && !signal.aborted) failed.set(chat.id, chat.burst_from);
    await writeUnlessAborted(signal, (tx) => storeVerdict(tx, burst, verdict, reaches));
  }

  async function suggest(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const sources = hasFailed(chat) ? [] : await engines.suggest(burst, signal);
    await writeUnlessAborted(signal, (tx) => storeSuggestion(tx, burst, sources));
  }

  async function work(chatId: string, signal: AbortSignal): Promise<boolean> {
    try {
      const isResumed = resumed.has(chatId);
      const attempts = isResumed ? await journal.write((tx) => countResumption(tx, chatId)) : 0;
      resumed.delete(chatId);

      // An answer that ends with a person leaves a suggestion to make, in the same turn.
      for (const [task, perform] of [
        ['answer', answer],
        ['suggest', suggest],
      ] as const) {
        const chat = await findChat(chatId);
        if (chat?.assistant_task !== task) continue;
        if (attempts > MAX_RESUMPTIONS) failed.set(chatId, chat.burst_from);
        await perform(chat, signal);
      }
      if (!signal.aborted) failed.delete(chatId);
      // Asked in the journal's order, so that no message slips in between this and the turn's end.
      return await journal.write(async (tx) => {
        await tx.db.deleteFrom('resumed_turns').where('chat_id', '=', chatId).execute();
        const [chat] = await findChats(tx.db, [chatId]);
        return Boolean(chat?.assistant_task);
      });
    } catch (error) {
      onFault(error);
      return false;
    }
  }

  const sweep = (): Promise<void> =>
    journal
      .write(async (tx) => {
        await endLapsedPauses(tx);
        await passOnLeftDialogues(tx);
        for (const id of await listOwed(tx.db)) scheduler.ensure(id);
      })
      .catch(onFault);

  let lastSweep = Promise.resolve();
  let sweeper: NodeJS.Timeout | undefined;
  let isPreparing = false;
  let preparedAt = -Infinity;

  /** The quiet time hides the start of the worker, and the indexing of a changed Guide. */
  function expectQuestion(chat: ChatRow): void {
    scheduler.putOff(chat.id);
    // The sample chats are written before the start, and need no worker.
    if (isPreparing || !sweeper || Math.abs(now() - preparedAt) < PREPARE_EVERY_MS) return;
    isPreparing = true;
    preparedAt = now();
    void engines.prepare(chat, running.signal).then(() => (isPreparing = false));
  }

  return {
    subscriber: {
      async 'message.stored'(tx, { chat, message: { author, external } }) {
        if (chat.status === 'spam') return;
        if (author === 'customer') tx.afterCommit(() => expectQuestion(chat));
        // A reply leaves a task only for messages that its writer had not seen.
        if (author === 'operator' && external !== 'automatic') {
          tx.afterCommit(() => scheduler[chat.assistant_task ? 'putOff' : 'cancel'](chat.id));
          await forgetDialogue(tx, chat.id);
        }
      },
      'message.edited': (tx, { chat }) => tx.afterCommit(() => scheduler.putOff(chat.id)),
      'chat.spamChanged': (tx, { chat }) => tx.afterCommit(() => scheduler.cancel(chat.id)),
      'chat.erased': (tx, { chat }) => tx.afterCommit(() => scheduler.cancel(chat.id)),
      'assistant.stopped': leaveAllToPeople,
    },

    async start() {
      for (const id of await listOwed(db)) resumed.add(id);
      await sweep();
      sweeper = setInterval(() => void (lastSweep = sweep()), SWEEP_MS).unref();
    },

    async stop() {
      clearInterval(sweeper);
      running.abort();
      await Promise.all([scheduler.stop(), lastSweep]);
    },
  };
}
