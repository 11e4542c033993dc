import { sql } from 'kysely';
import { MAX_MESSAGE_LENGTH } from '../../../contract/limits';
import type { Quote } from '../../../contract/message';
import type { Offer } from '../../shop/messages/store';
import type { ChatRow, Db } from '../../shop/schema/tables';
import type { Said } from '../dialogue/prefill';
import type { Inquiry, Quoted } from '../engine';

export const EARLIER_TURNS = 10;
/** Of an earlier message, no engine reads more. */
export const EARLIER_LENGTH = 1_000;
const MAX_MESSAGES = 50;

/** What a customer wrote in one go, as it stood when the assistant took it up. */
export interface Burst {
  chat: ChatRow;
  /** The customer's own words, a message to a line, as far as the assistant reads. */
  text: string;
  /** Whether the customer wrote more than `text` holds. */
  isCut: boolean;
  /** Whether it holds or points at what only a person can judge: a file, a photo, a forward. */
  hasAttachment: boolean;
  quoted?: Quoted;
  /** The id of its last message. */
  lastId: number;
  /** The last few messages before it, oldest first. */
  earlier: Inquiry['turns'];
}

/** The customer's messages from the one with this id on. */
export const inboundFrom = (db: Db, chatId: string, id: number) =>
  db
    .selectFrom('messages')
    .where('chat_id', '=', chatId)
    .where('id', '>=', id)
    .where('is_inbound', '=', 1)
    .where('is_aside', '=', 0);

/** What the two sides themselves have said, latest first and cut short. */
const talkIn = (db: Db, chatId: string) =>
  db
    .selectFrom('messages')
    .select(['author', sql<string>`substr(content, 1, ${EARLIER_LENGTH})`.as('content')])
    .where('chat_id', '=', chatId)
    .where('forwarded', 'is', null)
    .where('external', 'is not', 'automatic')
    .orderBy('id', 'desc');

/** Null for a picture with no words. Undefined for what the assistant has just said, which it remembers. */
async function readQuoted(db: Db, chat: ChatRow, quote: Quote): Promise<Quoted | null | undefined> {
  const [original, next] = await db
    .selectFrom('messages')
    .select(['id', 'author', 'content', 'offer', 'sources'])
    .where('chat_id', '=', chat.id)
    .where('id', '>=', Number(quote.messageId ?? chat.burst_from))
    .where('id', '<', chat.burst_from)
    .orderBy('id')
    .limit(2)
    .execute();
  if (original?.author === 'assistant' && !next) return undefined;
  if (quote.thumbnailUrl && !original?.content.trim()) return null;
  const { products = [] } = JSON.parse(original?.offer ?? '{}') as Offer;
  return {
    text: quote.content,
    products,
    sources: JSON.parse(original?.sources ?? '[]') as string[],
  };
}

/** A personal account's chat has no buttons and lists the choices, so there a number is a press. */
async function readPressed(db: Db, chat: ChatRow, text: string): Promise<string | undefined> {
  const number = /^(\d{1,2})[.)]?$/.exec(text)?.[1];
  if (chat.personal_id === null || number === undefined) return undefined;
  const question = await db
    .selectFrom('messages')
    .select('offer')
    .where('chat_id', '=', chat.id)
    .where('id', '<', chat.burst_from)
    .where('is_aside', '=', 0)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const { choices } = JSON.parse(question?.offer ?? '{}') as Offer;
  return [...new Set(choices)][Number(number) - 1];
}

export async function readBurst(db: Db, chat: ChatRow): Promise<Burst> {
  const inbound = inboundFrom(db, chat.id, chat.burst_from);
  const last = await inbound.select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  const lastId = last?.id ?? chat.burst_from;
  const messages = await inbound
    .select(['content', 'attachments', 'quote', 'forwarded', 'is_deleted'])
    .where('id', '<=', lastId)
    .orderBy('id')
    .limit(MAX_MESSAGES + 1)
    .execute();
  const earlier = await talkIn(db, chat.id)
    .where('id', '<', chat.burst_from)
    .limit(EARLIER_TURNS)
    .execute();

  const standing = messages.filter(({ is_deleted }) => !is_deleted);
  const own = standing.filter(({ forwarded }) => forwarded === null);
  const written = own.map(({ content }) => content).join('\n');
  const text = (await readPressed(db, chat, written)) ?? written;
  const quote = own.findLast((message) => message.quote !== null)?.quote;
  const quoted = quote ? await readQuoted(db, chat, JSON.parse(quote) as Quote) : undefined;
  return {
    chat,
    text: text.slice(0, MAX_MESSAGE_LENGTH),
    isCut: text.length > MAX_MESSAGE_LENGTH || messages.length > MAX_MESSAGES,
    hasAttachment:
      quoted === null ||
      own.length < standing.length ||
      own.some(({ attachments }) => (attachments ?? '[]') !== '[]'),
    quoted: quoted ?? undefined,
    lastId,
    earlier: earlier.reverse(),
  };
}

const ORDER_MESSAGES = 40;
const ORDER_TALK_MS = 3 * 24 * 60 * 60_000;

/** The chat's last few days since its last order, oldest first. */
export async function readOrderTalk(db: Db, chat: ChatRow): Promise<Said[]> {
  const { ordered } = await db
    .selectFrom('orders')
    .select((eb) => eb.fn.max<number | null>('created_at').as('ordered'))
    .where('chat_id', '=', chat.id)
    .executeTakeFirstOrThrow();
  const latest = await talkIn(db, chat.id)
    .select(['offer', 'created_at as at'])
    .where('is_deleted', '=', 0)
    .limit(ORDER_MESSAGES)
    .execute();
  const since = Math.max(ordered ?? 0, chat.updated_at - ORDER_TALK_MS);
  return latest
    .filter(({ at }) => at > since)
    .map(({ offer, ...said }) => ({ ...said, asks: (JSON.parse(offer ?? '{}') as Offer).asks }))
    .reverse();
}
