// Closing, snoozing and spam, and the timer that ends snoozes.
import type { ChatPatch } from '../../../contract/chat-requests';
import { MAX_SNOOZE_DAYS } from '../../../contract/limits';
import { Failure } from '../../platform/http/failure';
import type { ShopJournal, Subscriber, Tx } from '../events';
import { closeChat, hasNews, type Seen } from '../messages/settle';
import type { ChatRow, Db } from '../schema/tables';
import { findChats, keepIfSample, stepChat } from './store';

const DAY_MS = 86_400_000;
/** Timers stand still while a computer sleeps, so one long wait could end late. */
const MAX_WAIT_MS = 15_000;
const WOKEN_AT_ONCE = 25;

async function snooze(tx: Tx, before: ChatRow, until: number): Promise<ChatRow> {
  if (until <= tx.now || until > tx.now + MAX_SNOOZE_DAYS * DAY_MS) {
    throw new Failure('invalid_request', 'Отложить чат можно на будущее, и не больше чем на год.');
  }
  const chat = await stepChat(tx, before, { type: 'operator.snoozed', until });
  await tx.raise({ type: 'chat.snoozed', chat });
  return chat;
}

export async function setStatus(tx: Tx, chat: ChatRow, patch: ChatPatch): Promise<ChatRow> {
  const { status, snoozedUntil } = patch;
  if (!status && !snoozedUntil) return chat;
  if (status !== chat.status) await keepIfSample(tx, chat);
  if (status === 'open') return stepChat(tx, chat, { type: 'operator.reopened' });
  if (status === 'spam') return stepChat(tx, chat, { type: 'operator.markedSpam' });
  if (await hasNews(tx.db, chat, patch)) throw new Failure('chat_has_news');
  return snoozedUntil ? snooze(tx, chat, Date.parse(snoozedUntil)) : closeChat(tx, chat);
}

/** One of several to close. A chat with news stays as it is, and so does spam. */
export async function closeIfSeen(tx: Tx, id: string, seen: Seen): Promise<ChatRow | undefined> {
  const [chat] = await findChats(tx.db, [id]);
  if (!chat || chat.status === 'spam' || (await hasNews(tx.db, chat, seen))) return chat;
  await keepIfSample(tx, chat);
  return closeChat(tx, chat);
}

const snoozed = (db: Db) =>
  db.selectFrom('chats').where('snoozed_until', 'is not', null).orderBy('snoozed_until');

async function wakeDue(tx: Tx): Promise<void> {
  const due = snoozed(tx.db).selectAll().where('snoozed_until', '<=', tx.now);
  for (const before of await due.limit(WOKEN_AT_ONCE).execute()) {
    const chat = await stepChat(tx, before, { type: 'time.passed' });
    await tx.raise({ type: 'chat.snoozeEnded', chat });
  }
}

interface Options {
  db: Db;
  journal: ShopJournal;
  now: () => number;
  onFault(error: unknown): void;
}

interface Snoozes {
  subscriber: Subscriber;
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** The database says when each snooze ends, so a restart loses none. */
export function createSnoozes({ db, journal, now, onFault }: Options): Snoozes {
  let timer: NodeJS.Timeout | undefined;
  let lastLook = Promise.resolve();
  let isStopped = false;

  /** Returns how long it is until the next snooze ends. */
  async function wakeAll(): Promise<number> {
    for (;;) {
      const next = await snoozed(db).select('snoozed_until').limit(1).executeTakeFirst();
      const left = (next?.snoozed_until ?? Infinity) - now();
      if (left > 0 || isStopped) return left;
      await journal.write(wakeDue);
    }
  }

  async function wakeAndWait(): Promise<void> {
    clearTimeout(timer);
    if (isStopped) return;
    const left = await wakeAll().catch((error: unknown) => (onFault(error), MAX_WAIT_MS));
    if (left < Infinity) timer = setTimeout(look, Math.min(left, MAX_WAIT_MS)).unref();
  }
  const look = (): Promise<void> => (lastLook = lastLook.then(wakeAndWait));

  return {
    subscriber: { 'chat.snoozed': (tx) => tx.afterCommit(look) },
    start: look,
    stop() {
      isStopped = true;
      return look();
    },
  };
}
