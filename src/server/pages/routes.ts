import { extname } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync } from 'fastify';
import type { Release } from '../app';
import type { Settings } from '../cli/settings';
import { Failure } from '../http/failure';
import { requireThisComputer } from '../http/guard';

interface Options {
  release: Release;
  settings: Pick<Settings, 'extendedApi' | 'environment'>;
}

/** The build puts every file in one folder, and a hash of its contents in each asset's name. */
const FILE_NAME = /^[\w-]+(\.[\w-]+)+$/;
const HASHED = /\.[0-9a-f]{8}\.\w+(\.br|\.gz)?$/;

export const pageRoutes: FastifyPluginAsync<Options> = async (app, { release, settings }) => {
  await app.register(fastifyStatic, {
    root: release.clientDir,
    serve: false,
    preCompressed: true,
    suppressWarning: true,
    cacheControl: false,
    acceptRanges: false,
    setHeaders(reply, path) {
      const policy = HASHED.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache';
      reply.header('cache-control', policy);
    },
  });

  const appConfig = JSON.stringify({
    API_URL: '/api',
    VERSION: release.version,
    ENV: settings.environment,
    ...(settings.extendedApi && { EXTENDED_API: true }),
  });
  app.get('/config.js', { config: { isPublic: true } }, (_request, reply) =>
    reply
      .type('text/javascript; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(`window.APP_CONFIG = ${appConfig};\n`),
  );

  // The one page that other sites may frame.
  const helmet = { frameguard: false, contentSecurityPolicy: false };
  app.get('/chat', { config: { isPublic: true }, helmet }, (_request, reply) =>
    reply.sendFile('chat.html'),
  );

  app.get<{ Params: { '*': string } }>('/*', { config: { isPublic: true } }, (request, reply) => {
    const path = request.params['*'];
    if (/^api(\/|$)/.test(path)) throw new Failure('not_found');
    if (extname(path) === '' || path === 'index.html') {
      requireThisComputer(request);
      return reply.sendFile('index.html');
    }
    if (!FILE_NAME.test(path)) throw new Failure('not_found');
    return reply.sendFile(path);
  });
};
