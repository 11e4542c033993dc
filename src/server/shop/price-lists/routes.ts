import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { importChoices, importRowsQuery } from '../../../contract/import-requests';
import { PAGE_SIZE } from '../../../contract/limits';
import {
  wireImportPreview,
  wireImportProgress,
  wireImportResult,
  wireImportRow,
  wireLastImport,
  wireUndoResult,
} from '../../../contract/product-import';
import { string } from '../../../contract/requests';
import { FOR_OWNERS } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import { startRefusingWorker } from '../../platform/refusing-worker';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal, ShopStorage } from '../events';
import type { Files } from '../files/files';
import { acceptImportForms, PendingImports, sendWorkbook, type Upload } from '../imports/pending';
import { startExporter, startFileReader } from '../imports/worker';
import type { Db } from '../schema/tables';
import type { FileTasks } from './file-tasks';
import { PriceListImport, type Workers } from './importer';
import { readLastImport, readRememberedChoices } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  files: Files;
  startWorker: StartWorker;
}

function startWorkers({ journal, storage, startWorker }: Options): Workers {
  const settings = { dataDir: storage.dataDir };
  return {
    files: startFileReader(startWorker, 'priceLists', settings),
    catalogue: startRefusingWorker(startWorker, 'productImport', settings),
    writing: (task) => journal.lend(task),
  };
}

export const priceListRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const workers = startWorkers(options);
  const { startWorker, storage } = options;
  const exporter = startExporter<FileTasks>(startWorker, 'priceLists', {
    dataDir: storage.dataDir,
  });
  const pending = new PendingImports<PriceListImport>(options.files.folder);
  app.addHook('preClose', async () => {
    await Promise.all([workers.files.stop(), workers.catalogue.stop(), exporter.stop()]);
    await pending.stop();
  });
  const config = FOR_OWNERS;
  const params = z.object({ id: string });

  const open = async (upload: Upload): Promise<PriceListImport> =>
    PriceListImport.open(workers, upload, await readRememberedChoices(options.db));

  await app.register(async (forms) => {
    await acceptImportForms(forms);
    forms.post(
      '/products/imports',
      { config, schema: { response: { 200: wireImportPreview } } },
      async (request) => (await pending.receive(request, open)).preview,
    );
  });

  app.post(
    '/products/imports/:id/preview',
    { config, schema: { params, body: importChoices, response: { 200: wireImportPreview } } },
    ({ params, body }) => pending.find(params.id).choose(body),
  );

  app.get(
    '/products/imports/:id/rows',
    {
      config,
      schema: { params, querystring: importRowsQuery, response: { 200: z.array(wireImportRow) } },
    },
    async ({ params: { id }, query }, reply) => {
      const { list, after = 0, limit = PAGE_SIZE } = query;
      const rows = await pending.find(id).rows(list, after, limit + 1);
      const path = `${app.prefix}/products/imports/${id}/rows`;
      if (rows.length > limit) linkNextPage(reply, path, { ...query, after: after + limit });
      return rows.slice(0, limit);
    },
  );

  app.post(
    '/products/imports/:id/apply',
    { config, schema: { params, body: importChoices, response: { 200: wireImportResult } } },
    ({ params, body }) => pending.find(params.id).apply(body),
  );

  app.get(
    '/products/imports/:id/progress',
    { config, schema: { params, response: { 200: wireImportProgress } } },
    ({ params }) => pending.find(params.id).progress,
  );

  app.get(
    '/products/imports/last',
    { config, schema: { response: { 200: wireLastImport } } },
    async () => ({ last: await readLastImport(options.db) }),
  );

  app.post(
    '/products/imports/:id/undo',
    { config, schema: { params, response: { 200: wireUndoResult } } },
    async ({ params: { id } }) => {
      const result = await workers.writing((now) => workers.catalogue.run('undo', { id, now }));
      // Or a repeated `apply` would still report it as done.
      await pending.drop(id);
      return result;
    },
  );

  app.get('/products/export', { config }, async (_request, reply) =>
    sendWorkbook(reply, 'products', await exporter.run('export', null)),
  );

  app.get('/products/template', { config }, async (_request, reply) =>
    sendWorkbook(reply, 'price-list', await workers.files.run('template', null)),
  );
};
