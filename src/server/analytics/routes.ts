import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { wireAnalytics } from '../../contract/analytics';
import { FOR_OPERATORS } from '../platform/http/guard';
import type { Db } from '../shop/schema/tables';
import { createReport } from './report';

const DEFAULT_DAYS = 7;
const MAX_DAYS = 30;

const dayCounts = Array.from({ length: MAX_DAYS }, (_, index) => String(index + 1));
const analyticsQuery = z.object({
  days: z.optional(z.enum(dayCounts, `должно быть целым числом от 1 до ${MAX_DAYS}`)),
});

interface Options {
  db: Db;
  now: () => number;
}

export const analyticsRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, now } = options;
  const readReport = await createReport(db);

  app.get(
    '/analytics',
    {
      config: FOR_OPERATORS,
      schema: { querystring: analyticsQuery, response: { 200: wireAnalytics } },
    },
    ({ query: { days = DEFAULT_DAYS } }) => readReport(Number(days), now()),
  );
};
