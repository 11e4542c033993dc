import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyInstance } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { analyticsRoutes } from './analytics/routes';
import { builtinEngine } from './assistant/builtin/builtin-engine';
import { createAdviser } from './assistant/conduct/adviser';
import { startAssistant } from './assistant/conduct/worker';
import type { Engine } from './assistant/engine';
import { insightRoutes } from './assistant/insight/routes';
import { createModelEngine } from './assistant/model/model-engine';
import { assistantRoutes } from './assistant/routes';
import { siteRoutes } from './channels/site/routes';
import { SiteChannel } from './channels/site/site-channel';
import { chatRoutes } from './chats/routes';
import type { Settings } from './cli/settings';
import type { Db } from './db/tables';
import { createFiles } from './files/files';
import { fileRoutes } from './files/routes';
import { createGuideCache } from './guide/guide-cache';
import { guideRoutes } from './guide/routes';
import { healthRoutes } from './health/routes';
import { CLOSED_POLICY } from './http/content-policy';
import { MAX_BODY_BYTES, sendFailure, sendMalformedHttp } from './http/error-handler';
import { Failure } from './http/failure';
import { guardRoutes } from './http/guard';
import { isLoopbackOrigin } from './http/loopback';
import { Journal } from './live/journal';
import { liveRoutes } from './live/routes';
import { socketOptions } from './live/socket';
import { logging } from './log/logging';
import type { LogOutput } from './log/output';
import { createExchange } from './messages/exchange';
import { messageRoutes } from './messages/routes';
import { loadMessengers } from './messengers/adapters';
import { downloadFrom } from './messengers/download';
import { createHub } from './messengers/hub';
import { webhookRoutes } from './messengers/inbound/webhook-routes';
import type { Messenger } from './messengers/messenger';
import { retryRoutes } from './messengers/outbound/routes';
import { describeRoutes } from './openapi/routes';
import { createAccess } from './operators/access';
import { sessionRoutes } from './operators/routes';
import { requireSettingsFitAccounts } from './operators/start-check';
import { isSignInRequired } from './operators/store';
import { pageRoutes } from './pages/routes';
import { sampleRoutes } from './samples/routes';
import { openShop } from './samples/seed';
import { shopRoutes } from './shop/routes';

export interface Release {
  version: string;
  /** The built pages. The API works without them. */
  clientDir: string;
}

export interface AppOptions {
  db: Db;
  now: () => number;
  settings: Settings;
  release: Release;
  log: LogOutput;
  /** Decides in place of the engine that the settings name. */
  engine?: Engine;
  /** Connected in place of those that the settings name. */
  messengers?: Messenger[];
  /** Replaces the first pause before a messenger that failed is called again. */
  reconnectMs?: number;
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { db, now, settings, release, log } = options;
  await requireSettingsFitAccounts(db, settings);
  const access = createAccess(db, now);
  const journal = new Journal(db, now);
  await journal.write((tx) => openShop(tx, settings));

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

  const messengers = options.messengers ?? (await loadMessengers(settings.messengers));
  const files = createFiles({
    db,
    journal,
    now,
    dataDir: settings.dataDir,
    download: downloadFrom(messengers),
    onFault: (err) => app.log.error({ err }, 'File fault'),
  });
  const { reconnectMs } = options;
  const hub = createHub({ db, journal, now, messengers, files, reconnectMs, log: app.log });
  const site = new SiteChannel();
  const channels = [site, ...hub.channels];
  const exchange = createExchange({ journal, channels, newChatAi: settings.newChatAi });

  const onFault = (error: unknown): void => app.log.error({ err: error }, 'Assistant fault');
  const guide = createGuideCache(db);
  const engine =
    options.engine ??
    (settings.llm ? createModelEngine(settings.llm, builtinEngine, onFault) : builtinEngine);
  const { shopTimezone, assistantDelayMs: quietMs } = settings;
  const adviser = createAdviser({
    engine,
    builtin: builtinEngine,
    guide,
    now,
    shopTimezone,
    onFault,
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
  guardRoutes(app, access, settings);
  if (settings.rateLimits) await app.register(rateLimit, { global: false });

  await app.register(
    async (api) => {
      api.addHook('onRequest', async (_request, reply) => {
        reply.header('cache-control', 'no-store');
      });
      describeRoutes(api, release.version);
      await api.register(healthRoutes, { db, version: release.version });
      await api.register(sessionRoutes, { db, now });
      await api.register(chatRoutes, { db, journal });
      await api.register(messageRoutes, { db, journal, exchange, settings });
      await api.register(retryRoutes, { journal, channels });
      await api.register(fileRoutes, { db, journal, files });
      await api.register(analyticsRoutes, { db, now, settings });
      await api.register(guideRoutes, { db, journal });
      await api.register(assistantRoutes, { journal, adviser });
      await api.register(insightRoutes, { db, journal, guide, now, settings });
      await api.register(shopRoutes, { db, journal });
      await api.register(sampleRoutes, { journal });
      await api.register(liveRoutes, { journal, access });
      await api.register(siteRoutes, { db, journal, exchange, site, files, prefix: '/site' });
    },
    { prefix: '/api' },
  );
  await app.register(webhookRoutes, { receivers: hub.receivers });
  await app.register(pageRoutes, { settings, release });

  const stopAssistant = await startAssistant({
    db,
    journal,
    exchange,
    adviser,
    now,
    quietMs,
    onFault,
  });
  await files.start();
  // Last, so that whatever follows the journal hears of the very first update.
  await hub.start(exchange);
  // Not `onClose`: by then the database may be closed.
  app.addHook('preClose', async () => {
    await Promise.all([hub.stop(), files.stop(), stopAssistant()]);
  });
  return app;
}
