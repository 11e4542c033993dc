import type { ChatPatch } from '../../../contract/chat-requests';
import { Failure } from '../../platform/http/failure';
import type { Operator } from '../../platform/http/guard';
import type { ShopJournal, Tx } from '../events';
import { addNote } from '../messages/notes';
import type { ChatRow } from '../schema/tables';
import { requireOperator } from '../staff/store';
import { keepIfSample, stepChat } from './store';

const CHATS_AT_ONCE = 25;

/** In the present tense, which has no gender. */
function lineFor(to: Operator | null, by: Operator | undefined): string {
  const who = by?.name ?? 'Оператор';
  if (!to) return `${who} оставляет чат без ответственного`;
  return to.id === by?.id ? `${who} берёт чат` : `${who} передаёт чат: ${to.name}`;
}

/** «Взять» and «Передать». */
export async function assignChat(
  tx: Tx,
  before: ChatRow,
  { assigneeId, assigneeWas }: ChatPatch,
  by: Operator | undefined,
): Promise<ChatRow> {
  if (assigneeId === undefined) return before;
  const assignee = assigneeId === null ? null : await requireOperator(tx.db, String(assigneeId));
  if ((assignee?.id ?? null) === before.assignee_id) return before;
  const isAsBelieved = assigneeWas === undefined || String(assigneeWas) === `${before.assignee_id}`;
  if (before.assignee_id !== null && !isAsBelieved) {
    throw new Failure('chat_taken', `Этот чат уже ведёт ${before.assignee_name}.`);
  }

  await keepIfSample(tx, before);
  const chat = await stepChat(tx, before, { type: 'operator.assigned', assignee });
  await addNote(tx, chat.id, { kind: 'handover', content: lineFor(assignee, by), author: by });
  if (assignee) await tx.raise({ type: 'chat.assigned', chat, by });
  return chat;
}

/** Returns the id after which more chats may remain. */
async function followSome(tx: Tx, after: string): Promise<string | undefined> {
  const stale = await tx.db
    .selectFrom('chats')
    .leftJoin('operators', 'operators.id', 'chats.assignee_id')
    .selectAll('chats')
    .select('operators.name as present_name')
    .where('chats.id', '>', after)
    .whereRef('chats.assignee_name', 'is not', 'operators.name')
    .orderBy('chats.id')
    .limit(CHATS_AT_ONCE)
    .execute();
  for (const { present_name: name, ...chat } of stale) {
    const assignee = name === null ? null : { id: chat.assignee_id!, name };
    await stepChat(tx, chat, { type: 'account.changed', assignee });
  }
  return stale[CHATS_AT_ONCE - 1]?.id;
}

/**
 * Frees the chats of removed accounts and renames those of renamed ones. One account may have
 * thousands, so this takes many short writes; if it is cut short, the next start finishes it.
 */
export async function followAccounts(journal: ShopJournal): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const from: string = after;
    after = await journal.write((tx) => followSome(tx, from));
  }
}
