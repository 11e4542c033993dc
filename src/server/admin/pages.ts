import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync, FastifyReply } from 'fastify';
import { PAGE_SIZE } from '../../contract/limits';
import { codeOf } from '../platform/errors';
import { pagePolicy } from '../platform/http/content-policy';
import { Failure } from '../platform/http/failure';
import { FOR_ANYONE, requireAccountsOrThisComputer } from '../platform/http/guard';
import type { Settings } from './settings';

export interface Release {
  version: string;
  /** The built pages. The API works without them. */
  clientDir: string;
}

interface Options {
  release: Release;
  settings: Pick<Settings, 'extendedApi' | 'environment'>;
}

/** The build puts every file in one folder, and a hash of its contents in each asset's name. */
const FILE_NAME = /^[\w-]+(\.[\w-]+)+$/;
const HASHED = /\.[0-9a-f]{8}\.\w+(\.br|\.gz)?$/;

/** Where the Basic app on `localhost` calls, whichever port it was served from. */
const BASIC_API_ORIGIN = 'http://localhost:8788';

/** Has the browser ask for the chats while the scripts that will want them are still on their way. */
const EARLY_CHATS = `</api/chats?limit=${PAGE_SIZE}>; rel=preload; as=fetch; crossorigin`;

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
  app.get('/config.js', { config: FOR_ANYONE }, (_request, reply) =>
    reply
      .type('text/javascript; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(`window.APP_CONFIG = ${appConfig};\n`),
  );

  /** The page is read each time, since a rebuild changes the hash of its import map. */
  async function sendPage(reply: FastifyReply, file: string): Promise<FastifyReply> {
    const html = await readFile(join(release.clientDir, file), 'utf8').catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? new Failure('not_found') : error;
    });
    const policy = pagePolicy({
      html,
      mayBeFramed: file === 'chat.html',
      otherApiOrigins: settings.extendedApi ? [] : [BASIC_API_ORIGIN],
    });
    return reply.header('content-security-policy', policy).sendFile(file);
  }

  // The one page that other sites may frame.
  const helmet = { frameguard: false };
  app.get('/chat', { config: { ...FOR_ANYONE }, helmet }, (_request, reply) =>
    sendPage(reply, 'chat.html'),
  );

  app.get<{ Params: { '*': string } }>('/*', { config: FOR_ANYONE }, (request, reply) => {
    const path = request.params['*'];
    if (/^api(\/|$)/.test(path)) throw new Failure('not_found');
    if (extname(path) === '' || path === 'index.html') {
      requireAccountsOrThisComputer(request);
      if (settings.extendedApi) reply.header('link', EARLY_CHATS);
      return sendPage(reply, 'index.html');
    }
    if (!FILE_NAME.test(path)) throw new Failure('not_found');
    return reply.sendFile(path);
  });
};
