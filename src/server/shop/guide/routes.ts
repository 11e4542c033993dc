import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireExample, wireRecord, type WireRecord } from '../../../contract/guide';
import {
  entryParams,
  examplePatch,
  examplesQuery,
  newExample,
  newRecord,
  recordPatch,
} from '../../../contract/guide-requests';
import { pageQuery } from '../../../contract/requests';
import { FOR_OPERATORS } from '../../platform/http/guard';
import { linkNextPage } from '../../platform/http/next-page';
import type { ShopJournal } from '../events';
import type { Db, EntryRow } from '../schema/tables';
import {
  addEntry,
  editEntry,
  findEntries,
  listExamples,
  listRecords,
  removeEntry,
  toWireExample,
  toWireRecord,
} from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  /** Gives the dated records that name nothing to replace what is suggested for them. */
  linkRecords: () => Promise<void>;
}

const recordRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, linkRecords } = options;
  const kind = 'record';
  const response = { 200: wireRecord };
  const one = { params: entryParams, response };

  async function linked(row: EntryRow): Promise<WireRecord> {
    if (row.valid_from === null || row.replaces !== null) return toWireRecord(row);
    await linkRecords();
    const [current = row] = await findEntries(db, [row.id]);
    return toWireRecord(current);
  }

  app.get(
    '/knowledge',
    {
      config: FOR_OPERATORS,
      schema: { querystring: pageQuery, response: { 200: z.array(wireRecord) } },
    },
    async ({ query }, reply) => {
      const { rows, hasMore } = await listRecords(db, query);
      const before = rows.at(-1)?.position;
      if (hasMore) linkNextPage(reply, `${app.prefix}/knowledge`, { ...query, before });
      return rows.map(toWireRecord);
    },
  );
  app.post(
    '/knowledge',
    { config: FOR_OPERATORS, schema: { body: newRecord, response } },
    ({ body }) => journal.write((tx) => addEntry(tx, { kind, ...body })).then(linked),
  );
  app.patch(
    '/knowledge/:id',
    { config: FOR_OPERATORS, schema: { ...one, body: recordPatch } },
    ({ params, body }) =>
      journal.write((tx) => editEntry(tx, params.id, { kind, ...body })).then(linked),
  );
  app.delete('/knowledge/:id', { config: FOR_OPERATORS, schema: one }, ({ params }) =>
    journal.write((tx) => removeEntry(tx, kind, params.id)).then(toWireRecord),
  );
};

const exampleRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const kind = 'example';
  const response = { 200: wireExample };
  const one = { params: entryParams, response };

  app.get(
    '/examples',
    {
      config: FOR_OPERATORS,
      schema: { querystring: examplesQuery, response: { 200: z.array(wireExample) } },
    },
    async ({ query }, reply) => {
      const { rows, hasMore } = await listExamples(db, query);
      const after = rows.at(-1)?.position;
      if (hasMore) linkNextPage(reply, `${app.prefix}/examples`, { ...query, after });
      return rows.map(toWireExample);
    },
  );
  app.post(
    '/examples',
    { config: FOR_OPERATORS, schema: { body: newExample, response } },
    ({ body }) => journal.write((tx) => addEntry(tx, { kind, ...body })).then(toWireExample),
  );
  app.patch(
    '/examples/:id',
    { config: FOR_OPERATORS, schema: { ...one, body: examplePatch } },
    ({ params, body }) =>
      journal.write((tx) => editEntry(tx, params.id, { kind, ...body })).then(toWireExample),
  );
  app.delete('/examples/:id', { config: FOR_OPERATORS, schema: one }, ({ params }) =>
    journal.write((tx) => removeEntry(tx, kind, params.id)).then(toWireExample),
  );
};

export const guideRoutes: FastifyPluginAsyncZod<Options> = async (
  app,
  { db, journal, linkRecords },
) => {
  await app.register(recordRoutes, { db, journal, linkRecords });
  await app.register(exampleRoutes, { db, journal, linkRecords });
};
