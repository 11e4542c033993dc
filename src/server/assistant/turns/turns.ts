// Does the work that chats are owed. The database says what that is; timers only say when.
import { PAUSE_MS } from '../../shop/chats/chat-life.machine';
import { findChats, stepChat } from '../../shop/chats/store';
import type { ShopJournal, Subscriber, Tx } from '../../shop/events';
import type { ChatRow, Db } from '../../shop/schema/tables';
import { readBurst } from './burst';
import type { Engines } from './engines';
import { storeSuggestion, storeVerdict } from './outcome';
import { Scheduler } from './scheduler';

/** How often lapsed pauses are ended, and work that a fault interrupted is taken up again. */
export const SWEEP_MS = 15_000;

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

export interface Assistant {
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
    .where('waiting_since', 'is', null);
  for (const chat of await quiet.execute()) await stepChat(tx, chat, { type: 'time.passed' });
}

async function leaveAllToPeople(tx: Tx): Promise<void> {
  const owed = tx.db.selectFrom('chats').selectAll().where('assistant_task', '=', 'answer');
  for (const chat of await owed.execute()) await stepChat(tx, chat, { type: 'assistant.stopped' });
}

export function createAssistant(options: Options): Assistant {
  const { db, journal, engines, reaches, now, quietMs, onFault } = options;
  const scheduler = new Scheduler({ quietMs, now, work });

  const findChat = async (id: string): Promise<ChatRow | undefined> =>
    (await findChats(db, [id]))[0];

  // A message aborts the turn once it is committed, so a later write sees that in `signal`.
  const writeUnlessAborted = (signal: AbortSignal, store: (tx: Tx) => Promise<unknown>) =>
    journal.write(async (tx) => (signal.aborted ? undefined : store(tx)));

  async function answer(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const verdict = await engines.decide(burst, signal);
    await writeUnlessAborted(signal, (tx) => storeVerdict(tx, burst, verdict, reaches));
  }

  async function suggest(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const sources = await engines.suggest(burst, signal);
    await writeUnlessAborted(signal, (tx) => storeSuggestion(tx, burst, sources));
  }

  async function work(chatId: string, signal: AbortSignal): Promise<boolean> {
    try {
      // An answer that ends with a person leaves a suggestion to make, in the same turn.
      for (const [task, perform] of [
        ['answer', answer],
        ['suggest', suggest],
      ] as const) {
        const chat = await findChat(chatId);
        if (chat?.assistant_task === task) await perform(chat, signal);
      }
      // Asked in the journal's order, so that no message slips in between this and the turn's end.
      return await journal.write(async (tx) => {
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
        const owed = tx.db.selectFrom('chats').select('id').where('assistant_task', 'is not', null);
        for (const { id } of await owed.execute()) scheduler.ensure(id);
      })
      .catch(onFault);

  let lastSweep = Promise.resolve();
  let sweeper: NodeJS.Timeout | undefined;

  return {
    subscriber: {
      'message.stored'(tx, { chat, message: { author } }) {
        if (author === 'customer') tx.afterCommit(() => scheduler.putOff(chat.id));
        if (author === 'operator') tx.afterCommit(() => scheduler.cancel(chat.id));
      },
      'message.edited': (tx, { chat }) => tx.afterCommit(() => scheduler.putOff(chat.id)),
      'chat.erased': (tx, { chat }) => tx.afterCommit(() => scheduler.cancel(chat.id)),
      'assistant.stopped': leaveAllToPeople,
    },

    async start() {
      await sweep();
      sweeper = setInterval(() => void (lastSweep = sweep()), SWEEP_MS).unref();
    },

    async stop() {
      clearInterval(sweeper);
      await Promise.all([scheduler.stop(), lastSweep]);
    },
  };
}
