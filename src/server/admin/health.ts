import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { FOR_ANYONE } from '../platform/http/guard';
import type { Db } from '../shop/schema/tables';

interface Options {
  db: Db;
  version: string;
}

const health = z.object({ status: z.literal('ok'), version: z.string() });

export const healthRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, version }) => {
  app.get('/health', { config: FOR_ANYONE, schema: { response: { 200: health } } }, async () => {
    // A real table, since `SELECT 1` succeeds without touching the file.
    await db.selectFrom('chats').select('id').limit(1).execute();
    return { status: 'ok' as const, version };
  });
};
