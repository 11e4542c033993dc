import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireMessage } from '../../contract/message';
import { chatParams, newMessage, pageQuery } from '../../contract/requests';
import { markRead } from '../chats/mark-read';
import { requireChat } from '../chats/store';
import type { Settings } from '../cli/settings';
import type { Db } from '../db/tables';
import { linkNextPage } from '../http/next-page';
import type { Journal } from '../live/journal';
import type { Exchange } from './exchange';
import { listMessages } from './store';
import { toWireMessage } from './wire';

interface Options {
  db: Db;
  journal: Journal;
  exchange: Exchange;
  settings: Pick<Settings, 'extendedApi'>;
}

export const messageRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, exchange, settings } = options;

  app.get(
    '/chats/:id/messages',
    {
      schema: {
        params: chatParams,
        querystring: pageQuery,
        response: { 200: z.array(wireMessage) },
      },
    },
    async ({ method, params, query }, reply) => {
      const chat = await requireChat(db, params.id);
      const { rows, hasMore } = await listMessages(db, chat.id, query);

      // An app limited to the five calls has no other way to say that a chat was read.
      const latest = rows.at(-1);
      if (!settings.extendedApi && method === 'GET' && latest) {
        await journal.write((tx) => markRead(tx, chat.id, latest.id));
      }

      const path = `${app.prefix}/chats/${chat.id}/messages`;
      if (hasMore) linkNextPage(reply, path, { ...query, before: rows[0]?.id });
      return rows.map(toWireMessage);
    },
  );

  app.post(
    '/messages',
    { schema: { body: newMessage, response: { 200: wireMessage } } },
    ({ body: { chatId, content = '', clientId, attachmentId }, caller }) =>
      exchange.reply({
        chatId,
        content,
        senderKey: clientId,
        uploadId: attachmentId,
        authorName: caller.session?.name,
      }),
  );
};
