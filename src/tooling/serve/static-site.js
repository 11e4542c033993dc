import { extname } from 'node:path';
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
export function createStaticSite(folder, page) {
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
