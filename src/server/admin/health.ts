import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { sql } from 'kysely';
import { wireFailure } from '../../contract/failure';
import { wireHealth } from '../../contract/shop';
import { Failure } from '../platform/http/failure';
import { FOR_ANYONE } from '../platform/http/guard';
import { freeBytes } from '../platform/storage';
import type { ShopJournal, ShopStorage } from '../shop/events';
import type { Db } from '../shop/schema/tables';

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  now: () => number;
  version: string;
}

/** More than any one message takes. With less room than this, the disk counts as full. */
const PROBE_BYTES = 512 * 1024;
/** Anyone may ask, so asking must not be a way to keep the disk busy. */
const PROBE_EVERY_MS = 2_000;

export const healthRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, storage, now, version } = options;
  let probedAt = -Infinity;

  /** Only a write can tell that a quota has been lifted. */
  async function probe(): Promise<void> {
    probedAt = now();
    await journal.write(async (tx) => {
      await sql`CREATE TABLE probe AS SELECT randomblob(${sql.lit(PROBE_BYTES)})`.execute(tx.db);
      await sql`DROP TABLE probe`.execute(tx.db);
    });
    storage.isFull = false;
  }

  async function findTrouble(): Promise<Failure | null> {
    if (storage.isGone) return new Failure('storage_gone');
    if ((await freeBytes(storage.dataDir)) < PROBE_BYTES) return new Failure('storage_full');
    if (storage.isFull && now() - probedAt >= PROBE_EVERY_MS) await probe().catch(() => undefined);
    return storage.isFull ? new Failure('storage_full') : null;
  }

  const schema = { response: { 200: wireHealth, 503: wireFailure, 507: wireFailure } };
  app.get('/health', { config: FOR_ANYONE, schema }, async (_request, reply) => {
    // A real table, since `SELECT 1` succeeds without touching the file.
    await db.selectFrom('chats').select('id').limit(1).execute();
    const trouble = await findTrouble();
    // Not thrown, or every open tab would log the same fault every few seconds.
    if (trouble) return reply.code(trouble.statusCode as 503 | 507).send(trouble.body);
    return { status: 'ok' as const, version };
  });
};
