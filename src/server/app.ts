import { join } from 'node:path';
import cookie from '@fastify/cookie';
import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { createConnections } from './admin/connections/connections';
import { connectionRoutes } from './admin/connections/routes';
import { dataRoutes } from './admin/data-routes';
import { healthRoutes } from './admin/health';
import { describeRoutes } from './admin/openapi/routes';
import { pageRoutes, type Release } from './admin/pages';
import { openShop, sampleRoutes } from './admin/samples/samples';
import type { Settings } from './admin/settings';
import { requireSettingsFitAccounts } from './admin/start-check';
import { createUpkeep, type Upkeep } from './admin/upkeep';
import { analyticsRoutes } from './analytics/routes';
import { analyticsTally } from './analytics/tally';
import type { Engine } from './assistant/engine';
import { createAnalyst } from './assistant/insight/analyst';
import { insightRoutes } from './assistant/insight/routes';
import { assistantRoutes } from './assistant/routes';
import { createThinker } from './assistant/thinker';
import { createEngines, type Engines } from './assistant/turns/engines';
import { createAssistant } from './assistant/turns/turns';
import { createHub, type Hub } from './channels/hub';
import { createDownloads } from './channels/inbound/downloads';
import { webhookRoutes } from './channels/inbound/webhook-routes';
import type { Messenger } from './channels/messenger';
import { undeliveredRoutes } from './channels/outbound/routes';
import { siteRoutes } from './channels/site/routes';
import { SiteChannel } from './channels/site/site-channel';
import { identifyVisitor } from './channels/site/visitors';
import { widgetRoutes } from './channels/site/widget-routes';
import { liveRoutes } from './live/routes';
import { DATABASE_FILE } from './platform/database/open';
import { isLoopbackOrigin } from './platform/http/addresses';
import { CLOSED_POLICY } from './platform/http/content-policy';
import { MAX_BODY_BYTES, sendFailure, sendMalformedHttp } from './platform/http/error-handler';
import { Failure } from './platform/http/failure';
import { guardRoutes, type Access } from './platform/http/guard';
import { socketOptions } from './platform/http/socket';
import { CONNECTION_LIMITS, limitStrangers } from './platform/http/strangers';
import { Journal } from './platform/journal';
import { logging, type LogOutput } from './platform/log';
import { Storage } from './platform/storage';
import type { StartWorker } from './platform/worker';
import { pushRoutes } from './push/routes';
import { PushSender } from './push/sender';
import { createPushService } from './push/service';
import { phoneIndexing } from './shop/chats/customer';
import { followAccounts } from './shop/chats/assignee';
import { joinSplitChats } from './shop/chats/join';
import { tagIndexing } from './shop/chats/lists';
import { chatRoutes } from './shop/chats/routes';
import { createSnoozes } from './shop/chats/status';
import type { ShopJournal, ShopStorage } from './shop/events';
import { createFiles } from './shop/files/files';
import { fileRoutes } from './shop/files/routes';
import { guideImportRoutes } from './shop/guide/import/routes';
import { guideRoutes } from './shop/guide/routes';
import { messageRoutes } from './shop/messages/routes';
import { orderRoutes } from './shop/orders/routes';
import { priceListRoutes } from './shop/price-lists/routes';
import { productRoutes } from './shop/products/routes';
import type { Db } from './shop/schema/tables';
import { searchIndexing } from './shop/search/indexing';
import { shopRoutes } from './shop/settings/routes';
import { HashQueue } from './shop/staff/hash-queue';
import { operatorRoutes } from './shop/staff/operator-routes';
import { sessionRoutes } from './shop/staff/routes';
import { createAccess } from './shop/staff/sessions';
import { isSignInRequired } from './shop/staff/store';

interface AppOptions {
  db: Db;
  now: () => number;
  settings: Settings;
  release: Release;
  log: LogOutput;
  startWorker: StartWorker;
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
    running: {
      journal: ShopJournal;
      storage: ShopStorage;
      hub: Hub;
      engines: Engines;
      upkeep: Upkeep;
      push: PushSender;
    };
  }
}

