import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireMessage } from '../../../contract/message';
import type { Channel } from '../../channels/channel';
import { requireChat } from '../../chats/store';
import { Failure } from '../../http/failure';
import type { Journal } from '../../live/journal';
import { findMessages } from '../../messages/store';
import { toWireMessage } from '../../messages/wire';
import { needsPerson } from './status';

interface Options {
  journal: Journal;
  channels: Channel[];
}

export const retryRoutes: FastifyPluginAsyncZod<Options> = async (app, { journal, channels }) => {
  app.post(
    '/messages/:id/retry',
    { schema: { params: z.object({ id: z.string() }), response: { 200: wireMessage } } },
    ({ params: { id } }) =>
      journal.write(async (tx) => {
        const [row] = /^\d+$/.test(id) ? await findMessages(tx.db, [Number(id)]) : [];
        if (!row) throw new Failure('message_not_found', 'Сообщение не найдено.');
        if (row.is_inbound) throw new Failure('invalid_request', 'Повторить можно только ответ.');
        if (!needsPerson(row.status)) return toWireMessage(row);

        const chat = await requireChat(tx.db, row.chat_id);
        const queue = channels.find(({ name }) => name === chat.channel)?.queue;
        if (!queue) throw new Failure('channel_unavailable');
        return queue.retry(tx, toWireMessage(row));
      }),
  );
};
