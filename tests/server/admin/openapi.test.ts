import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { aSignedIn } from '../../support/server/accounts';
import { aServer, type TestServer } from '../../support/server/test-server';

async function documentOf(server: TestServer) {
  const document = (await server.get('/api/openapi.json')).json();
  const operations = Object.entries<object>(document.paths).flatMap(([url, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ url, method, ...operation })),
  );
  return { ...document, operations };
}

test('describes every route under /api, wherever it was registered', async () => {
  const routes = new Set<string>();
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => {
      const path = url.replace(/:(\w+)/g, '{$1}').replace(/\/$/, '');
      for (const verb of [method].flat()) {
        const isImplied = verb === 'HEAD' || verb === 'OPTIONS';
        if (!isImplied && url.startsWith('/api/')) routes.add(`${verb.toLowerCase()} ${path}`);
      }
    });
  subscribe('fastify.initialization', watch);
  const server = await aServer().finally(() => unsubscribe('fastify.initialization', watch));
  const { operations } = await documentOf(server);

  expect(routes).toContain('patch /api/chats/{id}');
  expect(operations.map(({ method, url }) => `${method} ${url}`).sort()).toEqual(
    [...routes].sort(),
  );
});

test('takes bodies, replies and failures from the contracts, and every reference resolves', async () => {
  const document = await documentOf(await aServer());
  const json = (schema: object) => ({ content: { 'application/json': { schema } } });
  const failure = json({ $ref: '#/components/schemas/Failure' });

  expect(document.paths['/api/messages'].post).toMatchObject({
    requestBody: json({ required: expect.arrayContaining(['chatId']) }),
    responses: { 200: json({ $ref: '#/components/schemas/Message' }) },
  });
  expect(document.components.schemas.Failure.required).toEqual(['error', 'message']);
  for (const { responses } of document.operations) {
    expect(responses).toMatchObject({ '4XX': failure, '5XX': failure });
  }
  for (const [, name] of JSON.stringify(document).matchAll(/"\$ref":"(.+?)"/g)) {
    expect(document).toHaveProperty(name!.split('/').slice(1));
  }
});

test('names for each route the credentials that it really asks of a stranger', async () => {
  const server = await aServer();
  const { operations, components } = await documentOf(server);
  const schemeOf = { local_only: 'operator', unknown_visitor: 'visitor' };

  expect(Object.keys(components.securitySchemes)).toEqual(Object.values(schemeOf));
  for (const { method, url, security } of operations) {
    const reply = await server.app.inject({ method, url, remoteAddress: '203.0.113.7' });
    const scheme = reply.statusCode >= 400 && schemeOf[reply.json().error];
    expect([method, url, security]).toEqual([method, url, scheme ? [{ [scheme]: [] }] : []]);
  }
  expect(operations).toContainEqual(
    expect.objectContaining({ url: '/api/openapi.json', security: [{ operator: [] }] }),
  );
});

test('names the cookie that the server reads', async () => {
  const server = await aServer();
  const { components } = await documentOf(server);
  const { headers } = await aSignedIn(server);

  expect(headers.cookie.split('=')[0]).toBe(components.securitySchemes.operator.name);
});

test('calls a body required only if the route needs one', async () => {
  const { paths } = (await (await aServer()).get('/api/openapi.json')).json();

  expect(paths['/api/chats/{id}/read'].post.requestBody.required).toBe(true);
  expect(paths['/api/chats/{id}/dismiss'].post.requestBody.required).toBe(false);
});
