import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { FastifyInstance, InjectOptions } from 'fastify';
import { anAccount, aSignedIn, PASSWORD } from '../../../support/server/accounts';
import { aServer } from '../../../support/server/test-server';

type Least = 'anyone' | 'visitor' | 'operator' | 'owner';

/**
 * Every route, and the least that its caller must be. One whose answer depends on the body has a
 * case for each kind of body. An `:id` is 1, which among accounts is the owner's.
 */
const ROUTES: Record<string, Least | [Least, body: object][]> = {
  'GET /*': 'anyone',
  'GET /chat': 'anyone',
  'GET /chat-config.js': 'anyone',
  'GET /widget.js': 'anyone',
  'GET /config.js': 'anyone',
  'GET /service-worker.js': 'anyone',
  'GET /webhooks/:name': 'anyone',
  'POST /webhooks/:name': 'anyone',
  'GET /api/health': 'anyone',
  'GET /api/signed-files/:id': 'anyone',
  'GET /api/session': 'anyone',
  'POST /api/session': 'anyone',
  'DELETE /api/session': 'anyone',

  'POST /api/site/visitors': 'anyone',
  'GET /api/site/live': 'anyone',
  'GET /api/site/messages': 'visitor',
  'POST /api/site/messages': 'visitor',
  'POST /api/site/uploads': 'visitor',
  'GET /api/site/phone': 'visitor',
  'POST /api/site/phone': 'visitor',
  'GET /api/site/unread': 'visitor',
  'OPTIONS /api/site/unread': 'anyone',

  'OPTIONS *': 'operator',
  'GET /api/openapi.json': 'operator',
  'GET /api/live': 'operator',
  'GET /api/changes': 'operator',
  'GET /api/analytics': 'operator',
  'GET /api/chats': 'operator',
  'GET /api/tags': 'operator',
  'POST /api/chats/close': 'operator',
  'POST /api/chats/:id/notes': 'operator',
  'GET /api/chats/:id': 'operator',
  'PATCH /api/chats/:id': 'operator',
  'DELETE /api/chats/:id': 'owner',
  'GET /api/chats/:id/messages': 'operator',
  'POST /api/chats/:id/dismiss': 'operator',
  'POST /api/chats/:id/read': 'operator',
  'POST /api/chats/:id/resume': 'operator',
  'POST /api/chats/:id/uploads': 'operator',
  'POST /api/messages': 'operator',
  'POST /api/messages/:id/retry': 'operator',
  'POST /api/messages/:id/dismiss': 'operator',
  'GET /api/files/:id': 'operator',

  'GET /api/knowledge': 'operator',
  'POST /api/knowledge': 'operator',
  'PATCH /api/knowledge/:id': 'operator',
  'DELETE /api/knowledge/:id': 'operator',
  'GET /api/examples': 'operator',
  'POST /api/examples': 'operator',
  'PATCH /api/examples/:id': 'operator',
  'DELETE /api/examples/:id': 'operator',
  'POST /api/guide/imports': 'owner',
  'POST /api/guide/imports/:id/preview': 'owner',
  'GET /api/guide/imports/:id/rows': 'owner',
  'POST /api/guide/imports/:id/apply': 'owner',
  'GET /api/guide/export': 'owner',
  'GET /api/guide/template': 'owner',
  'POST /api/assistant/preview': 'operator',
  'GET /api/assistant/conflicts': 'operator',
  'GET /api/assistant/conflicts/all': 'operator',
  'DELETE /api/assistant/conflicts/:id': 'operator',
  'POST /api/assistant/replacements': 'operator',
  'POST /api/assistant/old-figures': 'operator',
  'GET /api/assistant/unanswered': 'operator',
  'DELETE /api/assistant/unanswered/:id': 'operator',

  'GET /api/products': 'operator',
  'POST /api/products': 'operator',
  'GET /api/products/categories': 'operator',
  'GET /api/products/:id': 'operator',
  'PATCH /api/products/:id': 'operator',
  'DELETE /api/products/:id': 'operator',
  'POST /api/products/photos': 'operator',
  'POST /api/products/bulk/preview': 'operator',
  'POST /api/products/bulk': 'operator',
  'POST /api/chats/:id/product-photos': 'operator',
  'POST /api/products/imports': 'owner',
  'POST /api/products/imports/:id/preview': 'owner',
  'GET /api/products/imports/:id/rows': 'owner',
  'POST /api/products/imports/:id/apply': 'owner',
  'GET /api/products/imports/:id/progress': 'owner',
  'GET /api/products/imports/last': 'owner',
  'POST /api/products/imports/:id/undo': 'owner',
  'GET /api/products/export': 'owner',
  'GET /api/products/template': 'owner',

  'GET /api/push': 'operator',
  'PATCH /api/push/preferences': 'operator',
  'PUT /api/push/device': 'operator',
  'DELETE /api/push/device': 'operator',
  'POST /api/push/test': 'operator',
  'GET /api/orders': 'operator',
  'POST /api/orders': 'operator',
  'GET /api/orders/overview': 'operator',
  'GET /api/orders/export': 'owner',
  'GET /api/orders/:id': 'operator',
  'PATCH /api/orders/:id': 'operator',
  'GET /api/orders/:id/history': 'operator',
  'DELETE /api/orders/:id/customer': 'owner',
  'GET /api/chats/:id/customer': 'operator',
  'GET /api/chats/:id/order-draft': 'operator',

  'GET /api/shop': 'operator',
  'POST /api/shop/gaps/dismiss': 'operator',
  'PATCH /api/shop': [
    ['operator', { assistantEnabled: false }],
    ['owner', { name: 'Пион' }],
    ['owner', { assistantEnabled: true, delivery: null }],
  ],
  'DELETE /api/samples': 'owner',

  'GET /api/operators': 'operator',
  'POST /api/operators': 'owner',
  'PATCH /api/operators/:id': [
    ['owner', {}],
    ['owner', { role: 'operator' }],
    ['owner', { password: PASSWORD }],
  ],
  'DELETE /api/operators/:id': 'owner',

  'GET /api/connections': 'operator',
  'PUT /api/connections/:name': 'owner',
  'DELETE /api/connections/:name': 'owner',
  'PATCH /api/connections/telegram/accounts/:id': 'owner',
  'POST /api/connections/model/check': 'owner',

  'GET /api/data': 'owner',
  'POST /api/backups': 'owner',
  'GET /api/backups/:id': 'owner',
  'GET /api/backups/:id/file': 'owner',
};

