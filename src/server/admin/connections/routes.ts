import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { connectionRequest, personalAccountPatch } from '../../../contract/connection-requests';
import {
  CONNECTION_NAMES,
  wireConnection,
  wireModelCheck,
  type ConnectionName,
  type WireConnection,
} from '../../../contract/connections';
import type { LlmSettings } from '../../assistant/model/settings';
import type { MessengerName } from '../../channels/messenger';
import { changePersonalAccount, listPersonalAccounts } from '../../channels/personal-accounts';
import { Failure } from '../../platform/http/failure';
import { FOR_OPERATORS, FOR_OWNERS } from '../../platform/http/guard';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import { maxWebhookUrlOf } from '../messenger-settings';
import type { Settings } from '../settings';
import type { Connections } from './connections';
import { readConnections, type MessengerFields } from './store';

interface Options {
  db: Db;
  journal: ShopJournal;
  settings: Settings;
  connections: Connections;
}

type Details = Pick<WireConnection, 'locked' | 'options'> & Partial<WireConnection>;

function describeModel(own: LlmSettings | undefined, { llm, llmLocks }: Settings): Details {
  const { model, baseUrl, provider, apiKey, wording, timeoutMs, contextTokens } = {
    ...(own ?? llm),
    ...llmLocks,
  };
  return {
    title: model ?? null,
    locked: Object.keys(llmLocks),
    options: {
      baseUrl,
      provider: provider ?? undefined,
      hasKey: !!apiKey,
      wording,
      timeoutMs,
      contextTokens,
    },
  };
}

function withoutCredentials(proxy: string): string {
  const { protocol, host } = new URL(proxy);
  return `${protocol}//${host}`;
}

function describeMessenger(
  name: MessengerName,
  own: MessengerFields | undefined,
  { messengerRoutes, publicUrl }: Settings,
): Details {
  const lockedProxy = messengerRoutes[name].proxy;
  const proxy = lockedProxy ?? own?.proxy;
  const webhookUrls: Partial<Record<MessengerName, string>> = {
    max: maxWebhookUrlOf(publicUrl),
    whatsapp: publicUrl?.startsWith('https:') ? `${publicUrl}/webhooks/whatsapp` : undefined,
  };
  return {
    locked: lockedProxy ? ['proxy'] : [],
    options: {
      proxy: proxy && withoutCredentials(proxy),
      hasCertificate: own?.certificate ? true : undefined,
      webhookUrl: webhookUrls[name],
      verifyToken: own?.verifyToken ? undefined : own?.madeVerifyToken,
      phoneNumberId: own?.phoneNumberId,
      wabaId: own?.wabaId,
    },
  };
}

function nameOf(params: { name: string }): ConnectionName {
  const name = CONNECTION_NAMES.find((known) => known === params.name);
  if (!name) throw new Failure('not_found', 'Такого подключения нет.');
  return name;
}

export const connectionRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, settings, connections } = options;

  async function describe(name: ConnectionName): Promise<WireConnection> {
    const stored = await readConnections(db);
    const onPage = stored[name] ? 'page' : null;
    const source = connections.isFromEnvironment(name) ? 'environment' : onPage;
    const health = await db
      .selectFrom('messenger_health')
      .selectAll()
      .where('name', '=', name)
      .executeTakeFirst();
    const profile =
      source &&
      (await db
        .selectFrom('messenger_profiles')
        .selectAll()
        .where('name', '=', name)
        .executeTakeFirst());
    const trouble = health?.trouble ?? null;
    const running = trouble ? 'trouble' : 'connected';
    return {
      name,
      state: !source ? 'off' : stored[name]?.isPaused ? 'paused' : running,
      title: profile?.title ?? null,
      link: profile?.link ?? null,
      source,
      trouble,
      lastMessageAt: profile?.last_message_at
        ? new Date(profile.last_message_at).toISOString()
        : null,
      accounts: name === 'telegram' ? await listPersonalAccounts(db, name) : undefined,
      ...(name === 'model'
        ? describeModel(stored.model?.fields, settings)
        : describeMessenger(name, stored[name]?.fields, settings)),
    };
  }

  const params = z.object({ name: z.string() });
  const response = { 200: wireConnection };

  app.get(
    '/connections',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireConnection) } } },
    async ({ caller }) => {
      const all = await Promise.all(CONNECTION_NAMES.map(describe));
      const isOwner = caller.session?.operator.role !== 'operator';
      return isOwner
        ? all
        : all.map((one) => ({ ...one, options: undefined, accounts: undefined }));
    },
  );

  app.put(
    '/connections/:name',
    { config: FOR_OWNERS, schema: { params, body: connectionRequest, response } },
    async ({ params, body }) => {
      await connections.connect(nameOf(params), body);
      return describe(nameOf(params));
    },
  );

  app.delete(
    '/connections/:name',
    { config: FOR_OWNERS, schema: { params, response } },
    async ({ params }) => {
      await connections.disconnect(nameOf(params));
      return describe(nameOf(params));
    },
  );

  app.patch(
    '/connections/telegram/accounts/:id',
    {
      config: FOR_OWNERS,
      schema: { params: z.object({ id: z.string() }), body: personalAccountPatch, response },
    },
    async ({ params, body }) => {
      await journal.write((tx) => changePersonalAccount(tx, 'telegram', params.id, body));
      return describe('telegram');
    },
  );

  app.post(
    '/connections/model/check',
    { config: FOR_OWNERS, schema: { response: { 200: wireModelCheck } } },
    () => connections.checkModel(),
  );
};
