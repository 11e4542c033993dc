import fc from 'fast-check';
import { startFakeTelegram } from '../support/messengers/fake-telegram';
import { aSignedIn } from '../support/server/accounts';
import { afterTest } from '../support/server/cleanup';
import { bodyOf, TestServer } from '../support/server/test-server';
import { jsonLike, LONE_SURROGATE, oddText, runs, shopTalk } from './arbitraries';

interface Operation {
  parameters?: { in: string; name: string }[];
  requestBody?: { content: Record<string, unknown> };
}

const record = {
  title: 'Доставка',
  content: 'Доставка стоит 350 рублей.',
  tags: ['цены'],
  valid_from: '2026-03-07',
  valid_to: '2026-03-08',
};
const example = { category: 'Оплата', query: 'Можно картой?', response: 'Да.' };

const validBodies = (chatId: string, messageId: string): Record<string, object[]> => ({
  'post /api/session': [{ name: 'Вера', password: 'длинный пароль' }],
  'post /api/operators': [{ name: 'Анна', password: 'длинный пароль', role: 'owner' }],
  'patch /api/operators/{id}': [{ name: 'Вера', role: 'operator' }, { password: 'длинный пароль' }],
  'patch /api/chats/{id}': [{ aiEnabled: true, name: 'Вера', tags: ['опт'], note: 'Пионы' }],
  'post /api/chats/{id}/read': [{ messageId }],
  'post /api/chats/close': [{ chats: [{ id: 'gone', seenUpTo: 1 }] }],
  'post /api/chats/{id}/notes': [{ content: 'Без скидки', clientId: 'n' }],
  'post /api/chats/{id}/dismiss': [{ seenUpTo: messageId, seenEdit: 0 }],
  'post /api/messages': [
    { chatId, content: 'Да', aiEnabled: true, seenUpTo: messageId, seenEdit: 0 },
    { chatId, content: 'Да', clientId: 'c', attachmentId: 'f', attachmentIds: ['g'], replyTo: '1' },
  ],
  'post /api/shop/gaps/dismiss': [
    { channel: 'vk', cause: 'lost', noticedAt: '2026-01-01T00:00:00Z' },
  ],
  'patch /api/shop': [{ assistantEnabled: true }],
  'put /api/connections/{name}': [{ token: '1:a', takeOver: true, groupId: '1', timeoutMs: 100 }],
  'patch /api/connections/telegram/accounts/{id}': [{ approval: 'approved', aiEnabled: true }],
  'post /api/knowledge': [record, { ...record, id: 'r' }],
  'patch /api/knowledge/{id}': [record, { title: 'Цены', version: 1 }],
  'post /api/examples': [example, { ...example, id: 'e' }],
  'patch /api/examples/{id}': [example, { query: 'А картой?', version: 1 }],
  'post /api/guide/imports/{id}/preview': [{ tables: [{ index: 0, fields: { title: 0 } }] }],
  'post /api/guide/imports/{id}/apply': [{ split: 'whole' }],
  'post /api/products': [
    { name: 'Роза', price: 190, sku: 'Р-1', category: 'Цветы', clientId: 'c' },
  ],
  'patch /api/products/{id}': [{ price: null, inStock: false, photoId: null, was: { price: 190 } }],
  'post /api/products/bulk/preview': [
    {
      selection: { q: 'роза', except: ['1'] },
      change: { type: 'percent', percent: 5, roundTo: 1 },
    },
  ],
  'post /api/products/bulk': [
    { selection: { ids: ['1'] }, change: { type: 'add', sum: 10 }, revision: 1 },
  ],
  'post /api/products/imports/{id}/preview': [{ tables: [{ index: 0, fields: { name: 0 } }] }],
  'post /api/products/imports/{id}/apply': [{ missing: 'delete' }],
  'post /api/chats/{id}/product-photos': [{ productId: '1' }],
  'post /api/orders': [
    { chatId, items: [{ productId: '1', quantity: 0.5 }], method: 'delivery', clientId: 'c' },
    { items: [{ name: 'Роза', price: 190, quantity: 3 }], day: '2026-03-08', from: '10:00' },
  ],
  'patch /api/orders/{id}': [{ status: 'ready', phone: '8 900 123-45-67', day: null, version: 1 }],
  'patch /api/push/preferences': [
    { wait: false, overdueMinutes: 5, quietHours: { from: '22:00', to: '08:00' } },
  ],
  // The key is no point on the curve, so no device is stored and nothing is ever pushed.
  'put /api/push/device': [
    { endpoint: 'https://127.0.0.1/', keys: { p256dh: 'A'.repeat(87), auth: 'A'.repeat(22) } },
  ],
  'post /api/assistant/preview': [{ text: 'Сколько стоит доставка?' }],
  'post /api/assistant/replacements': [{ id: 'r', title: 'Выходной', content: 'Закрыто' }],
  'post /api/assistant/old-figures': [{ id: 'r', before: '300 ₽' }],
  'post /api/site/visitors': [{ name: 'Вера' }],
  'post /api/site/phone': [{ phone: '8 900 123-45-67' }],
  'post /api/site/messages': [{ content: 'Розы есть?' }, { content: 'Да', clientId: 'c' }],
});

