import type { WireAnalytics } from '../../contract/analytics';
import { findMessages } from '../shop/messages/store';
import type { Db } from '../shop/schema/tables';
import { listOperators } from '../shop/staff/store';
import { NO_ACCOUNT, type OperatorReplies, type Replies } from './replies';
import { takingsOf, type Sales } from './sales';
import { describeWaits } from './waits';

function countChats(past?: OperatorReplies, today?: OperatorReplies): number {
  const added = [...(today?.chats ?? [])].filter((chatId) => !past?.chats.has(chatId));
  return (past?.chats.size ?? 0) + added.length;
}

const creatorOf = ({ creator_id }: Sales): number => creator_id ?? NO_ACCOUNT;

/** Every account, and whoever else replied or took an order in the period. Most replies first. */
export async function describeOperators(
  db: Db,
  replies: [past: Replies, today: Replies],
  sales: Sales[],
): Promise<WireAnalytics['operators']> {
  const names = new Map((await listOperators(db)).map(({ id, name }) => [id, name]));
  const taken = sales.filter((one) => one.standing === 'counted' && one.created_by === 'operator');
  const repliers = replies.flatMap(({ byOperator }) => [...byOperator.keys()]);

  const rows: WireAnalytics['operators'] = [];
  for (const id of new Set([...names.keys(), ...repliers, ...taken.map(creatorOf)])) {
    const [past, today] = replies.map(({ byOperator }) => byOperator.get(id));
    const orders = taken.filter((one) => creatorOf(one) === id);
    const isRemoved = id !== NO_ACCOUNT && !names.has(id);
    const [last] = isRemoved ? await findMessages(db, [(today ?? past)?.lastMessageId ?? 0]) : [];
    rows.push({
      id: id === NO_ACCOUNT ? null : String(id),
      name: names.get(id) ?? last?.author_name ?? orders.at(-1)?.creator_name ?? null,
      isRemoved,
      chats: countChats(past, today),
      replies: (past?.replies ?? 0) + (today?.replies ?? 0),
      replyTime: describeWaits(past?.waits, today?.waits),
      orders: takingsOf(orders),
    });
  }
  return rows.sort((a, b) => b.replies - a.replies);
}
