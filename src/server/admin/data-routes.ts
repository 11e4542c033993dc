import { randomUUID } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { finished, Readable } from 'node:stream';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { DateTime } from 'luxon';
import * as z from 'zod/mini';
import { wireBackup, wireData, type WireBackup } from '../../contract/data';
import { string } from '../../contract/requests';
import { Failure } from '../platform/http/failure';
import { FOR_OWNERS, type Access, type Caller } from '../platform/http/guard';
import type { Db } from '../shop/schema/tables';
import { readShopSettings } from '../shop/settings/store';
import { causeOf } from './backup/disk';
import type { Upkeep } from './upkeep';

/** With no question about it and no byte read for this long, a backup is dropped. */
export const ABANDONED_MS = 2 * 60_000;

interface Download {
  id: string;
  askedBy: number | undefined;
  stage:
    | { name: 'preparing' | 'sending' }
    | { name: 'ready'; file: FileHandle }
    | { name: 'failed'; failure: Failure };
  expiry: NodeJS.Timeout;
  life: AbortController;
}

interface Options {
  db: Db;
  now: () => number;
  access: Access;
  upkeep: Upkeep;
}

/**
 * A backup is asked for, awaited and fetched in three requests. So none of them is silent for
 * minutes, and a page learns of a refusal before it hands the address to the browser's downloader.
 */
export const dataRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, now, access, upkeep } = options;
  const config = FOR_OWNERS;
  const params = z.object({ id: string });
  const response = { 200: wireBackup };
  let current: Download | null = null;
  app.addHook('preClose', async () => current?.life.abort());

  function prepare(caller: Caller): Download {
    const life = new AbortController();
    const drop = (): void => life.abort();
    const download: Download = {
      id: randomUUID(),
      askedBy: caller.session?.operator.id,
      stage: { name: 'preparing' },
      expiry: setTimeout(drop, ABANDONED_MS),
      life,
    };
    const stopWatching = access.watch(caller, drop);
    life.signal.addEventListener('abort', () => {
      clearTimeout(download.expiry);
      stopWatching();
      current = null;
    });

    upkeep.openBackup(life.signal).then(
      (file) => {
        const close = (): void => void file.close().catch(() => undefined);
        if (life.signal.aborted) return close();
        life.signal.addEventListener('abort', close);
        download.stage = { name: 'ready', file };
      },
      (error: unknown) => {
        if (life.signal.aborted) return;
        app.log.error({ err: error }, 'Backup failed');
        download.stage = { name: 'failed', failure: new Failure('backup_failed', causeOf(error)) };
      },
    );
    return download;
  }

  function claim(id: string): Download {
    if (current?.id !== id || current.stage.name === 'sending')
      throw new Failure('backup_not_found');
    if (current.stage.name === 'failed') throw current.stage.failure;
    current.expiry.refresh();
    return current;
  }

  const toWire = ({ id, stage }: Download): WireBackup => ({
    id,
    state: stage.name === 'ready' ? 'ready' : 'preparing',
  });

  app.get('/data', { config, schema: { response: { 200: wireData } } }, () => upkeep.describe());

  app.post('/backups', { config, schema: { response } }, ({ caller }) => {
    if (current && current.stage.name !== 'failed') {
      const isOwn = current.askedBy === caller.session?.operator.id;
      if (!isOwn || current.stage.name === 'sending') throw new Failure('backup_busy');
      // After a reload, the page waits for the one that it had asked for.
      if (current.stage.name === 'preparing') return toWire(claim(current.id));
    }
    current?.life.abort();
    current = prepare(caller);
    return toWire(current);
  });

  app.get('/backups/:id', { config, schema: { params, response } }, ({ params }) =>
    toWire(claim(params.id)),
  );

  app.get(
    '/backups/:id/file',
    // A HEAD would use the backup up.
    { config, schema: { params }, exposeHeadRoute: false },
    async ({ params }, reply) => {
      const download = claim(params.id);
      const { stage, life, expiry } = download;
      if (stage.name !== 'ready') throw new Failure('backup_busy');
      download.stage = { name: 'sending' };
      const cutOff = (): void => void reply.raw.destroy();
      life.signal.addEventListener('abort', cutOff);
      finished(reply.raw, () => {
        life.signal.removeEventListener('abort', cutOff);
        life.abort();
      });

      const { size } = await stage.file.stat();
      const { timezone: zone } = await readShopSettings(db);
      const stamp = DateTime.fromMillis(now(), { zone }).toFormat('yyyy-MM-dd-HHmm');
      async function* chunks(file: FileHandle): AsyncGenerator<Buffer> {
        for await (const chunk of file.createReadStream()) {
          expiry.refresh();
          yield chunk;
        }
      }
      return reply
        .headers({
          'content-type': 'application/gzip',
          'content-length': size,
          'content-disposition': `attachment; filename="prilavok-${stamp}.tar.gz"`,
        })
        .send(Readable.from(chunks(stage.file), { objectMode: false }));
    },
  );
};
