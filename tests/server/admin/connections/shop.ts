import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { runInNewContext } from 'node:vm';
import type { InjectOptions, LightMyRequestResponse } from 'fastify';
import type { WireConnection } from '../../../../src/contract/connections';
import type { WireShop } from '../../../../src/contract/shop';
import { readSettings } from '../../../../src/server/admin/settings';
import { startFakeBase, type FakeReply } from '../../../support/messengers/fake-base';
import type { FakeMessenger } from '../../../support/messengers/fake-messenger';
import { WABA_ID } from '../../../support/messengers/fake-whatsapp';
import { anAccount, signIn } from '../../../support/server/accounts';
import { afterTest } from '../../../support/server/cleanup';
import { bodyOf, openTestDatabase, TestServer } from '../../../support/server/test-server';

const PROXY_PASSWORD = 'proxy-password';
export const MODEL_KEY = 'sk-model-key';

export async function started<Fake extends FakeMessenger>(starting: Promise<Fake>) {
  const fake = await starting;
  afterTest(() => fake.close());
  return fake;
}

/** All that an owner would type. */
export const fieldsFor = ({ name, token, env }: FakeMessenger) =>
  name === 'whatsapp'
    ? {
        token,
        phoneNumberId: env.WHATSAPP_PHONE_NUMBER_ID,
        appSecret: env.WHATSAPP_APP_SECRET,
        wabaId: WABA_ID,
      }
    : { token };

/** A signed-in owner, and a server that knows only where these fakes are. No secret may leak. */
export async function aShop(fakes: FakeMessenger[], env: Record<string, string> = {}) {
  const variables = fakes.flatMap((fake) => Object.entries(fake.env));
  const roots = Object.fromEntries(variables.filter(([name]) => name.endsWith('_API_ROOT')));
  const server = new TestServer();
  const settingsWith = (given: object) =>
    readSettings({ LOG_LEVEL: 'debug', SAMPLE_DATA: 'off', ...roots, ...given }, server.folder);
  server.engine = undefined;
  server.reconnectMs = 20;
  server.settings = settingsWith(env);
  const db = await openTestDatabase(server.settings.dataDir);
  await anAccount({ db });
  await db.destroy();
  await server.start();

  let session = await signIn(server);
  const replies: string[] = [];
  const secrets = variables.filter(([name]) => /TOKEN|SECRET/.test(name)).map(([, value]) => value);
  afterTest(async () => {
    await server.stop();
    const said = [...server.log, ...replies].join();
    expect([...secrets, PROXY_PASSWORD, MODEL_KEY].filter((it) => said.includes(it))).toEqual([]);
  });

  async function call(method: InjectOptions['method'], path: string, payload?: object) {
    const reply = await server.app.inject({ method, url: `/api${path}`, payload, ...session });
    replies.push(reply.body);
    return reply;
  }
  const list = () => bodyOf<WireConnection[]>(call('GET', '/connections'));
  return {
    server,
    call,
    list,
    find: async (name: string) => (await list()).find((one) => one.name === name)!,
    facts: () => bodyOf<WireShop>(call('GET', '/shop')),
    /** As a visitor's page is told them. */
    widgetLinks: async (): Promise<unknown> =>
      runInNewContext((await server.get('/chat-config.js')).body, { window: {} }).messengers,
    chats: () => bodyOf<{ id: string; last_message: string }[]>(call('GET', '/chats')),
    put: (name: string, fields: object) => call('PUT', `/connections/${name}`, fields),
    connect: (name: string, fields: object) =>
      bodyOf<WireConnection>(call('PUT', `/connections/${name}`, fields)),
    async restart(given: object = env, meanwhile?: () => Promise<unknown>) {
      await server.stop();
      await meanwhile?.();
      await server.start(settingsWith(given));
      session = await signIn(server);
    },
  };
}

export function expectRefusal(reply: LightMyRequestResponse, reason: string, words: string) {
  expect([reply.statusCode, reply.json()]).toEqual([
    400,
    { error: 'connection_refused', reason, message: expect.stringContaining(words) },
  ]);
}

/** Wants a password, and leads only to this origin. */
export async function aProxyTo(origin: string) {
  const tunnels: string[] = [];
  const wanted = `Basic ${btoa(`shop:${PROXY_PASSWORD}`)}`;
  const server = createServer().on('connect', (request, client) => {
    client.on('error', () => undefined);
    if (request.headers['proxy-authorization'] !== wanted) {
      return void client.end('HTTP/1.1 407 No\r\n\r\n');
    }
    tunnels.push(request.url!);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const target = connect(Number(new URL(origin).port), '127.0.0.1');
    client.pipe(target.on('error', () => client.destroy())).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { tunnels, bare: `http://${host}`, url: `http://shop:${PROXY_PASSWORD}@${host}` };
}

export const completion = (content: string): FakeReply => ({
  json: { choices: [{ finish_reason: 'stop', message: { content } }] },
});

/** An OpenAI-compatible service, which notes the key of each request. */
export async function aModel() {
  const keys: (string | undefined)[] = [];
  const next = { reply: completion('{"answer":"350 рублей.","sources":["delivery"]}') };
  const base = await startFakeBase(({ headers }) => (keys.push(headers.authorization), next.reply));
  afterTest(() => base.shared.close());
  const fields = { baseUrl: `${base.url}/v1`, model: 'small', apiKey: MODEL_KEY };
  return { ...base.shared, keys, next, fields };
}
