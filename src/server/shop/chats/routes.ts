import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails, type WireChat } from '../../../contract/chat';
import { chatParams, chatPatch, chatsQuery, type ChatsQuery } from '../../../contract/requests';
import type { Page } from '../../platform/database/page';
import { scrubFiles } from '../../platform/database/scrub';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import type { ShopJournal, Tx } from '../events';
import type { ChatRow, Db } from '../schema/tables';
import { searchChats } from '../search/search-chats';
import { dismissWait, editChat, eraseChat } from './edit';
import {
  listChats,
  listWaiting,
  requireChat,
  stepChat,
  toWireChat,
  toWireChatDetails,
  waitKeyOf,
} from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
}

const oneChat = { params: chatParams, response: { 200: wireChatDetails } };

function readChats(db: Db, query: ChatsQuery): Promise<Page<ChatRow & Pick<WireChat, 'match'>>> {
  const { q, waiting, limit, before } = query;
  if (waiting === 'true') return listWaiting(db, query);
  return q ? searchChats(db, { q, limit, before }) : listChats(db, query);
}

export const chatRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const change = (id: string, work: (tx: Tx, chat: ChatRow) => Promise<ChatRow>) =>
    journal.write(async (tx) => toWireChatDetails(await work(tx, await requireChat(tx.db, id))));

  app.get(
    '/chats',
    {
      config: FOR_OPERATORS,
      schema: { querystring: chatsQuery, response: { 200: z.array(wireChat) } },
    },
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

  app.get('/chats/:id', { config: FOR_OPERATORS, schema: oneChat }, async ({ params }) =>
    toWireChatDetails(await requireChat(db, params.id)),
  );

  app.patch(
    '/chats/:id',
    { config: FOR_OPERATORS, schema: { ...oneChat, body: chatPatch } },
    ({ params, body }) => change(params.id, (tx, chat) => editChat(tx, chat, body)),
  );

  app.delete(
    '/chats/:id',
    { config: FOR_OPERATORS, schema: { params: chatParams, response: { 200: chatParams } } },
    async ({ params: { id }, log }) => {
      await journal.write(async (tx) => eraseChat(tx, await requireChat(tx.db, id)));
      // The chat is gone whatever happens next, so the reply must not say otherwise.
      await scrubFiles(db).catch((err: unknown) =>
        log.error({ err }, 'An erased chat may remain in the database files'),
      );
      return { id };
    },
  );

  app.post('/chats/:id/dismiss', { config: FOR_OPERATORS, schema: oneChat }, ({ params }) =>
    change(params.id, dismissWait),
  );

  app.post('/chats/:id/resume', { config: FOR_OPERATORS, schema: oneChat }, ({ params }) =>
    change(params.id, (tx, chat) => stepChat(tx, chat, { type: 'operator.gaveBack' })),
  );
};
