import { sql } from 'kysely';
import { MAX_MESSAGE_LENGTH } from '../../../contract/limits';
import type { ChatRow, Db } from '../../shop/schema/tables';
import type { Inquiry } from '../engine';

const EARLIER_TURNS = 10;
/** Of an earlier message, no engine reads more. */
const EARLIER_LENGTH = 1_000;
const MAX_MESSAGES = 50;

/** What a customer wrote in one go, as it stood when the assistant took it up. */
export interface Burst {
  chat: ChatRow;
  /** Its messages, a line each, as far as the assistant reads. */
  text: string;
  /** Whether the customer wrote more than `text` holds. */
  isCut: boolean;
  hasAttachment: boolean;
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
    .where('is_inbound', '=', 1);

export async function readBurst(db: Db, chat: ChatRow): Promise<Burst> {
  const inbound = inboundFrom(db, chat.id, chat.burst_from);
  const last = await inbound.select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  const lastId = last?.id ?? chat.burst_from;
  const messages = await inbound
    .select(['content', 'attachments'])
    .where('id', '<=', lastId)
    .orderBy('id')
    .limit(MAX_MESSAGES + 1)
    .execute();
  const earlier = await db
    .selectFrom('messages')
    .select(['author', sql<string>`substr(content, 1, ${EARLIER_LENGTH})`.as('content')])
    .where('chat_id', '=', chat.id)
    .where('id', '<', chat.burst_from)
    .orderBy('id', 'desc')
    .limit(EARLIER_TURNS)
    .execute();

  const text = messages.map(({ content }) => content).join('\n');
  return {
    chat,
    text: text.slice(0, MAX_MESSAGE_LENGTH),
    isCut: text.length > MAX_MESSAGE_LENGTH || messages.length > MAX_MESSAGES,
    hasAttachment: messages.some(({ attachments }) => (attachments ?? '[]') !== '[]'),
    lastId,
    earlier: earlier.reverse(),
  };
}
