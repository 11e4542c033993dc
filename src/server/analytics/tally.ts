import { sql } from 'kysely';
import type { WireMessage } from '../../contract/message';
import { compiled } from '../platform/database/compiled';
import type { Subscriber } from '../shop/events';
import type { Db, Tables } from '../shop/schema/tables';
import { quarterOf } from './period';
import { NO_ACCOUNT } from './replies';

const addActivity = compiled((db: Db, counts: Tables['chat_activity']) =>
  db
    .insertInto('chat_activity')
    .values(counts)
    .onConflict((row) =>
      row.doUpdateSet((eb) => ({
        inbound: eb('inbound', '+', counts.inbound),
        outbound: eb('outbound', '+', counts.outbound),
        answers: eb('answers', '+', counts.answers),
        operator_replies: eb('operator_replies', '+', counts.operator_replies),
      })),
    ),
);

/** From the Guide or from the shop's data. A courtesy or a notice has no `products` at all. */
const isAnswer = ({ author, sources, products, asks }: WireMessage): boolean =>
  author === 'assistant' && (sources.length > 0 || (products !== undefined && !asks));

/** Keeps the totals that Analytics reads, in the write that stores each message. */
export const analyticsTally: Subscriber = {
  'message.stored': ({ db }, { chat, message }) =>
    addActivity(db, {
      quarter: quarterOf(chat.updated_at),
      chat_id: chat.id,
      inbound: Number(message.author === 'customer'),
      outbound: Number(message.author !== 'customer'),
      answers: Number(isAnswer(message)),
      operator_replies: Number(message.author === 'operator' && message.external !== 'automatic'),
    }),

  'chat.answered': ({ db }, { chat, askedAt }) =>
    db
      .insertInto('first_replies')
      .values({
        replied_at: chat.updated_at,
        message_id: chat.last_message_id,
        chat_id: chat.id,
        // The computer's clock may have been set back since the question.
        wait_ms: Math.max(0, chat.updated_at - askedAt),
        operator_id: db
          .selectFrom('messages')
          .select((eb) => eb.fn.coalesce('author_id', eb.lit(NO_ACCOUNT)).as('id'))
          .where('messages.id', '=', chat.last_message_id)
          .where('author', '=', 'operator'),
      })
      .execute(),

  'chat.joined': ({ db }, { chat, other }) =>
    sql`INSERT INTO chat_activity (quarter, chat_id, inbound, outbound, answers, operator_replies)
      SELECT quarter, ${chat.id}, inbound, outbound, answers, operator_replies
      FROM chat_activity WHERE chat_id = ${other.id}
      ON CONFLICT DO UPDATE SET
        inbound = inbound + excluded.inbound,
        outbound = outbound + excluded.outbound,
        answers = answers + excluded.answers,
        operator_replies = operator_replies + excluded.operator_replies`.execute(db),

  async 'messages.erased'({ db }, { chat: { id }, upTo, until }) {
    await db
      .deleteFrom('first_replies')
      .where('chat_id', '=', id)
      .where('replied_at', '<=', until)
      .where('message_id', '<=', upTo)
      .execute();
    await db
      .deleteFrom('chat_activity')
      .where('chat_id', '=', id)
      .where('quarter', '<', quarterOf(until))
      .execute();
  },
};
