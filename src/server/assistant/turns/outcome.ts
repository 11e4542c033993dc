// Stores what the assistant decided. A decision takes time, so each write first checks, in its own
// transaction, that the chat still wants it.
import type { HandoffReason } from '../../../contract/handoff';
import type { BurstEnd } from '../../shop/chats/chat-life.events';
import { findChats, stepChat } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { appendMessage } from '../../shop/messages/store';
import type { ChatRow, Db } from '../../shop/schema/tables';
import { readShopSettings } from '../../shop/settings/store';
import type { Verdict } from '../engine';
import { inboundFrom, type Burst } from './burst';
import { FAILED } from './engines';
import { handoffNotice, replyFor } from './wording';

// The shop's recent replies keep the assistant from repeating itself.

const RECENT_MS = 30 * 60_000;
const RECENT_REPLIES = 20;
const PUZZLED = /^[\s!.]*[?❓][\s!.?❓]*$/u;

interface Reply {
  author: string;
  content: string;
  sources: string;
}

/** Latest first. */
async function readRecentReplies({ db, now }: Tx, chatId: string): Promise<Reply[]> {
  const latest = await db
    .selectFrom('messages')
    .select(['author', 'content', 'sources', 'created_at'])
    .where('chat_id', '=', chatId)
    .where('is_inbound', '=', 0)
    .orderBy('id', 'desc')
    .limit(RECENT_REPLIES)
    .execute();
  return latest.filter((reply) => reply.created_at > now - RECENT_MS);
}

const isAnswer = ({ author, sources }: Reply): boolean =>
  author === 'assistant' && sources !== '[]';
const isOfSubstance = (message: Reply): boolean =>
  message.author === 'operator' || isAnswer(message);

/** Whether the assistant has said this courtesy, and the shop nothing of substance since. */
function wouldRepeat(recent: Reply[], text: string): boolean {
  const latest = recent.find((message) => message.content === text || isOfSubstance(message));
  return latest !== undefined && !isOfSubstance(latest);
}

/** The customer's question, if the burst shows that the assistant's answer to it did not help. */
function unhelpedQuestion(recent: Reply[], burst: Burst, verdict: Verdict): string | undefined {
  const { text } = burst;
  if (PUZZLED.test(text) && recent[0] && isAnswer(recent[0])) {
    return burst.earlier.findLast(({ author }) => author === 'customer')?.content ?? text;
  }
  if (verdict.kind !== 'answer') return undefined;
  const lastTwo = recent.filter(isOfSubstance).slice(0, 2);
  const same = lastTwo.filter((message) => isAnswer(message) && message.content === verdict.text);
  return same.length === 2 ? text : undefined;
}

/** The chat as it is now, unless someone has since dealt with the burst or deleted the chat. */
async function findIfOwed(db: Db, { chat: before }: Burst): Promise<ChatRow | undefined> {
  const [chat] = await findChats(db, [before.id]);
  const isOwed =
    chat?.assistant_task === before.assistant_task && chat.burst_from === before.burst_from;
  return isOwed ? chat : undefined;
}

/** Whatever a steady writer has added meanwhile becomes the next burst. */
async function endOf(db: Db, { chat, lastId }: Burst): Promise<BurstEnd> {
  const later = inboundFrom(db, chat.id, lastId + 1).select(['id', 'created_at as at']);
  return { lastId, added: await later.orderBy('id').execute() };
}

/** Tells the customer, and leaves the trace that the Guide and Analytics learn from. */
export async function handOff(
  tx: Tx,
  chat: ChatRow,
  reason: HandoffReason,
  text: string | null,
): Promise<void> {
  const question = reason === 'unknown' ? text : null;
  await tx.db
    .insertInto('handoffs')
    .values({ chat_id: chat.id, reason, question, created_at: tx.now })
    .execute();
  const content = handoffNotice(await readShopSettings(tx.db), reason, tx.now);
  const notice = { author: 'assistant', content } as const;
  await appendMessage(tx, chat, notice, { type: 'assistant.handedOff', reason });
}

export async function storeVerdict(
  tx: Tx,
  burst: Burst,
  verdict: Verdict,
  reaches: (chat: ChatRow) => boolean,
): Promise<unknown> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  if (!reaches(chat)) return stepChat(tx, chat, { type: 'assistant.stopped' });

  const recent = await readRecentReplies(tx, chat.id);
  const unhelped = unhelpedQuestion(recent, burst, verdict);
  if (unhelped !== undefined) return handOff(tx, chat, 'unknown', unhelped);
  // A kept question is put to the engine again whenever the unanswered ones are listed.
  const question = verdict === FAILED ? null : burst.text;
  if (verdict.kind === 'handoff') return handOff(tx, chat, verdict.reason, question);

  const end = await endOf(tx.db, burst);
  const content = replyFor(await readShopSettings(tx.db), verdict, tx.now);
  const words = { author: 'assistant', content } as const;
  if (verdict.kind === 'answer') {
    const answer = { ...words, sources: verdict.sources };
    return appendMessage(tx, chat, answer, { type: 'assistant.answered', burst: end });
  }
  const step = { type: 'assistant.greeted', burst: end } as const;
  return wouldRepeat(recent, content)
    ? stepChat(tx, chat, step)
    : appendMessage(tx, chat, words, step);
}

export async function storeSuggestion(tx: Tx, burst: Burst, sources: string[]): Promise<void> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  await stepChat(tx, chat, {
    type: 'assistant.suggested',
    burst: await endOf(tx.db, burst),
    sources,
  });
}
