import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireMessage } from '../../../contract/message';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { requireChat } from '../../shop/chats/store';
import type { ShopJournal } from '../../shop/events';
import { dismissReply } from '../../shop/messages/settle';
import { findMessage, needsPerson, toWireMessage } from '../../shop/messages/store';
import type { ChatRow, Db, MessageRow } from '../../shop/schema/tables';
import type { Outbound } from './outbound';

interface Options {
  journal: ShopJournal;
  /** Throws if the chat's messenger is not connected. */
  outboundOf(chat: ChatRow): Outbound;
}

const oneReply = {
  config: FOR_OPERATORS,
  schema: { params: z.object({ id: z.string() }), response: { 200: wireMessage } },
};

async function requireReply(db: Db, id: string): Promise<MessageRow> {
  const row = await findMessage(db, id);
  if (!row) throw new Failure('message_not_found', 'Сообщение не найдено.');
  if (row.is_inbound) throw new Failure('invalid_request', 'Это сообщение клиента, а не ответ.');
  return row;
}

/** The two ways to deal with a reply that did not arrive. */
export const undeliveredRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { journal, outboundOf } = options;

  app.post('/messages/:id/retry', oneReply, ({ params: { id } }) =>
    journal.write(async (tx) => {
      const row = await requireReply(tx.db, id);
      if (!needsPerson(row.status)) return toWireMessage(row);
      await outboundOf(await requireChat(tx.db, row.chat_id)).retry(tx, toWireMessage(row));
      return toWireMessage(await requireReply(tx.db, id));
    }),
  );

  app.post('/messages/:id/dismiss', oneReply, ({ params: { id } }) =>
    journal.write(async (tx) => dismissReply(tx, await requireReply(tx.db, id))),
  );
};
