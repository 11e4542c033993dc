// A waiting chat's row shows the customer's last message. These put right the cases in which that
// is not what the chat waits for.
import { lineOf } from '../../../contract/order-words';
import { gistOf } from '../../../contract/quote';
import { requireChat, updateChat } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { questionPreviewOf, toWireMessage } from '../../shop/messages/store';
import { fieldsOf } from '../../shop/orders/store';
import type { OrderRow } from '../../shop/schema/order-tables';
import type { ChatRow } from '../../shop/schema/tables';
import { inboundFrom } from './burst';

const goodsOf = (order: OrderRow): string => fieldsOf(order).items.map(lineOf).join('; ');

/** The goods stand in for the «да» that agreed to them. */
export const previewOrder = (tx: Tx, chat: ChatRow, order: OrderRow): Promise<ChatRow> =>
  updateChat(tx, chat.id, questionPreviewOf(chat.last_inbound_id, goodsOf(order)));

/**
 * A chat that still waits once the assistant has dealt with a burst waits for something earlier:
 * what it last handed off, or else the message that began the wait.
 */
export async function previewWhatWaits(tx: Tx, { id, burst_from }: ChatRow): Promise<unknown> {
  const chat = await requireChat(tx.db, id);
  if (chat.waiting_since === null || chat.assistant_task !== null) return;
  const { handedOffAt } = await tx.db
    .selectFrom('handoffs')
    .select((eb) => eb.fn.max<number | null>('created_at').as('handedOffAt'))
    .where('chat_id', '=', id)
    .executeTakeFirstOrThrow();
  const at = Math.max(handedOffAt ?? 0, chat.waiting_since);

  const order = await tx.db
    .selectFrom('orders')
    .selectAll()
    .where('chat_id', '=', id)
    .where('created_by', '=', 'assistant')
    .where('created_at', '=', at)
    .executeTakeFirst();
  const question = await inboundFrom(tx.db, id, 0)
    .selectAll()
    .where('id', '<', burst_from)
    .where('created_at', '<=', at)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!question) return;
  const text = order ? goodsOf(order) : gistOf(toWireMessage(question));
  return updateChat(tx, id, questionPreviewOf(question.id, text));
}
