import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireAttachment } from '../../../contract/attachment';
import {
  wireBulkPreview,
  wireBulkResult,
  wireCategories,
  wireProduct,
} from '../../../contract/product';
import {
  bulkPreviewRequest,
  bulkRequest,
  newProduct,
  productParams,
  productPatch,
  productPhotoRequest,
  productsQuery,
  type ProductsQuery,
} from '../../../contract/product-requests';
import { chatParams } from '../../../contract/requests';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { linkNextPage, sendWholeList } from '../../platform/http/next-page';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal } from '../events';
import type { Files } from '../files/files';
import { toWireAttachment } from '../files/store';
import { acceptForms, takePhoto } from '../files/upload';
import type { ProductRow } from '../schema/product-tables';
import type { Db } from '../schema/tables';
import { previewBulk, type BulkTasks } from './bulk';
import { addProduct, editProduct, removeProduct } from './edit';
import { createCategoryReader, listProducts } from './list';
import { copyPhotoToChat } from './photos';
import { catalogueRevision, requireProduct, toWireProduct } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  files: Files;
  dataDir: string;
  startWorker: StartWorker;
}

const config = FOR_OPERATORS;
const ROWS_AT_ONCE = 200;

async function* pagesOf(db: Db, query: ProductsQuery): AsyncGenerator<ProductRow[]> {
  for (let { after } = query; ;) {
    const { rows, hasMore } = await listProducts(db, { ...query, after, limit: ROWS_AT_ONCE });
    yield rows;
    if (!hasMore) return;
    after = rows.at(-1)?.id;
  }
}

const bulkRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, dataDir, startWorker } = options;
  const worker = startWorker<BulkTasks>('bulk', { dataDir }, { idleMs: 30_000, heapMb: 128 });
  app.addHook('preClose', () => worker.stop());

  app.post(
    '/products/bulk/preview',
    { config, schema: { body: bulkPreviewRequest, response: { 200: wireBulkPreview } } },
    ({ body }) => previewBulk(db, body),
  );
  app.post(
    '/products/bulk',
    { config, schema: { body: bulkRequest, response: { 200: wireBulkResult } } },
    async ({ body: { revision, ...request } }) => {
      const changed = await journal.lend(async (now) => {
        if (revision !== (await catalogueRevision(db))) throw new Failure('catalogue_changed');
        return worker.run('apply', { ...request, now }, { deadlineMs: 60_000 });
      });
      return { changed };
    },
  );
};

const uploadRoute: FastifyPluginAsyncZod<Options> = async (app, { journal, files }) => {
  await acceptForms(app);
  app.post(
    '/products/photos',
    { config, schema: { response: { 200: wireAttachment } } },
    (request) => takePhoto(request, { journal, files }),
  );
};

export const productRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal } = options;
  const response = { 200: wireProduct };
  const one = { params: productParams, response };
  await app.register(bulkRoutes, options);
  await app.register(uploadRoute, options);

  app.get(
    '/products',
    { config, schema: { querystring: productsQuery, response: { 200: z.array(wireProduct) } } },
    async ({ query }, reply) => {
      if (query.limit === undefined) return sendWholeList(reply, pagesOf(db, query), toWireProduct);
      const { rows, hasMore } = await listProducts(db, query);
      const after = rows.at(-1)?.id;
      if (hasMore) linkNextPage(reply, `${app.prefix}/products`, { ...query, after });
      return rows.map(toWireProduct);
    },
  );
  app.get(
    '/products/categories',
    { config, schema: { response: { 200: wireCategories } } },
    createCategoryReader(db),
  );
  app.get('/products/:id', { config, schema: one }, ({ params }) =>
    requireProduct(db, params.id).then(toWireProduct),
  );
  app.post('/products', { config, schema: { body: newProduct, response } }, ({ body }) =>
    journal.write((tx) => addProduct(tx, body)).then(toWireProduct),
  );
  app.patch(
    '/products/:id',
    { config, schema: { ...one, body: productPatch } },
    ({ params, body }) =>
      journal.write((tx) => editProduct(tx, params.id, body)).then(toWireProduct),
  );
  app.delete('/products/:id', { config, schema: one }, ({ params }) =>
    journal.write((tx) => removeProduct(tx, params.id)).then(toWireProduct),
  );
  app.post(
    '/chats/:id/product-photos',
    {
      config,
      schema: { params: chatParams, body: productPhotoRequest, response: { 200: wireAttachment } },
    },
    ({ params, body }) =>
      journal.write((tx) => copyPhotoToChat(tx, body.productId, params.id)).then(toWireAttachment),
  );
};