/** Hears of every route as Fastify registers it, whichever plugin adds it. */
async function aServerAndItsRoutes() {
  const routes: { method: string; url: string; name: string }[] = [];
  const collect = (message: unknown) =>
    (message as { fastify: FastifyInstance }).fastify.addHook('onRoute', ({ method, url }) => {
      for (const one of [method].flat()) {
        routes.push({ method: one, url, name: `${one.replace('HEAD', 'GET')} ${url}` });
      }
    });
  subscribe('fastify.initialization', collect);
  const server = await aServer().finally(() => unsubscribe('fastify.initialization', collect));
  // Signing out goes last.
  const isSignOut = ({ name }: { name: string }) => Number(name === 'DELETE /api/session');
  return { server, routes: routes.sort((a, b) => isSignOut(a) - isSignOut(b)) };
}

test('every registered route is in the table', async () => {
  const { routes } = await aServerAndItsRoutes();

  expect([...new Set(routes.map(({ name }) => name))].sort()).toEqual(Object.keys(ROUTES).sort());
});

const NO_TOKEN = '401 unknown_visitor';
const NO_SESSION = '401 unauthorized';
const NOT_LOCAL = '403 local_only';
const FORBIDDEN = '403 forbidden';

test.each<[string, Partial<Record<Least, string>>]>([
  ['an owner', { visitor: NO_TOKEN }],
  ['an operator', { visitor: NO_TOKEN, owner: FORBIDDEN }],
  ['a visitor', { operator: NO_SESSION, owner: NO_SESSION }],
  ['a stranger', { visitor: NO_TOKEN, operator: NO_SESSION, owner: NO_SESSION }],
  ['this computer, before any account', { visitor: NO_TOKEN }],
  [
    'another computer, before any account',
    { visitor: NO_TOKEN, operator: NOT_LOCAL, owner: NOT_LOCAL },
  ],
])('%s is refused where the table says, and nowhere else', async (who, refusals) => {
  const { server, routes } = await aServerAndItsRoutes();
  const callers = {
    'an owner': () => aSignedIn(server),
    'an operator': () => anAccount(server).then(() => aSignedIn(server, 'Вера', 'operator')),
    'a visitor': () => anAccount(server).then(() => server.aVisitor()),
    'a stranger': () => anAccount(server),
  };
  const headers = (await callers[who]?.())?.headers;
  const remoteAddress = who.startsWith('another') ? '192.0.2.7' : '127.0.0.1';

  for (const { method, url, name } of routes) {
    const rule = ROUTES[name]!;
    for (const [least, payload] of Array.isArray(rule) ? rule : [[rule] as const]) {
      const request = { method, url: url.replace(/:\w+/g, '1').replace(/\/?\*/, '/app.js') };
      const reply = await server.app.inject({
        ...(request as InjectOptions),
        headers,
        remoteAddress,
        payload,
      });
      const isRefused = [401, 403].includes(reply.statusCode);
      const code = isRefused && method !== 'HEAD' ? ` ${reply.json().error}` : '';
      const expected = method === 'HEAD' ? refusals[least]?.slice(0, 3) : refusals[least];
      expect([method, url, payload, isRefused ? reply.statusCode + code : undefined]).toEqual([
        method,
        url,
        payload,
        expected,
      ]);
    }
  }
});
