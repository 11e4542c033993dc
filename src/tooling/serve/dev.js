import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Parcel } from '@parcel/core';
import { context } from 'esbuild';
import { buildHelp } from '../build/help.js';
import { buildInstallable } from '../build/installable.js';
import { PAGES, parcelOptions } from '../build/parcel-options.js';
import { serverOptions } from '../build/server-options.js';
import { fromRoot, root } from '../setup/project.js';
import { createDevSite, listen } from './sites.js';

const distDir = fromRoot('dist/dev');

async function findFreePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** The server's own lines with its address are left out: the pages there are not the live ones. */
async function watchServer(/** @type {number} */ port, /** @type {() => void} */ onListening) {
  // Bundled, since Node 20 cannot load TypeScript in a worker.
  const outdir = fromRoot('dist/dev-server');
  const bundler = await context({ ...serverOptions(outdir), sourcemap: true });
  await bundler.rebuild();
  await bundler.watch();
  const args = ['--watch', '--watch-preserve-output', '--enable-source-maps', `${outdir}/main.js`];
  const env = {
    // The server writes to a pipe here, so it cannot tell that a terminal is reading.
    LOG_LEVEL: 'warn',
    ...process.env,
    NODE_ENV: 'development',
    HOST: '127.0.0.1',
    PORT: String(port),
    EXTENDED_API: 'on',
  };
  const server = spawn(process.execPath, args, { cwd: root, env, stdio: ['ignore', 'pipe', 2] });
  server.stdout?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    if (text.includes(`localhost:${port}`)) onListening();
    process.stdout.write(text.replace(new RegExp(`^.*localhost:${port}.*\n`, 'gm'), ''));
  });
  return server;
}

const watchPages = (/** @type {number} */ hmrPort, /** @type {() => void} */ onBuilt) =>
  new Parcel({
    ...parcelOptions({ mode: 'development', distDir, cacheName: 'dev' }),
    entries: PAGES.map((page) => fromRoot(page)),
    shouldContentHash: false,
    hmrOptions: { host: '127.0.0.1', port: hmrPort },
  }).watch((_error, event) => {
    if (event?.type === 'buildSuccess') onBuilt();
  });

/**
 * One address for the pages, which Parcel reloads hot, and the server, which restarts on an edit.
 * @returns {Promise<void>}
 */
export async function serveDev() {
  mkdirSync(distDir, { recursive: true });
  const unwatched = [...(await buildInstallable()), ...(await buildHelp())];
  for (const [name, file] of unwatched) writeFileSync(join(distDir, name), file);
  const serverPort = await findFreePort();
  const address = await listen(createDevSite(distDir, serverPort));

  const progress = new EventEmitter();
  const ready = Promise.all([once(progress, 'listening'), once(progress, 'built')]);
  const server = await watchServer(serverPort, () => progress.emit('listening'));
  process.once('exit', () => server.kill());
  const pages = watchPages(await findFreePort(), () => progress.emit('built'));
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, async () => {
      // Parcel writes its cache as it stops.
      await (await pages).unsubscribe();
      process.exit();
    });
  }
  await Promise.all([pages, ready]);
  console.log(`Прилавок, разработка: ${address} и ${address}/chat`);
}