const inUrl = fc.oneof(
  oddText.map((text) => encodeURIComponent(text.split(LONE_SURROGATE).join(''))),
  fc.constantFrom('1', '7', '30', 'true', '1-1', 'thumbnail', '%', '%00', '%ED%A0%BD'),
);

async function aShop() {
  const server = new TestServer();
  server.engine = undefined;
  const fake = await startFakeTelegram();
  afterTest(() => fake.close());
  const route = { apiRoot: fake.env.TELEGRAM_API_ROOT! };
  const messengerRoutes = { telegram: route, max: route, vk: route, whatsapp: route };
  await server.start({ sampleData: true, rateLimits: false, messengerRoutes });
  afterTest(() => server.stop());
  return server;
}

test('no route answers 500, whatever its id, query and body', async () => {
  const server = await aShop();
  const chat = await server.aChat();
  await bodyOf(server.post('/api/knowledge', { ...record, id: 'r' }));
  await bodyOf(server.post('/api/examples', { ...example, id: 'e' }));
  const ids: Record<string, string> = {
    chats: chat.id,
    messages: chat.first.id,
    knowledge: 'r',
    examples: 'e',
    connections: 'telegram',
  };
  // Or the first account that is made would shut every later request out.
  const owner = await aSignedIn(server);
  const bodies = validBodies(chat.id, chat.first.id);
  const { paths } = await bodyOf<{ paths: Record<string, Record<string, Operation>> }>(
    server.get('/api/openapi.json', owner),
  );
  // Writes first, so that reads meet what they stored; deletions last.
  const routes = (['post', 'put', 'patch', 'get', 'delete'] as const).flatMap((method) =>
    Object.entries(paths).flatMap(([path, { [method]: operation }]) =>
      operation ? { method, path, name: `${method} ${path}`, ...operation } : [],
    ),
  );
  const takingJson = routes.filter(({ requestBody }) => requestBody?.content['application/json']);
  expect(takingJson.map(({ name }) => name).sort()).toEqual(Object.keys(bodies).sort());

  for (const { method, path, name, parameters = [] } of routes) {
    const fields = parameters.filter((it) => it.in === 'query').map((it) => it.name);
    const request = fc.record({
      id: fc.oneof(fc.constant(ids[path.split('/')[2]!] ?? '1'), inUrl),
      query: fc.array(fc.tuple(fc.constantFrom(...fields, '__proto__'), inUrl), { maxLength: 3 }),
      payload: method === 'get' ? fc.constant(undefined) : jsonLike(...(bodies[name] ?? [{}])),
    });
    await fc.assert(
      fc.asyncProperty(request, async ({ id, query, payload }) => {
        // The server would call an address that it is given.
        fc.pre(!/proxy|baseUrl/.test(payload ?? ''));
        const url = `${path.replace(/\{(id|name)\}/, id)}?${query.map((pair) => pair.join('=')).join('&')}`;
        const headers = {
          ...chat.headers,
          ...(path !== '/api/session' && owner.headers),
          'content-type': 'application/json',
        };
        const { statusCode } = await server.app.inject({ method, url, headers, payload });

        expect({ name, isFault: statusCode >= 500, log: server.log.splice(0) }).toEqual({
          name,
          isFault: false,
          log: [],
        });
      }),
      runs(name in bodies || parameters.length > 0 ? 25 : 3),
    );
  }
}, 120_000);

test('the assistant decides on any text, whatever the Guide holds', async () => {
  const server = await aShop();
  for (const [title, content] of fc.sample(fc.tuple(shopTalk, shopTalk), {
    ...runs(0),
    numRuns: 40,
    path: '',
  })) {
    await server.post('/api/knowledge', { title, content });
  }
  await bodyOf(server.post('/api/knowledge', record));
  await bodyOf(server.get('/api/assistant/conflicts'));

  await fc.assert(
    fc.asyncProperty(shopTalk, async (text) => {
      const reply = await server.post('/api/assistant/preview', { text });

      expect(reply.json()).toMatchObject(
        reply.statusCode === 400
          ? { error: 'invalid_request' }
          : { text: expect.stringMatching(/\S/) },
      );
      // The adviser turns a crash into a hand-off, so only the log shows one.
      expect(server.log.splice(0)).toEqual([]);
    }),
    runs(200),
  );
});
