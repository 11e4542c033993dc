// The hosts of `npm run demo` and `npm run dev`.
import { extname } from 'node:path';
import httpProxy from '@fastify/http-proxy';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { SetupError } from '../setup/project.js';

const DEFAULT_PORT = 1234;

/**
 * A plain static host for a single-page app: an address that is not a file's gets `page`.
 * @param {string} folder
 * @param {string} page
 * @returns {import('fastify').FastifyInstance}
 */
function createStaticSite(folder, page) {
  const site = Fastify({ forceCloseConnections: true });
  site.register(fastifyStatic, { root: folder, preCompressed: true });
  site.get('/', (_request, reply) => reply.sendFile(page));
  site.setNotFoundHandler((request, reply) => {
    const [path = ''] = request.url.split('?');
    return extname(path) || path === '/' ? reply.code(404).send() : reply.code(200).sendFile(page);
  });
  return site;
}

/**
 * The app with no server behind it. Calls to the API get no HTTP reply at all, which is how the
 * app tells an absent server from a failing one.
 * @param {string} folder
 * @returns {import('fastify').FastifyInstance}
 */
export function createDemoSite(folder) {
  return createStaticSite(folder, 'index.html').addHook('onRequest', async (request, reply) => {
    if (!/^\/api([/?]|$)/.test(request.url)) return;
    reply.hijack();
    request.socket.destroy();
  });
}

/** @type {(headers: object, request: import('fastify').FastifyRequest) => object} */
const socketHeaders = (_headers, { headers: { host, origin = '', cookie = '' } }) => ({
  host,
  origin,
  cookie,
});

/**
 * Both pages, with the API, its WebSockets and the scripts that hold settings handed to the server on a loopback port.
 * @param {string} folder
 * @param {number} serverPort
 * @returns {import('fastify').FastifyInstance}
 */
export function createDevSite(folder, serverPort) {
  const site = createStaticSite(folder, 'client/index.html');
  site.get('/chat', (_request, reply) => reply.sendFile('site-chat/chat.html'));
  return site.register(httpProxy, {
    upstream: `http://127.0.0.1:${serverPort}`,
    routes: ['/api/*', '/config.js', '/chat-config.js', '/widget.js'],
    websocket: true,
    // The server compares a page's origin with the host that the browser asked for.
    replyOptions: {
      rewriteRequestHeaders: (request, headers) => ({ ...headers, host: request.headers.host }),
      // While the server restarts, connections drop, as they would without a proxy.
      onError: (reply) => void reply.hijack().raw.destroy(),
    },
    // The plugin documents this option, but its types lack it.
    wsClientOptions: /** @type {object} */ ({ rewriteRequestHeaders: socketHeaders }),
  });
}

/**
 * Listens on `PORT`, and returns the address. It says 127.0.0.1 because on `localhost` the app
 * looks for an API on another port.
 * @param {import('fastify').FastifyInstance} site
 * @returns {Promise<string>}
 */
export async function listen(site) {
  const port = process.env.PORT || String(DEFAULT_PORT);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new SetupError(`PORT must be a number from 0 to 65535, but is "${port}".`);
  }
  return site.listen({ host: '127.0.0.1', port: Number(port) }).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new SetupError(`Port ${port} is taken. Set PORT to another one.`);
  });
}
