import cookie from '@fastify/cookie';
import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { healthRoutes } from './admin/health';
import { describeRoutes } from './admin/openapi/routes';
import { pageRoutes, type Release } from './admin/pages';
import { openShop, sampleRoutes } from './admin/samples/samples';
import type { Settings } from './admin/settings';
import { requireSettingsFitAccounts } from './admin/start-check';
import { analyticsRoutes } from './analytics/routes';
import { analyticsTally } from './analytics/tally';
import type { Engine } from './assistant/engine';
import { createGuideCache } from './assistant/guide-cache';
import { insightRoutes } from './assistant/insight/routes';
import { assistantRoutes } from './assistant/routes';
import { createEngines, type Engines } from './assistant/turns/engines';
import { createAssistant } from './assistant/turns/turns';
import { createHub, loadMessengers, type Hub } from './channels/hub';
import { createDownloads } from './channels/inbound/downloads';
import { webhookRoutes } from './channels/inbound/webhook-routes';
import type { Messenger } from './channels/messenger';
import { retryRoutes } from './channels/outbound/routes';
import { siteRoutes } from './channels/site/routes';
import { SiteChannel } from './channels/site/site-channel';
import { identifyVisitor } from './channels/site/visitors';
import { liveRoutes } from './live/routes';
import { isLoopbackOrigin } from './platform/http/addresses';
import { CLOSED_POLICY } from './platform/http/content-policy';
import { MAX_BODY_BYTES, sendFailure, sendMalformedHttp } from './platform/http/error-handler';
import { Failure } from './platform/http/failure';
import { guardRoutes, type Access } from './platform/http/guard';
import { socketOptions } from './platform/http/socket';
import { Journal } from './platform/journal';
import { logging, type LogOutput } from './platform/log';
import { chatRoutes } from './shop/chats/routes';
import type { ShopJournal } from './shop/events';
import { createFiles } from './shop/files/files';
import { fileRoutes } from './shop/files/routes';
import { guideRoutes } from './shop/guide/routes';
import { messageRoutes } from './shop/messages/routes';
import type { Db } from './shop/schema/tables';
import { searchIndexing } from './shop/search/indexing';
import { shopRoutes } from './shop/settings/routes';
import { sessionRoutes } from './shop/staff/routes';
import { createAccess } from './shop/staff/sessions';
import { isSignInRequired } from './shop/staff/store';

export interface AppOptions {
  db: Db;
  now: () => number;
  settings: Settings;
  release: Release;
  log: LogOutput;
  /** Decides in place of the built-in engine. */
  engine?: Engine;
  /** Connected in place of those that the settings name. */
  messengers?: Messenger[];
  /** Replaces the first pause before a messenger that failed is called again. */
  reconnectMs?: number;
}

declare module 'fastify' {
  interface FastifyInstance {
    /** What may be changed while the server runs. */
    running: { journal: ShopJournal; hub: Hub; engines: Engines };
  }
}

/** A server that is closed by default, and gives every failure one shape. */
async function createHttpServer(
  { db, settings, log }: AppOptions,
  access: Access,
): Promise<FastifyInstance> {
  const app = Fastify({
    ...logging(settings.logLevel, log),
    trustProxy: settings.trustProxy.length > 0 && settings.trustProxy,
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { ignoreTrailingSlash: true },
    return503OnClosing: false,
    frameworkErrors: sendFailure,
    clientErrorHandler: sendMalformedHttp,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.removeContentTypeParser('text/plain');
  app.setErrorHandler(sendFailure);
  app.setNotFoundHandler(() => {
    throw new Failure('not_found');
  });

  // First, because its hooks are what closes an upgrade that a later hook refuses.
  await app.register(websocket, socketOptions);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CLOSED_POLICY },
    frameguard: { action: 'deny' },
    // Under the default, `no-referrer`, a browser may send our own page's writes as `Origin: null`.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: false,
  });
  await app.register(cors, {
    origin: async (origin?: string) =>
      origin !== undefined && isLoopbackOrigin(origin) && !(await isSignInRequired(db)),
    methods: ['GET', 'POST', 'PATCH', 'DELETE'],
    exposedHeaders: ['Link', 'Retry-After'],
    strictPreflight: false,
    maxAge: 600,
  });
  await app.register(cookie);
  app.decorateRequest('visitor', null);
  const requireVisitor = (request: FastifyRequest): Promise<void> => identifyVisitor(db, request);
  guardRoutes(app, { access, requireVisitor, outside: settings });
  if (settings.rateLimits) await app.register(rateLimit, { global: false });
  return app;
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { db, now, settings, release, engine, reconnectMs } = options;
  const { dataDir, shopTimezone, newChatAi, extendedApi, assistantDelayMs: quietMs } = settings;
  await requireSettingsFitAccounts(db, settings);
  const journal: ShopJournal = new Journal(db, now);
  const access = createAccess(db, journal, now);
  const app = await createHttpServer(options, access);
  const core = { db, journal, now };
  const logAs = (what: string) => (err: unknown) => app.log.error({ err }, what);

  const files = createFiles({ ...core, dataDir, onFault: logAs('File fault') });
  const site = new SiteChannel();
  const hub = createHub({ ...core, files, newChatAi, reconnectMs, log: app.log });
  const { download, findReceiver, outboundOf, reaches } = hub;
  const downloads = createDownloads({
    ...core,
    folder: files.folder,
    download,
    onFault: logAs('File fault'),
  });
  const guide = createGuideCache(db);
  const onFault = logAs('Assistant fault');
  const engines = createEngines({ engine, guide, now, shopTimezone, onFault });
  const assistant = createAssistant({ ...core, engines, reaches, quietMs, onFault });

  journal.subscribe(
    searchIndexing,
    analyticsTally,
    ...[files, site, hub, downloads, assistant].map(({ subscriber }) => subscriber),
  );
  app.decorate('running', { journal, hub, engines });
  await journal.write((tx) => openShop(tx, settings));

  await app.register(
    async (api) => {
      api.addHook('onRequest', async (_request, reply) => {
        reply.header('cache-control', 'no-store');
      });
      describeRoutes(api, release.version);
      await api.register(healthRoutes, { db, version: release.version });
      await api.register(sessionRoutes, core);
      await api.register(chatRoutes, core);
      await api.register(messageRoutes, { ...core, extendedApi });
      await api.register(retryRoutes, { journal, outboundOf });
      await api.register(fileRoutes, { ...core, files });
      await api.register(analyticsRoutes, { ...core, shopTimezone });
      await api.register(guideRoutes, core);
      await api.register(assistantRoutes, { engines });
      await api.register(insightRoutes, { ...core, guide, shopTimezone });
      await api.register(shopRoutes, core);
      await api.register(sampleRoutes, core);
      await api.register(liveRoutes, { ...core, access });
      await api.register(siteRoutes, { ...core, newChatAi, site, files, prefix: '/site' });
    },
    { prefix: '/api' },
  );
  await app.register(webhookRoutes, { findReceiver });
  await app.register(pageRoutes, { settings, release });

  await files.start();
  engines.setModel(settings.llm);
  await hub.connect(options.messengers ?? (await loadMessengers(settings.messengers)));
  await downloads.start();
  await assistant.start();
  // Not `onClose`: by then the database may be closed.
  app.addHook('preClose', async () => {
    await Promise.all([hub, downloads, files, assistant].map((part) => part.stop()));
  });
  return app;
}
