import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

const SERVER_PATHS = /^\/(api\/|config\.js)/;

/**
 * Hands the API, its WebSockets and `/config.js` to the server on a loopback port, with their
 * headers untouched. While that server restarts, connections drop, as they would without a proxy.
 * @param {import('fastify').FastifyInstance} site
 * @param {number} port
 * @returns {void}
 */
export function proxyToServer(site, port) {
  const host = '127.0.0.1';

  site.addHook('onRequest', async ({ raw, url, method, headers }, reply) => {
    if (!SERVER_PATHS.test(url)) return;
    reply.hijack();
    const upstream = httpRequest({ host, port, path: url, method, headers }, (response) => {
      reply.raw.writeHead(response.statusCode ?? 502, response.headers);
      pipeline(response, reply.raw, () => {});
    });
    raw.pipe(upstream).on('error', () => reply.raw.destroy());
  });

  site.server.on('upgrade', (request, socket, head) => {
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}`);
    const upstream = connect(port, host);
    upstream.write([`GET ${request.url} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
    upstream.write(head);
    pipeline(socket, upstream, socket, () => socket.destroy());
  });
}
