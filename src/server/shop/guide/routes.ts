import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireExample, wireRecord } from '../../../contract/guide';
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
import type { Db } from '../schema/tables';
import {
  addEntry,
  editEntry,
  listExamples,
  listRecords,
  removeEntry,
  toWireExample,
  toWireRecord,
} from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
}

const recordRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  const kind = 'record';
  const response = { 200: wireRecord };
  const one = { params: entryParams, response };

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
    ({ body }) => journal.write((tx) => addEntry(tx, { kind, ...body })).then(toWireRecord),
  );
  app.patch(
    '/knowledge/:id',
    { config: FOR_OPERATORS, schema: { ...one, body: recordPatch } },
    ({ params, body }) =>
      journal.write((tx) => editEntry(tx, params.id, { kind, ...body })).then(toWireRecord),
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

export const guideRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal }) => {
  await app.register(recordRoutes, { db, journal });
  await app.register(exampleRoutes, { db, journal });
};
