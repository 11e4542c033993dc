import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails } from '../../contract/chat';
import { chatParams, chatPatch, chatsQuery, readRequest } from '../../contract/requests';
import { moveSwitch, resumeAssistant } from '../assistant/conduct/chat-state';
import type { Db } from '../db/tables';
import { linkNextPage } from '../http/next-page';
import type { Journal } from '../live/journal';
import { requireMessage } from '../messages/store';
import { keepIfSample } from '../samples/store';
import { markRead } from './mark-read';
import { listChats, requireChat } from './store';
import { toWireChat, toWireChatDetails } from './wire';

interface Options {
  db: Db;
  journal: Journal;
}

const oneChat = { params: chatParams, response: { 200: wireChatDetails } };

export const chatRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  app.get(
    '/chats',
    { schema: { querystring: chatsQuery, response: { 200: z.array(wireChat) } } },
    async ({ query }, reply) => {
      const { rows, hasMore } = await listChats(db, query);
      const before = rows.at(-1)?.last_message_id;
      if (hasMore) linkNextPage(reply, `${app.prefix}/chats`, { ...query, before });
      return rows.map(toWireChat);
    },
  );

  app.get('/chats/:id', { schema: oneChat }, async ({ params }) =>
    toWireChatDetails(await requireChat(db, params.id)),
  );

  app.patch('/chats/:id', { schema: { ...oneChat, body: chatPatch } }, ({ params, body }) =>
    journal.write(async (tx) => {
      const chat = await requireChat(tx.db, params.id);
      const { aiEnabled } = body;
      const isOn = chat.ai_enabled === 1;
      if (aiEnabled && isOn) return toWireChatDetails(await resumeAssistant(tx, chat));
      if (aiEnabled === undefined || aiEnabled === isOn) return toWireChatDetails(chat);
      await keepIfSample(tx, chat);
      return toWireChatDetails(await moveSwitch(tx, chat, aiEnabled));
    }),
  );

  app.post('/chats/:id/read', { schema: { ...oneChat, body: readRequest } }, ({ params, body }) =>
    journal.write(async (tx) => {
      const chat = await requireChat(tx.db, params.id);
      const message = await requireMessage(tx.db, chat.id, body.messageId);
      return toWireChatDetails(await markRead(tx, chat.id, message.id));
    }),
  );
};
