// What the shop has lately said in a chat, so that the assistant does not go round in circles.
import type { Tx } from '../../live/journal';
import type { Verdict } from '../engine';
import { textOf, type Burst } from './burst';

const LATELY_MS = 30 * 60_000;
const PUZZLED = /^[\s!.]*[?❓][\s!.?❓]*$/u;

interface Said {
  author: string;
  content: string;
  sources: string;
}

/** Latest first. */
export const readSaidLately = ({ db, now }: Tx, chatId: string): Promise<Said[]> =>
  db
    .selectFrom('messages')
    .select(['author', 'content', 'sources'])
    .where('chat_id', '=', chatId)
    .where('is_inbound', '=', 0)
    .where('created_at', '>', now - LATELY_MS)
    .orderBy('id', 'desc')
    .execute();

const isAnswer = ({ author, sources }: Said): boolean => author === 'assistant' && sources !== '[]';
const isOfSubstance = (message: Said): boolean =>
  message.author === 'operator' || isAnswer(message);

/** Whether the assistant has said this courtesy, and the shop nothing of substance since. */
export function wouldRepeat(said: Said[], text: string): boolean {
  const latest = said.find((message) => message.content === text || isOfSubstance(message));
  return latest !== undefined && !isOfSubstance(latest);
}

/** The customer's question, if the burst shows that the assistant's answer to it did not help. */
export function unhelpedQuestion(said: Said[], burst: Burst, verdict: Verdict): string | undefined {
  const text = textOf(burst.messages);
  if (PUZZLED.test(text) && said[0] && isAnswer(said[0])) {
    return burst.earlier.findLast(({ author }) => author === 'customer')?.content ?? text;
  }
  if (verdict.kind !== 'answer') return undefined;
  const lastTwo = said.filter(isOfSubstance).slice(0, 2);
  const same = lastTwo.filter((message) => isAnswer(message) && message.content === verdict.text);
  return same.length === 2 ? text : undefined;
}
