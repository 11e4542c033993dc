import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import {
  wireGuidePreview,
  wireGuideRow,
  type GuideImportChoices,
  type WireGuidePreview,
} from '../../../../contract/guide-import';
import { entryParams } from '../../../../contract/guide-requests';
import { guideImportChoices, importRowsQuery } from '../../../../contract/import-requests';
import { PAGE_SIZE } from '../../../../contract/limits';
import { wireImportResult, type WireImportResult } from '../../../../contract/product-import';
import { Failure } from '../../../platform/http/failure';
import { FOR_OWNERS } from '../../../platform/http/guard';
import { linkNextPage } from '../../../platform/http/next-page';
import { startRefusingWorker } from '../../../platform/refusing-worker';
import type { StartWorker } from '../../../platform/worker';
import type { ShopJournal } from '../../events';
import type { Files } from '../../files/files';
import {
  acceptImportForms,
  PendingImports,
  sendWorkbook,
  type Upload,
} from '../../imports/pending';
import { startFileReader } from '../../imports/worker';
import type { Db } from '../../schema/tables';
import { guideStamp } from '../store';
import { REFUSALS } from './import.text';
import type { GuideImportTasks } from './tasks';
import type { GuideWriteTasks } from './write';

interface Options {
  db: Db;
  dataDir: string;
  journal: ShopJournal;
  files: Files;
  startWorker: StartWorker;
  linkRecords: () => Promise<void>;
}

type Reading = Awaited<ReturnType<GuideImportTasks['preview']>> & {
  choices: GuideImportChoices;
  /** Of the Guide, from before it was read. */
  stamp: string;
};

interface Import {
  upload: Upload;
  reading: Reading;
  inTurn: ReturnType<typeof pLimit>;
  /** Kept, so that a request repeated after a lost reply gets the same answer. */
  result?: WireImportResult;
}

const countsOf = ({ lists }: Reading): WireImportResult => ({
  added: lists.added.length,
  changed: lists.changed.length,
  unchanged: lists.unchanged.length,
  skipped: lists.skipped.length,
});

function toPreview({ upload: { id, fileName }, reading }: Import): WireGuidePreview {
  const { needs, notes, tables, split } = reading;
  return { id, fileName, needs, notes, tables, split, counts: countsOf(reading) };
}

/** The entries that it would overwrite, as they are now. */
const overwrittenBy = ({ overwrites }: Reading): string => overwrites.join();

export const guideImportRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, dataDir, journal, files, startWorker, linkRecords } = options;
  const worker = startFileReader<GuideImportTasks>(startWorker, 'guideImport', { dataDir });
  const writer = startRefusingWorker<GuideWriteTasks>(startWorker, 'guideWrite', { dataDir });
  const pending = new PendingImports<Import>(files.folder);
  app.addHook(
    'preClose',
    async () => void (await Promise.all([worker.stop(), writer.stop(), pending.stop()])),
  );

  async function read(upload: Upload, choices: GuideImportChoices): Promise<Reading> {
    const stamp = await guideStamp(db);
    return { ...(await worker.run('preview', { upload, choices })), choices, stamp };
  }

  async function choose(one: Import, choices: GuideImportChoices): Promise<void> {
    one.reading = await read(one.upload, { ...one.reading.choices, ...choices });
  }

  async function apply(one: Import, choices: GuideImportChoices): Promise<WireImportResult> {
    if ((await guideStamp(db)) !== one.reading.stamp) {
      // A colleague's edit matters only if the import would overwrite it unseen.
      const seen = overwrittenBy(one.reading);
      await choose(one, {});
      if (overwrittenBy(one.reading) !== seen) throw new Failure('preview_stale', REFUSALS.stale);
    }
    if (Object.keys(choices).length > 0) await choose(one, choices);
    const { needs, stamp, writes } = one.reading;
    if (needs) throw new Failure('choice_needed', needs);
    await journal.lend(async (now) => {
      if ((await guideStamp(db)) !== stamp) throw new Failure('preview_stale', REFUSALS.stale);
      await writer.run('put', { writes, now });
    });
    await linkRecords();
    return countsOf(one.reading);
  }

  const config = FOR_OWNERS;
  const response = { 200: wireGuidePreview };
  const withChoices = { params: entryParams, body: guideImportChoices };

  await app.register(async (scope) => {
    await acceptImportForms(scope);
    scope.post('/guide/imports', { config, schema: { response } }, (request) =>
      pending
        .receive(request, async (upload) => ({
          upload,
          reading: await read(upload, {}),
          inTurn: pLimit(1),
        }))
        .then(toPreview),
    );
  });

  app.post(
    '/guide/imports/:id/preview',
    { config, schema: { ...withChoices, response } },
    ({ params, body }) => {
      const one = pending.find(params.id);
      return one.inTurn(() => choose(one, body).then(() => toPreview(one)));
    },
  );

  app.get(
    '/guide/imports/:id/rows',
    {
      config,
      schema: {
        params: entryParams,
        querystring: importRowsQuery,
        response: { 200: z.array(wireGuideRow) },
      },
    },
    async ({ params: { id }, query }, reply) => {
      const { list, after = 0, limit = PAGE_SIZE } = query;
      const rows = list === 'missing' ? [] : pending.find(id).reading.lists[list];
      if (after + limit < rows.length) {
        linkNextPage(reply, `${app.prefix}/guide/imports/${id}/rows`, {
          ...query,
          after: after + limit,
        });
      }
      return rows.slice(after, after + limit);
    },
  );

  app.post(
    '/guide/imports/:id/apply',
    { config, schema: { ...withChoices, response: { 200: wireImportResult } } },
    ({ params, body }) => {
      const one = pending.find(params.id);
      return one.inTurn(async () => (one.result ??= await apply(one, body)));
    },
  );

  for (const which of ['export', 'template'] as const) {
    app.get(`/guide/${which}`, { config }, async (_request, reply) =>
      sendWorkbook(reply, `guide-${which}`, await worker.run('spreadsheet', which)),
    );
  }
};
