import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireChat, wireChatDetails } from '../../../contract/chat';
import {
  chatPatch,
  chatsQuery,
  closeRequest,
  type ChatsQuery,
} from '../../../contract/chat-requests';
import { wireCustomer } from '../../../contract/order';
import { chatParams, dismissRequest } from '../../../contract/requests';
import type { Page } from '../../platform/database/page';
import { compress } from '../../platform/http/compress';
import { FOR_OPERATORS, FOR_OWNERS, type Caller } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { startRefusingWorker } from '../../platform/refusing-worker';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal, ShopStorage, Tx } from '../events';
import { dismissWait } from '../messages/settle';
import { makerOf } from '../orders/history';
import type { ChatRow, Db } from '../schema/tables';
import type { UnindexTasks } from '../search/indexing';
import { searchChats, type FoundChat } from '../search/search-chats';
import { readCustomer } from './customer';
import { editChat } from './edit';
import { eraseForGood } from './erase';
import { listChats, listTags, listWaiting, passes, waitKeyOf, type ChatFilter } from './lists';
import { closeIfSeen } from './status';
import { requireChat, stepChat, toWireChat, toWireChatDetails } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  startWorker: StartWorker;
}

const oneChat = { params: chatParams, response: { 200: wireChatDetails } };

/** Until there is an account, every chat is nobody's, and so the caller's. */
function filterOf({ assignee, status, channel, tag }: ChatsQuery, { session }: Caller): ChatFilter {
  const filter = { status, channel, tag };
  if (assignee === undefined) return filter;
  if (assignee === 'me') return { ...filter, assigneeId: session?.operator.id ?? null };
  return { ...filter, assigneeId: assignee === 'none' ? null : Number(assignee) };
}

function readChats(db: Db, query: ChatsQuery, filter: ChatFilter): Promise<Page<FoundChat>> {
  const { q, waiting, limit, before } = query;
  if (waiting === 'true') return listWaiting(db, filter, query);
  return q ? searchChats(db, { q, limit, before }, passes(filter)) : listChats(db, filter, query);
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
      // The first page shares the line with the app's code, and 500 waiting chats are 300 kB.
      onSend: compress,
    },
    async ({ query, caller }, reply) => {
      const { rows, hasMore } = await readChats(db, query, filterOf(query, caller));
      const last = rows.at(-1);
      if (hasMore && last) {
        const key =
          query.waiting === 'true' ? { after: waitKeyOf(last) } : { before: last.last_message_id };
        linkNextPage(reply, `${app.prefix}/chats`, { ...query, ...key });
      }
      return rows.map((row) => ({ ...toWireChat(row), match: row.match }));
    },
  );

  app.get(
    '/tags',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(z.string()) } } },
    () => listTags(db),
  );

  app.post(
    '/chats/close',
    { config: FOR_OPERATORS, schema: { body: closeRequest, response: { 200: z.array(wireChat) } } },
    async ({ body }) => {
      // A write for each, so that the journal lets other requests by between them.
      const chats = await Promise.all(
        body.chats.map(({ id, ...seen }) => journal.write((tx) => closeIfSeen(tx, id, seen))),
      );
      return chats.flatMap((chat) => (chat ? toWireChat(chat) : []));
    },
  );

  app.get('/chats/:id', { config: FOR_OPERATORS, schema: oneChat }, async ({ params }) =>
    toWireChatDetails(await requireChat(db, params.id)),
  );

  app.get(
    '/chats/:id/customer',
    { config: FOR_OPERATORS, schema: { params: chatParams, response: { 200: wireCustomer } } },
    async ({ params }) => readCustomer(db, await requireChat(db, params.id)),
  );

  app.patch(
    '/chats/:id',
    { config: FOR_OPERATORS, schema: { ...oneChat, body: chatPatch } },
    ({ params, body, caller }) =>
      change(params.id, (tx, chat) => editChat(tx, chat, body, caller.session?.operator)),
  );

  const index = startRefusingWorker<UnindexTasks>(startWorker, 'unindex', {
    dataDir: storage.dataDir,
  });
  app.addHook('preClose', () => index.stop());
  app.delete(
    '/chats/:id',
    { config: FOR_OWNERS, schema: { params: chatParams, response: { 200: chatParams } } },
    async ({ params: { id }, caller }) => {
      const chat = await requireChat(db, id);
      await eraseForGood({ journal, storage }, index, chat, makerOf(caller));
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
