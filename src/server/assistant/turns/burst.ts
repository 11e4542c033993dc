import type { WireMessage } from '../../../contract/message';
import { listMessages, toWireMessage } from '../../shop/messages/store';
import type { ChatRow, Db } from '../../shop/schema/tables';

const EARLIER_TURNS = 10;

/** What a customer wrote in one go, as it stood when the assistant took it up. */
export interface Burst {
  chat: ChatRow;
  messages: WireMessage[];
  /** The last few messages before it, oldest first. */
  earlier: WireMessage[];
}

export const textOf = (messages: readonly WireMessage[]): string =>
  messages.map(({ content }) => content).join('\n');

/** The customer's messages from the one with this id on. */
export async function readInboundFrom(db: Db, chatId: string, id: number): Promise<WireMessage[]> {
  const rows = await db
    .selectFrom('messages')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where('id', '>=', id)
    .where('is_inbound', '=', 1)
    .orderBy('id')
    .execute();
  return rows.map(toWireMessage);
}

export async function readBurst(db: Db, chat: ChatRow): Promise<Burst> {
  const messages = await readInboundFrom(db, chat.id, chat.burst_from);
  const page = await listMessages(db, chat.id, { limit: EARLIER_TURNS, before: chat.burst_from });
  return { chat, messages, earlier: page.rows.map(toWireMessage) };
}
