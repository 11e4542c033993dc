import { setFlagsFromString } from 'node:v8';
import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { describeFolder } from './admin/command-line';
import type { Release } from './admin/pages';
import type { Settings } from './admin/settings';
import { buildApp } from './app';
import { lockFolder } from './platform/database/lock';
import { codeOf, StartError } from './platform/errors';
import { standardStreams } from './platform/log';
import { freeReserve } from './platform/storage';
import { workersIn } from './platform/worker';
import { openDatabase } from './shop/database';

/** How long requests in flight may take once the server is told to stop. */
const STOP_GRACE_MS = 3_000;

/** Returns the address to open in a browser. */
async function listen(app: FastifyInstance, settings: Settings): Promise<string> {
  const { host, port, extendedApi } = settings;
  await app.ready();
  try {
    const address = new URL(await app.listen({ host, port }));
    // On `localhost` the Basic app calls port 8788, whichever port it was served from.
    const worksByName = extendedApi || address.port === '8788';
    if (worksByName && ['127.0.0.1', '[::1]'].includes(address.hostname))
      address.hostname = 'localhost';
    return address.origin;
  } catch (error) {
    await app.close();
    throw new StartError(
      codeOf(error) === 'EADDRINUSE'
        ? `Порт ${port} занят. Остановите программу, которая его использует, или укажите другой PORT.`
        : `Не удалось открыть порт ${port} на ${host} (${codeOf(error)}). Проверьте HOST и PORT.`,
    );
  }
}

function stopOnSignal(app: FastifyInstance): void {
  const stop = (signal: NodeJS.Signals): void => {
    app.log.info({ signal }, 'Stopping');
    setTimeout(() => app.server.closeAllConnections(), STOP_GRACE_MS).unref();
    void app.close();
  };
  // Not `once`: a repeated signal must not cut a clean stop short.
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

export async function serve(
  settings: Settings,
  release: Release,
  workerFile: string,
): Promise<void> {
  // On a computer with much memory, V8 lets garbage grow to several times what is in use.
  setFlagsFromString('--heap-growing-percent=20');
  const unlock = lockFolder(settings.dataDir);
  // The log may be a file on the disk that has filled up, and losing a line is no reason to die.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  freeReserve(settings.dataDir);
  const db = openDatabase(settings.dataDir);
  // In kilobytes, and a quarter of the driver's own. The system keeps the file's pages anyway.
  await sql`PRAGMA cache_size = -4000`.execute(db);
  const startWorker = workersIn(workerFile);
  const log = standardStreams();
  const app = await buildApp({ db, now: Date.now, settings, release, log, startWorker });
  app.addHook('onClose', async () => {
    await db.destroy();
    unlock();
  });

  const address = await listen(app, settings);
  await app.running.storage.fillReserve();
  app.running.upkeep.start();
  stopOnSignal(app);
  console.log(
    [
      `Прилавок ${release.version} работает: ${address}`,
      `Чат для покупателей: ${address}/chat`,
      describeFolder(settings.dataDir),
    ].join('\n'),
  );
  app.log.info({ version: release.version, address }, 'Started');
}
