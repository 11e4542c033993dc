import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails, type WireChat } from '../../../contract/chat';
import {
  chatParams,
  chatPatch,
  chatsQuery,
  dismissRequest,
  type ChatsQuery,
} from '../../../contract/requests';
import type { Page } from '../../platform/database/page';
import { FOR_OPERATORS, FOR_OWNERS } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { startRefusingWorker } from '../../platform/refusing-worker';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal, ShopStorage, Tx } from '../events';
import { dismissWait } from '../messages/settle';
import type { ChatRow, Db } from '../schema/tables';
import type { UnindexTasks } from '../search/indexing';
import { searchChats } from '../search/search-chats';
import { editChat } from './edit';
import { eraseForGood } from './erase';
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
  storage: ShopStorage;
  startWorker: StartWorker;
}

const oneChat = { params: chatParams, response: { 200: wireChatDetails } };

function readChats(db: Db, query: ChatsQuery): Promise<Page<ChatRow & Pick<WireChat, 'match'>>> {
  const { q, waiting, limit, before } = query;
  if (waiting === 'true') return listWaiting(db, query);
  return q ? searchChats(db, { q, limit, before }) : listChats(db, query);
}

export const chatRoutes: FastifyPluginAsyncZod<Options> = async (
  app,
  { db, journal, storage, startWorker },
) => {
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

  const index = startRefusingWorker<UnindexTasks>(startWorker, 'unindex', {
    dataDir: storage.dataDir,
  });
  app.addHook('preClose', () => index.stop());
  app.delete(
    '/chats/:id',
    { config: FOR_OWNERS, schema: { params: chatParams, response: { 200: chatParams } } },
    async ({ params: { id } }) => {
      await eraseForGood({ journal, storage }, index, await requireChat(db, id));
      return { id };
    },
  );

  app.post(
    '/chats/:id/dismiss',
    { config: FOR_OPERATORS, schema: { ...oneChat, body: dismissRequest } },
    ({ params, body }) => change(params.id, (tx, chat) => dismissWait(tx, chat, body ?? {})),
  );

  app.post('/chats/:id/resume', { config: FOR_OPERATORS, schema: oneChat }, ({ params }) =>
    change(params.id, (tx, chat) => stepChat(tx, chat, { type: 'operator.gaveBack' })),
  );
};
