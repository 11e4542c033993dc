import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails, type WireChat } from '../../contract/chat';
import {
  chatParams,
  chatPatch,
  chatsQuery,
  readRequest,
  type ChatsQuery,
} from '../../contract/requests';
import type { Page } from '../db/page';
import type { Db } from '../db/tables';
import { linkNextPage } from '../http/next-page';
import type { Journal } from '../live/journal';
import { requireMessage } from '../messages/store';
import { searchChats } from '../search/search-chats';
import { editChat } from './edit';
import { eraseChat, scrubFiles } from './erase';
import { markRead } from './mark-read';
import { listChats, requireChat } from './store';
import { dismissWait, listWaiting, waitKeyOf } from './waiting';
import { toWireChat, toWireChatDetails, type ChatRow } from './wire';

interface Options {
  db: Db;
  journal: Journal;
}

const oneChat = { params: chatParams, response: { 200: wireChatDetails } };

function readChats(db: Db, query: ChatsQuery): Promise<Page<ChatRow & Pick<WireChat, 'match'>>> {
  const { q, waiting, limit, before } = query;
  if (waiting === 'true') return listWaiting(db, query);
  return q ? searchChats(db, { q, limit, before }) : listChats(db, query);
}

export const chatRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  app.get(
    '/chats',
    { schema: { querystring: chatsQuery, response: { 200: z.array(wireChat) } } },
    async ({ query }, reply) => {
      const { rows, hasMore } = await readChats(db, query);
      const last = rows.at(-1);
      if (hasMore && last) {
        const key =
          query.waiting === 'true' ? { after: waitKeyOf(last) } : { before: last.last_message_id };
        linkNextPage(reply, `${app.prefix}/chats`, { ...query, ...key });
      }
      return rows.map((row) => ({ ...toWireChat(row), match: row.match }));
    },
  );

  app.get('/chats/:id', { schema: oneChat }, async ({ params }) =>
    toWireChatDetails(await requireChat(db, params.id)),
  );

  app.patch('/chats/:id', { schema: { ...oneChat, body: chatPatch } }, ({ params, body }) =>
    journal.write(async (tx) =>
      toWireChatDetails(await editChat(tx, await requireChat(tx.db, params.id), body)),
    ),
  );

  app.delete(
    '/chats/:id',
    { schema: { params: chatParams, response: { 200: chatParams } } },
    async ({ params: { id }, log }) => {
      await journal.write(async (tx) => eraseChat(tx, await requireChat(tx.db, id)));
      // The chat is gone whatever happens next, so the reply must not say otherwise.
      await scrubFiles(db).catch((err: unknown) =>
        log.error({ err }, 'An erased chat may remain in the database files'),
      );
      return { id };
    },
  );

  app.post('/chats/:id/dismiss', { schema: oneChat }, ({ params }) =>
    journal.write(async (tx) =>
      toWireChatDetails(await dismissWait(tx, await requireChat(tx.db, params.id))),
    ),
  );

  app.post('/chats/:id/read', { schema: { ...oneChat, body: readRequest } }, ({ params, body }) =>
    journal.write(async (tx) => {
      const chat = await requireChat(tx.db, params.id);
      const message = await requireMessage(tx.db, chat.id, body.messageId);
      return toWireChatDetails(await markRead(tx, chat.id, message.id));
    }),
  );
};
