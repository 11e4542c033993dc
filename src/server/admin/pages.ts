import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync, FastifyReply } from 'fastify';
import { PAGE_SIZE } from '../../contract/limits';
import { PAGE_SEQ_METRIC } from '../../contract/live';
import { readFramers, readLauncher, readLook } from '../channels/site/widget';
import { codeOf } from '../platform/errors';
import { pagePolicy, WORKER_POLICY } from '../platform/http/content-policy';
import { Failure } from '../platform/http/failure';
import {
  FOR_ANYONE,
  FROM_ANY_SITE,
  isLockedOut,
  requireAccountsOrThisComputer,
} from '../platform/http/guard';
import { hashToken } from '../platform/http/token';
import { lastSeq } from '../platform/journal';
import type { Db } from '../shop/schema/tables';
import type { Settings } from './settings';

export interface Release {
  version: string;
  /** The built pages. The API works without them. */
  clientDir: string;
}

interface Options {
  db: Db;
  release: Release;
  settings: Pick<Settings, 'extendedApi' | 'environment' | 'publicUrl'>;
}

/** The build puts every file in one folder, and a hash of its contents in each asset's name. */
const FILE_NAME = /^[\w-]+(\.[\w-]+)+$/;
const HELP_PAGE = /^help-[a-z]+\.html$/;
const HASHED = /\.[0-9a-f]{8}\.\w+(\.br|\.gz)?$/;

/** Where the Basic app on `localhost` calls, whichever port it was served from. */
const BASIC_API_ORIGIN = 'http://localhost:8788';

/** Has the browser ask for the chats while the scripts that will want them are still on their way. */
const EARLY_CHATS = `</api/chats?limit=${PAGE_SIZE}>; rel=preload; as=fetch; crossorigin`;

/** For a script that holds settings, whose change must show at the next load. */
function sendScript(reply: FastifyReply, source: string): FastifyReply {
  const tag = `W/"${hashToken(source)}"`;
  reply.header('cache-control', 'no-cache').header('etag', tag);
  if (reply.request.headers['if-none-match'] === tag) return reply.code(304).send();
  return reply.type('text/javascript; charset=utf-8').send(source);
}

export const pageRoutes: FastifyPluginAsync<Options> = async (app, options) => {
  const { db, release, settings } = options;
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
    ...(settings.publicUrl && { PUBLIC_URL: settings.publicUrl }),
  });
  app.get('/config.js', { config: FOR_ANYONE }, (_request, reply) =>
    sendScript(reply, `window.APP_CONFIG = ${appConfig};\n`),
  );

  app.get('/chat-config.js', { config: FOR_ANYONE }, async (_request, reply) => {
    const look = await readLook(db);
    return sendScript(reply, `window.CHAT_LOOK = ${JSON.stringify(look)};\n`);
  });

  const readBuilt = (file: string): Promise<string> =>
    readFile(join(release.clientDir, file), 'utf8').catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? new Failure('not_found') : error;
    });

  app.get(
    '/widget.js',
    {
      config: { ...FOR_ANYONE, ...FROM_ANY_SITE },
      helmet: { crossOriginResourcePolicy: { policy: 'cross-origin' } },
    },
    async (_request, reply) => {
      const config = JSON.stringify(await readLauncher(db));
      return sendScript(reply, `(CONFIG=>{${await readBuilt('widget.js')}})(${config})`);
    },
  );

  app.get(
    '/service-worker.js',
    {
      config: { ...FOR_ANYONE },
      helmet: { contentSecurityPolicy: { useDefaults: false, directives: WORKER_POLICY } },
    },
    (_request, reply) => reply.sendFile('service-worker.js'),
  );

  /** The page is read each time, since a rebuild changes the hash of its import map. */
  async function sendPage(reply: FastifyReply, file: string): Promise<FastifyReply> {
    const policy = pagePolicy({
      html: await readBuilt(file),
      framers: file === 'chat.html' ? await readFramers(db) : [],
      otherApiOrigins: settings.extendedApi ? [] : [BASIC_API_ORIGIN],
    });
    return reply.header('content-security-policy', policy).sendFile(file);
  }

  // The one page that other sites may frame.
  const helmet = { frameguard: false };
  app.get('/chat', { config: { ...FOR_ANYONE }, helmet }, (_request, reply) =>
    sendPage(reply, 'chat.html'),
  );

  app.get<{ Params: { '*': string } }>('/*', { config: FOR_ANYONE }, async (request, reply) => {
    const path = request.params['*'];
    if (/^api(\/|$)/.test(path)) throw new Failure('not_found');
    if (extname(path) === '' || path === 'index.html') {
      requireAccountsOrThisComputer(request);
      if (settings.extendedApi && !isLockedOut(request.caller)) {
        reply.header('link', EARLY_CHATS);
        // All that the page fetches is newer than this write, so its first socket resumes from it
        // and nothing is fetched twice. Of a page's headers, its script can read only this one.
        reply.header('server-timing', `${PAGE_SEQ_METRIC};desc=${await lastSeq(db)}`);
      }
      return sendPage(reply, 'index.html');
    }
    if (HELP_PAGE.test(path)) return sendPage(reply, path);
    if (!FILE_NAME.test(path)) throw new Failure('not_found');
    return reply.sendFile(path);
  });
};