/** A server that is closed by default, and gives every failure one shape. */
async function createHttpServer(
  { db, settings, log }: AppOptions,
  access: Access,
): Promise<FastifyInstance> {
  const app = Fastify({
    ...logging(settings.logLevel, log),
    ...CONNECTION_LIMITS,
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
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: ['Link', 'Retry-After'],
    strictPreflight: false,
    maxAge: 600,
  });
  await app.register(cookie);
  app.decorateRequest('visitor', null);
  const requireVisitor = (request: FastifyRequest): Promise<void> => identifyVisitor(db, request);
  guardRoutes(app, { access, requireVisitor, outside: settings });
  limitStrangers(app, settings.rateLimits);
  if (settings.rateLimits) await app.register(rateLimit, { global: false });
  return app;
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { db, now, settings, release, engine, reconnectMs } = options;
  const { dataDir, newChatAi, extendedApi, assistantDelayMs: quietMs } = settings;
  await requireSettingsFitAccounts(db, settings);
  const storage = new Storage(db, dataDir);
  const journal: ShopJournal = new Journal(db, now, storage);
  const access = createAccess(db, journal, now);
  const app = await createHttpServer(options, access);
  const core = { db, journal, storage, now };
  const logAs = (what: string) => (err: unknown) => app.log.error({ err }, what);

  const files = createFiles({
    ...core,
    dataDir,
    startWorker: options.startWorker,
    onFault: logAs('File fault'),
  });
  const site = new SiteChannel();
  const hub = createHub({ ...core, files, newChatAi, reconnectMs, log: app.log });
  const { download, findReceiver, outboundOf, reaches } = hub;
  const downloads = createDownloads({
    ...core,
    folder: files.folder,
    images: files.images,
    download,
    onFault: logAs('File fault'),
  });
  const forWorkers = { file: join(dataDir, DATABASE_FILE), startWorker: options.startWorker };
  const thinker = createThinker({ ...core, ...forWorkers });
  const onFault = logAs('Assistant fault');
  const analyst = createAnalyst({ ...core, ...forWorkers, onFault });
  const { linkRecords } = analyst;
  const engines = createEngines({ ...core, engine, thinker, onFault });
  const assistant = createAssistant({ ...core, engines, reaches, quietMs, onFault });
  const connections = createConnections({ ...core, settings, hub, engines });
  const pushService = createPushService({ ...core, apiRoot: settings.pushApiRoot });
  const push = new PushSender({ ...core, service: pushService, log: app.log });
  const snoozes = createSnoozes({ ...core, onFault: logAs('Snooze fault') });
  const hashes = new HashQueue();
  const upkeep = createUpkeep({
    ...settings,
    ...core,
    startWorker: options.startWorker,
    onFault: (err, chore) => app.log.error({ err }, `${chore} failed`),
  });

  journal.subscribe(
    searchIndexing,
    phoneIndexing,
    tagIndexing,
    snoozes.subscriber,
    analyticsTally,
    ...[files, site, hub, downloads, assistant, push].map(({ subscriber }) => subscriber),
  );
  app.decorate('running', { journal, storage, hub, engines, upkeep, push });
  await journal.write((tx) => openShop(tx, settings));

  await app.register(
    async (api) => {
      api.addHook('onRequest', async (_request, reply) => {
        reply.header('cache-control', 'no-store');
      });
      describeRoutes(api, release.version);
      await api.register(healthRoutes, { ...core, version: release.version });
      await api.register(sessionRoutes, { ...core, hashes });
      await api.register(operatorRoutes, { ...core, hashes, extendedApi });
      await api.register(dataRoutes, { ...core, access, upkeep });
      await api.register(chatRoutes, { ...core, ...forWorkers });
      await api.register(messageRoutes, { ...core, extendedApi });
      await api.register(undeliveredRoutes, { journal, outboundOf });
      await api.register(fileRoutes, { ...core, files });
      await api.register(analyticsRoutes, core);
      await api.register(guideRoutes, { ...core, linkRecords });
      await api.register(guideImportRoutes, {
        ...core,
        ...forWorkers,
        files,
        dataDir,
        linkRecords,
      });
      await api.register(productRoutes, { ...core, ...forWorkers, files, dataDir });
      await api.register(priceListRoutes, { ...core, ...forWorkers, files });
      await api.register(orderRoutes, { ...core, ...forWorkers });
      await api.register(assistantRoutes, { ...core, engines, think: thinker.think });
      await api.register(insightRoutes, { ...core, analyst, think: thinker.think });
      await api.register(shopRoutes, core);
      await api.register(connectionRoutes, { ...core, settings, connections });
      await api.register(sampleRoutes, core);
      await api.register(liveRoutes, { ...core, access });
      await api.register(pushRoutes, { ...core, service: pushService, sender: push });
      await api.register(siteRoutes, { ...core, settings, site, files, prefix: '/site' });
      await api.register(widgetRoutes, { ...core, prefix: '/site' });
    },
    { prefix: '/api' },
  );
  await app.register(webhookRoutes, { findReceiver });
  await app.register(pageRoutes, { db, settings, release });

  await linkRecords();
  await joinSplitChats(db, journal).catch(logAs('Joining fault'));
  await files.start();
  await connections.start(options.messengers);
  await downloads.start();
  await assistant.start();
  push.start();
  await snoozes.start();
  await followAccounts(journal).catch(logAs('Assignee fault'));
  // Not `onClose`: by then the database may be closed.
  app.addHook('preClose', async () => {
    await connections.stop();
    await snoozes.stop();
    await Promise.all(
      [hub, downloads, files, assistant, thinker, analyst, upkeep, push].map((part) => part.stop()),
    );
    storage.stop();
  });
  return app;
}
