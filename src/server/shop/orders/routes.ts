import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { PAGE_SIZE } from '../../../contract/limits';
import { wireOrder, wireOrderEdit, wireOrdersOverview } from '../../../contract/order';
import {
  newOrder,
  orderFilter,
  orderParams,
  orderPatch,
  ordersQuery,
  overviewQuery,
} from '../../../contract/order-requests';
import { pageQuery } from '../../../contract/requests';
import { FOR_OPERATORS, FOR_OWNERS } from '../../platform/http/guard';
import { linkNextPage, sendWholeList } from '../../platform/http/next-page';
import type { StartWorker } from '../../platform/worker';
import { writeErasure } from '../chats/erase';
import type { ShopJournal, ShopStorage } from '../events';
import { sendWorkbook } from '../imports/pending';
import { startExporter } from '../imports/worker';
import type { Db } from '../schema/tables';
import { addOrder, editOrder } from './edit';
import { eraseCustomerOf } from './erase';
import type { ExportTasks } from './export';
import { listEdits, makerOf, toWireEdit } from './history';
import { cursorOf, listOrders, pagesOfOrders, readOverview, withDate } from './list';
import { requireOrder, toWireOrder } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  now: () => number;
  startWorker: StartWorker;
}

export const orderRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, storage, now, startWorker } = options;
  const worker = startExporter<ExportTasks>(startWorker, 'orderExport', {
    dataDir: storage.dataDir,
  });
  app.addHook('preClose', () => worker.stop());
  const config = FOR_OPERATORS;
  const response = { 200: wireOrder };
  const one = { params: orderParams, response };

  app.get(
    '/orders',
    { config, schema: { querystring: ordersQuery, response: { 200: z.array(wireOrder) } } },
    async (request, reply) => {
      const query = await withDate(db, now(), request.query);
      const { limit } = query;
      if (limit === undefined) return sendWholeList(reply, pagesOfOrders(db, query), toWireOrder);
      const { rows, hasMore } = await listOrders(db, { ...query, limit });
      if (hasMore) {
        const after = cursorOf(query, rows.at(-1)!);
        linkNextPage(reply, `${app.prefix}/orders`, { ...query, after });
      }
      return rows.map(toWireOrder);
    },
  );
  app.get(
    '/orders/overview',
    { config, schema: { querystring: overviewQuery, response: { 200: wireOrdersOverview } } },
    async ({ query }) => readOverview(db, now(), (await withDate(db, now(), query)).day),
  );
  app.get(
    '/orders/export',
    { config: FOR_OWNERS, schema: { querystring: orderFilter } },
    async ({ query }, reply) =>
      sendWorkbook(reply, 'orders', await worker.run('export', await withDate(db, now(), query))),
  );
  app.get('/orders/:id', { config, schema: one }, ({ params }) =>
    requireOrder(db, params.id).then(toWireOrder),
  );
  app.get(
    '/orders/:id/history',
    {
      config,
      schema: { ...one, querystring: pageQuery, response: { 200: z.array(wireOrderEdit) } },
    },
    async ({ params, query }, reply) => {
      const { id } = await requireOrder(db, params.id);
      const { rows, hasMore } = await listEdits(db, id, { limit: PAGE_SIZE, ...query });
      const path = `${app.prefix}/orders/${id}/history`;
      if (hasMore) linkNextPage(reply, path, { ...query, before: rows.at(-1)?.id });
      return rows.map(toWireEdit);
    },
  );

  app.post('/orders', { config, schema: { body: newOrder, response } }, (request) =>
    journal.write((tx) => addOrder(tx, request.body, makerOf(request.caller))).then(toWireOrder),
  );
  app.patch('/orders/:id', { config, schema: { ...one, body: orderPatch } }, (request) =>
    journal
      .write((tx) => editOrder(tx, request.params.id, request.body, makerOf(request.caller)))
      .then(toWireOrder),
  );
  app.delete('/orders/:id/customer', { config: FOR_OWNERS, schema: one }, (request) =>
    writeErasure(journal, storage, async (tx) =>
      eraseCustomerOf(tx, await requireOrder(tx.db, request.params.id), makerOf(request.caller)),
    ).then(toWireOrder),
  );
};
