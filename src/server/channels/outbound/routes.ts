import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireMessage } from '../../../contract/message';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { requireChat } from '../../shop/chats/store';
import type { ShopJournal } from '../../shop/events';
import { findMessages, requireMessage, toWireMessage } from '../../shop/messages/store';
import type { ChatRow } from '../../shop/schema/tables';
import type { Outbound } from './outbound';
import { needsPerson } from './progress';

interface Options {
  journal: ShopJournal;
  /** Throws if the chat's messenger is not connected. */
  outboundOf(chat: ChatRow): Outbound;
}

export const retryRoutes: FastifyPluginAsyncZod<Options> = async (app, { journal, outboundOf }) => {
  app.post(
    '/messages/:id/retry',
    {
      config: FOR_OPERATORS,
      schema: { params: z.object({ id: z.string() }), response: { 200: wireMessage } },
    },
    ({ params: { id } }) =>
      journal.write(async (tx) => {
        const [row] = /^\d+$/.test(id) ? await findMessages(tx.db, [Number(id)]) : [];
        if (!row) throw new Failure('message_not_found', 'Сообщение не найдено.');
        if (row.is_inbound) throw new Failure('invalid_request', 'Повторить можно только ответ.');
        if (!needsPerson(row.status)) return toWireMessage(row);

        const chat = await requireChat(tx.db, row.chat_id);
        await outboundOf(chat).retry(tx, toWireMessage(row));
        return toWireMessage(await requireMessage(tx.db, chat.id, id));
      }),
  );
};
