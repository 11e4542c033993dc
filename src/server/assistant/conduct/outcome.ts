// Stores what the assistant decided. A decision takes time, so each write first checks, in its own
// transaction, that the chat still wants it.
import type { HandoffReason } from '../../../contract/handoff';
import { withdrawWait } from '../../analytics/tally';
import { findChats, updateChat } from '../../chats/store';
import type { ChatRow } from '../../chats/wire';
import type { Db } from '../../db/tables';
import type { Tx } from '../../live/journal';
import type { Exchange } from '../../messages/exchange';
import type { Verdict } from '../engine';
import { readInboundFrom, textOf, type Burst } from './burst';
import { leftToPerson } from './chat-state';
import { HANDOFF_NOTICES } from './notices';
import { readSaidLately, unhelpedQuestion, wouldRepeat } from './said';

/** The chat as it is now, unless someone has since dealt with the burst or deleted the chat. */
async function findIfOwed(db: Db, { chat: before }: Burst): Promise<ChatRow | undefined> {
  const [chat] = await findChats(db, [before.id]);
  const isOwed =
    chat?.assistant_task === before.assistant_task && chat.burst_from === before.burst_from;
  return isOwed ? chat : undefined;
}

/** Whatever a steady writer has added meanwhile becomes the next burst. */
async function closeBurst(tx: Tx, { chat, messages }: Burst, { isRead }: { isRead: boolean }) {
  const lastId = messages.at(-1)?.position ?? chat.burst_from;
  const rest = await readInboundFrom(tx.db, chat.id, lastId + 1);
  const [next] = rest;
  await updateChat(tx, chat.id, {
    ...(next
      ? { burst_from: next.position, burst_at: Date.parse(next.timestamp) }
      : { assistant_task: null }),
    ...(isRead && { read_up_to: lastId, unread_count: rest.length }),
  });
}

/** The chat's part of a hand-off, and the trace that the Guide and Analytics learn from. */
export async function recordHandoff(
  tx: Tx,
  chat: ChatRow,
  reason: HandoffReason,
  text: string,
): Promise<void> {
  const question = reason === 'unknown' ? text : null;
  await tx.db
    .insertInto('handoffs')
    .values({ chat_id: chat.id, reason, question, created_at: tx.now })
    .execute();
  await updateChat(tx, chat.id, {
    ...leftToPerson(chat),
    assistant_pause: 'handoff',
    handoff_reason: reason,
  });
}

export async function storeVerdict(
  tx: Tx,
  exchange: Exchange,
  burst: Burst,
  verdict: Verdict,
): Promise<void> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  if (!exchange.reaches(chat)) {
    await updateChat(tx, chat.id, leftToPerson(chat));
    return;
  }

  async function handOff(owed: ChatRow, reason: HandoffReason, text: string): Promise<void> {
    await exchange.speak(tx, owed, { content: HANDOFF_NOTICES[reason], countsAsReply: false });
    await recordHandoff(tx, owed, reason, text);
  }

  const said = await readSaidLately(tx, chat.id);
  const unhelped = unhelpedQuestion(said, burst, verdict);
  if (unhelped !== undefined) return handOff(chat, 'unknown', unhelped);

  switch (verdict.kind) {
    case 'answer': {
      // A wait is for an earlier message, which this does not answer.
      const isSettled = chat.waiting_since === null || chat.is_given_back === 1;
      const { text: content, sources } = verdict;
      await exchange.speak(tx, chat, { content, sources, countsAsReply: isSettled });
      return closeBurst(tx, burst, { isRead: isSettled });
    }

    case 'courtesy': {
      if (!wouldRepeat(said, verdict.text)) {
        await exchange.speak(tx, chat, { content: verdict.text, countsAsReply: false });
      }
      const isSettled = chat.waiting_since === null;
      if (isSettled) await withdrawWait(tx.db, chat.id);
      return closeBurst(tx, burst, { isRead: isSettled });
    }

    case 'handoff':
      return handOff(chat, verdict.reason, textOf(burst.messages));
  }
}

/** With nothing new to offer, the draft for an earlier unanswered message stays. */
export async function storeSuggestion(tx: Tx, burst: Burst, sources: string[]): Promise<void> {
  const chat = await findIfOwed(tx.db, burst);
  if (!chat) return;
  if (sources.length > 0) {
    await updateChat(tx, chat.id, { suggested_sources: JSON.stringify(sources) });
  }
  await closeBurst(tx, burst, { isRead: false });
}
