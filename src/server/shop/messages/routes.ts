import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChatDetails } from '../../../contract/chat';
import { wireMessage } from '../../../contract/message';
import { chatParams, newMessage, pageQuery, readRequest } from '../../../contract/requests';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { requireChat, toWireChatDetails } from '../chats/store';
import type { ShopJournal } from '../events';
import type { Db } from '../schema/tables';
import { markRead, sendReply } from './settle';
import { listMessages, requireMessage, toWireMessage } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  extendedApi: boolean;
}

export const messageRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, extendedApi } = options;

  app.get(
    '/chats/:id/messages',
    {
      config: FOR_OPERATORS,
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
      if (!extendedApi && method === 'GET' && latest) {
        await journal.write((tx) => markRead(tx, chat.id, latest.id));
      }

      const path = `${app.prefix}/chats/${chat.id}/messages`;
      if (hasMore) linkNextPage(reply, path, { ...query, before: rows[0]?.id });
      return rows.map(toWireMessage);
    },
  );

  app.post(
    '/messages',
    { config: FOR_OPERATORS, schema: { body: newMessage, response: { 200: wireMessage } } },
    ({ body, caller }) => {
      const { chatId, content = '', clientId: senderKey, attachmentId: uploadId } = body;
      const operator = caller.session?.operator;
      // Another tab may have changed the browser's cookie while this reply waited.
      if (operator && body.operatorId !== undefined && body.operatorId !== String(operator.id)) {
        throw new Failure('unauthorized', 'Этот ответ написан под другой учётной записью.');
      }
      const reply = { content, senderKey, uploadId, operator };
      const seen = { seenUpTo: body.seenUpTo, seenEdit: body.seenEdit };
      return journal.write((tx) => sendReply(tx, chatId, { ...reply, ...seen }));
    },
  );

  app.post(
    '/chats/:id/read',
    {
      config: FOR_OPERATORS,
      schema: { params: chatParams, body: readRequest, response: { 200: wireChatDetails } },
    },
    ({ params, body }) =>
      journal.write(async (tx) => {
        const chat = await requireChat(tx.db, params.id);
        const message = await requireMessage(tx.db, chat.id, body.messageId);
        return toWireChatDetails(await markRead(tx, chat.id, message.id, body.seenEdit));
      }),
  );
};
