// Keeps the totals that Analytics reads, in the write that stores each message.
import type { Db } from '../db/tables';
import type { MessageRow } from '../messages/wire';
import { quarterOf } from './period';

async function countActivity(db: Db, message: MessageRow): Promise<void> {
  const { chat_id, created_at, is_inbound, author, sources } = message;
  const counts = {
    inbound: is_inbound,
    outbound: 1 - is_inbound,
    answers: Number(author === 'assistant' && sources !== '[]'),
    operator_replies: Number(author === 'operator'),
  };
  await db
    .insertInto('chat_activity')
    .values({ quarter: quarterOf(created_at), chat_id, ...counts })
    .onConflict((row) =>
      row.doUpdateSet((eb) => ({
        inbound: eb('inbound', '+', counts.inbound),
        outbound: eb('outbound', '+', counts.outbound),
        answers: eb('answers', '+', counts.answers),
        operator_replies: eb('operator_replies', '+', counts.operator_replies),
      })),
    )
    .execute();
}

async function beginWait(db: Db, { chat_id, created_at }: MessageRow): Promise<void> {
  await db
    .insertInto('open_waits')
    .values({ chat_id, asked_at: created_at })
    .onConflict((row) => row.doNothing())
    .execute();
}

async function endWait(db: Db, { id, chat_id, created_at }: MessageRow): Promise<void> {
  const wait = await db
    .deleteFrom('open_waits')
    .where('chat_id', '=', chat_id)
    .returning('asked_at')
    .executeTakeFirst();
  if (!wait) return;

  // The computer's clock may have been set back since the question.
  const wait_ms = Math.max(0, created_at - wait.asked_at);
  await db
    .insertInto('first_replies')
    .values({ replied_at: created_at, message_id: id, chat_id, wait_ms })
    .execute();
}

/** The customer needs no answer, so the next reply, perhaps days later, is not late. */
export async function withdrawWait(db: Db, chatId: string): Promise<void> {
  await db.deleteFrom('open_waits').where('chat_id', '=', chatId).execute();
}

export async function tallyMessage(
  db: Db,
  message: MessageRow,
  { countsAsReply }: { countsAsReply: boolean },
): Promise<void> {
  await countActivity(db, message);
  if (message.is_inbound) await beginWait(db, message);
  else if (countsAsReply) await endWait(db, message);
}
