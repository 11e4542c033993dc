import type { InjectOptions } from 'fastify';
import { aServer, expectFailure } from '../../support/server/test-server';

const operatorRequests = (chatId: string): InjectOptions[] => [
  { url: '/' },
  { url: '/index.html' },
  { url: '/api/chats' },
  { url: '/%61pi/chats/' },
  { url: `/api/chats/${chatId}` },
  { url: `/api/chats/${chatId}/messages` },
  { url: '/api/shop' },
  { url: '/api/live' },
  { method: 'PATCH', url: `/api/chats/${chatId}`, payload: { aiEnabled: false } },
  { method: 'POST', url: `/api/chats/${chatId}/read`, payload: { messageId: '1' } },
  { method: 'POST', url: '/api/messages', payload: { chatId, content: 'Да' } },
  { method: 'DELETE', url: '/api/samples' },
];

describe("the operator's routes", () => {
  test.each<[InjectOptions, string]>([
    [{ remoteAddress: '192.0.2.7' }, 'local_only'],
    [{ remoteAddress: '::ffff:192.0.2.7' }, 'local_only'],
    [{ headers: { host: 'shop.example' } }, 'local_only'],
    [{ headers: { host: 'localhost.shop.example:8788' } }, 'local_only'],
    [{ headers: { host: '127.0.0.1.shop.example' } }, 'local_only'],
    [{ headers: { host: 'shop.example', origin: 'http://shop.example' } }, 'local_only'],
    [{ headers: { forwarded: 'for=192.0.2.7' } }, 'local_only'],
    [{ headers: { 'x-forwarded-for': '127.0.0.1' } }, 'local_only'],
    [{ headers: { 'x-forwarded-host': 'shop.example' } }, 'local_only'],
    [{ headers: { 'x-real-ip': '192.0.2.7' } }, 'local_only'],
    [{ headers: { via: '1.1 proxy' } }, 'local_only'],
    [{ headers: { origin: 'https://shop.example' } }, 'foreign_origin'],
    [{ headers: { origin: 'http://localhost.shop.example' } }, 'foreign_origin'],
    [{ headers: { origin: 'null' } }, 'foreign_origin'],
  ])('refuse %j', async (caller, error) => {
    const server = await aServer({ sampleData: true });
    const before = await server.chats();

    for (const request of operatorRequests(before[0]!.id)) {
      const response = await server.app.inject({ ...request, ...caller });
      expectFailure(response, 403, error);
      expect(response.headers).not.toHaveProperty('access-control-allow-origin');
    }
    expect(await server.chats()).toEqual(before);
  });

  test.each([
    ['127.0.0.1', 'localhost:8788'],
    ['127.0.0.2', '127.0.0.1'],
    ['::1', '[::1]:8788'],
    ['::ffff:127.0.0.1', 'LOCALHOST'],
  ])('answer %s asking for %s', async (remoteAddress, host) => {
    const server = await aServer();

    expect((await server.get('/api/chats', { remoteAddress, headers: { host } })).json()).toEqual(
      [],
    );
  });

  test('are open to pages on other ports of this computer, failures and links included', async () => {
    const server = await aServer();
    const origin = 'http://localhost:1234';
    const preflight = await server.get('/api/chats/1', {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-method': 'PATCH' },
    });
    const failure = await server.get('/api/chats/1', { headers: { origin } });

    expect(preflight.headers).toMatchObject({
      'access-control-allow-origin': origin,
      'access-control-allow-methods': expect.stringContaining('PATCH'),
    });
    expect(failure.headers).toMatchObject({
      'access-control-allow-origin': origin,
      'access-control-expose-headers': expect.stringContaining('Link'),
      'cache-control': 'no-store',
    });
  });
});

test.each(['/api/live', '/api/site/live'])("%s refuses another site's page", async (path) => {
  const server = await aServer();

  await expect(server.connect(path, { origin: 'https://shop.example' })).rejects.toThrow('403');
  const { socket } = await server.connect(path, { origin: 'http://localhost:1234' });
  expect(socket.readyState).toBe(socket.OPEN);
});

test('the site chat answers a visitor from afar', async () => {
  const server = await aServer();
  const visitor = await server.aVisitor();
  const headers = { ...visitor.headers, host: 'shop.example', origin: 'https://shop.example' };
  const afar = { remoteAddress: '192.0.2.7', headers };

  expect((await server.post('/api/site/visitors', {}, afar)).statusCode).toBe(200);
  await server.post('/api/site/messages', { content: 'Да' }, afar);
  expect((await server.get('/api/site/messages', afar)).json()).toMatchObject([{ content: 'Да' }]);
});

test('a route that does not say who may call it cannot be added', async () => {
  const { app } = await aServer();

  expect(() => app.get('/api/secret', () => 'secret')).toThrow('must declare its audience');
});
