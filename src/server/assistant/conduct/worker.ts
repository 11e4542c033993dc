// Does the work that chats are owed. The database says what that is; timers only say when.
import type { LiveFrame } from '../../../contract/live';
import { findChats } from '../../chats/store';
import type { ChatRow } from '../../chats/wire';
import type { Db } from '../../db/tables';
import type { Journal, Tx } from '../../live/journal';
import type { Exchange } from '../../messages/exchange';
import type { Adviser } from './adviser';
import { readBurst } from './burst';
import { endLapsedPauses } from './chat-state';
import { storeSuggestion, storeVerdict } from './outcome';
import { Scheduler } from './scheduler';

/** How often lapsed pauses are ended, and work that a fault interrupted is taken up again. */
export const SWEEP_MS = 15_000;

interface Options {
  db: Db;
  journal: Journal;
  exchange: Exchange;
  adviser: Adviser;
  now: () => number;
  quietMs: number;
  onFault(error: unknown): void;
}

/** Resolves to the function that stops it. What is unfinished then is done at the next start. */
export async function startAssistant(options: Options): Promise<() => Promise<void>> {
  const { db, journal, exchange, adviser, now, quietMs, onFault } = options;
  const scheduler = new Scheduler({ quietMs, now, work });

  const findChat = async (id: string): Promise<ChatRow | undefined> =>
    (await findChats(db, [id]))[0];

  // A message aborts the turn before the next write begins, so inside a write `signal` is exact.
  const writeUnlessAborted = (signal: AbortSignal, store: (tx: Tx) => Promise<void>) =>
    journal.write(async (tx) => (signal.aborted ? undefined : store(tx)));

  async function answer(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const verdict = await adviser.decide(burst, signal);
    await writeUnlessAborted(signal, (tx) => storeVerdict(tx, exchange, burst, verdict));
  }

  async function suggest(chat: ChatRow, signal: AbortSignal): Promise<void> {
    const burst = await readBurst(db, chat);
    const sources = await adviser.suggest(burst, signal);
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

  function hear(frame: LiveFrame): void {
    if (frame.type !== 'changes') return;
    for (const change of frame.changes) {
      if (change.kind === 'chat.deleted') scheduler.cancel(change.id);
      if (change.kind !== 'message') continue;
      const { author, chatId } = change.message;
      if (author === 'customer') scheduler.putOff(chatId);
      if (author === 'operator') scheduler.cancel(chatId);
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

  const life = new AbortController();
  await journal.follow(undefined, hear, life.signal);
  await sweep();
  let lastSweep = Promise.resolve();
  const sweeper = setInterval(() => void (lastSweep = sweep()), SWEEP_MS).unref();

  return async () => {
    life.abort();
    clearInterval(sweeper);
    await Promise.all([scheduler.stop(), lastSweep]);
  };
}
