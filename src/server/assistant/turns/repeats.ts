// The shop's recent replies keep the assistant from repeating itself.
import type { Tx } from '../../shop/events';
import type { MessageRow } from '../../shop/schema/tables';
import type { Verdict } from '../engine';
import type { Burst } from './burst';

const RECENT_MS = 30 * 60_000;
const RECENT_REPLIES = 20;
const PUZZLED = /^[\s!.]*[?❓][\s!.?❓]*$/u;

export type Sent = Pick<MessageRow, 'author' | 'content' | 'offer' | 'sources'>;

/** Latest first. */
export async function readRecentReplies({ db, now }: Tx, chatId: string): Promise<Sent[]> {
  const latest = await db
    .selectFrom('messages')
    .select(['author', 'content', 'sources', 'offer', 'created_at'])
    .where('chat_id', '=', chatId)
    .where('is_inbound', '=', 0)
    .where('external', 'is not', 'automatic')
    .orderBy('id', 'desc')
    .limit(RECENT_REPLIES)
    .execute();
  return latest.filter((reply) => reply.created_at > now - RECENT_MS);
}

/** A courtesy and a notice have no `offer`. */
const isAnswer = ({ sources, offer }: Sent): boolean => sources !== '[]' || offer !== null;
const isOfSubstance = (message: Sent): boolean =>
  message.author === 'operator' || isAnswer(message);

/** Whether the assistant has said this courtesy, and the shop nothing of substance since. */
export function wouldRepeat(recent: Sent[], text: string): boolean {
  const latest = recent.find((message) => message.content === text || isOfSubstance(message));
  return latest !== undefined && !isOfSubstance(latest);
}

/** The customer's question, if the burst shows that the assistant's answer to it did not help. */
export function unhelpedQuestion(
  recent: Sent[],
  burst: Burst,
  verdict: Verdict,
): string | undefined {
  const { text } = burst;
  if (PUZZLED.test(text) && recent[0] && isAnswer(recent[0])) {
    return burst.earlier.findLast(({ author }) => author === 'customer')?.content ?? text;
  }
  // The dialogue counts its own questions.
  if (verdict.kind !== 'answer' || verdict.asks) return undefined;
  const lastTwo = recent.filter(isOfSubstance).slice(0, 2);
  const same = lastTwo.filter((message) => isAnswer(message) && message.content === verdict.text);
  return same.length === 2 ? text : undefined;
}
