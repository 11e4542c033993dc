import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { Parcel } from '@parcel/core';
import { PAGES, parcelOptions } from '../build/parcel-options.js';
import { fromRoot, root } from '../setup/project.js';
import { proxyToServer } from './proxy.js';
import { createStaticSite, listen } from './static-site.js';

const distDir = fromRoot('dist/dev');

async function findFreePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** The server's own line with its address is left out: the pages there are not the live ones. */
function watchServer(/** @type {number} */ port) {
  const cli = fromRoot('node_modules/tsx/dist/cli.mjs');
  const args = [cli, 'watch', '--clear-screen=false', 'src/server/main.ts'];
  const env = { ...process.env, HOST: '127.0.0.1', PORT: String(port), EXTENDED_API: 'on' };
  const server = spawn(process.execPath, args, { cwd: root, env, stdio: ['ignore', 'pipe', 2] });
  server.stdout?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    process.stdout.write(text.replace(new RegExp(`^.*localhost:${port}.*\n`, 'gm'), ''));
  });
  return server;
}

const watchPages = (/** @type {number} */ hmrPort) =>
  new Parcel({
    ...parcelOptions({ mode: 'development', distDir, cacheName: 'dev' }),
    entries: PAGES.map((page) => fromRoot(page)),
    shouldContentHash: false,
    hmrOptions: { host: '127.0.0.1', port: hmrPort },
  }).watch();

/**
 * One address for the pages, which Parcel reloads hot, and the server, which restarts on an edit.
 * @returns {Promise<void>}
 */
export async function serveDev() {
  mkdirSync(distDir, { recursive: true });
  const serverPort = await findFreePort();
  const site = createStaticSite(distDir, 'client/index.html');
  site.get('/chat', (_request, reply) => reply.sendFile('site-chat/chat.html'));
  proxyToServer(site, serverPort);
  const address = await listen(site);

  const server = watchServer(serverPort);
  process.once('exit', () => server.kill());
  const pages = watchPages(await findFreePort());
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, async () => {
      // Parcel writes its cache as it stops.
      await (await pages).unsubscribe();
      process.exit();
    });
  }
  await pages;
  console.log(`Прилавок, разработка: ${address} и ${address}/chat`);
}
