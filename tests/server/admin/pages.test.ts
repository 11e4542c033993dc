import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { anAccount } from '../../support/server/accounts';
import { aServer, expectFailure } from '../../support/server/test-server';

const ASSET = 'app.0123abcd.js';

/** Each built file holds its own name. */
async function aServerWithPages() {
  const server = await aServer();
  mkdirSync(server.clientDir);
  for (const name of ['index.html', 'chat.html', ASSET]) {
    for (const file of [name, `${name}.br`, `${name}.gz`]) {
      writeFileSync(join(server.clientDir, file), file);
    }
  }
  return server;
}

test('only /chat may be framed, and every other page is the app', async () => {
  const server = await aServerWithPages();

  for (const url of ['/', '/?chat=1.5', '/guide', '/no/such/page', '/apiary', '/index.html']) {
    const { body, headers } = await server.get(url);
    expect(body).toBe('index.html');
    expect(headers).toMatchObject({
      'x-frame-options': 'DENY',
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
    });
  }
  for (const url of ['/chat', '/chat/']) {
    const { body, headers } = await server.get(url, { remoteAddress: '192.0.2.7' });
    expect(body).toBe('chat.html');
    expect(headers).not.toHaveProperty('x-frame-options');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none';(?!.*frame-ancestors)/);
  }
});

test('a page may run its own files and its import map, and the API nothing', async () => {
  const server = await aServerWithPages();
  const html = '<script src=/a.js></script><script type=importmap>{}</script>';
  writeFileSync(join(server.clientDir, 'index.html'), html);
  const policyOf = async (url: string) =>
    (await server.get(url)).headers['content-security-policy'];

  const hash = createHash('sha256').update('{}').digest('base64');
  expect(await policyOf('/')).toContain(`script-src 'self' 'sha256-${hash}';`);
  expect(await policyOf('/')).not.toContain('unsafe');
  for (const url of ['/api/chats', '/api/none', '/chat.html']) {
    expect(await policyOf(url)).toMatch(/^default-src 'none';(?!.*script-src).*frame-ancestors/);
  }
});

test('once there are accounts, anyone gets the page that asks to sign in', async () => {
  const server = await aServerWithPages();
  await anAccount(server);

  expect((await server.get('/guide', { remoteAddress: '192.0.2.7' })).body).toBe('index.html');
});

test.each([
  ['gzip, br', 'br', '.br'],
  ['gzip', 'gzip', '.gz'],
  ['identity', undefined, ''],
])('an asset is cached for good, compressed for "%s"', async (accepted, encoding, suffix) => {
  const server = await aServerWithPages();
  const { body, headers } = await server.get(`/${ASSET}`, {
    remoteAddress: '192.0.2.7',
    headers: { 'accept-encoding': accepted },
  });

  expect([body, headers['content-encoding']]).toEqual([ASSET + suffix, encoding]);
  expect(headers['cache-control']).toBe('public, max-age=31536000, immutable');
  expect(headers['content-type']).toMatch(/javascript/);
  expect(String(headers.vary)).toMatch(/accept-encoding/i);
});

test.each(['/', '/chat'])('%s is revalidated', async (url) => {
  const server = await aServerWithPages();
  const accept = { 'accept-encoding': 'br' };
  const { headers } = await server.get(url, { headers: accept });
  const again = await server.get(url, { headers: { ...accept, 'if-none-match': headers.etag } });

  expect(headers).toMatchObject({ 'cache-control': 'no-cache', 'content-encoding': 'br' });
  expect(again.statusCode).toBe(304);
});

test('a missing file is a 404 that is not cached', async () => {
  const server = await aServerWithPages();

  for (const url of ['/old.0123abcd.js', '/api', '/..%2Fdata%2Fprilavok.db', '/a%00.js']) {
    const response = await server.get(url, { headers: { 'accept-encoding': 'br' } });
    expectFailure(response, 404, 'not_found');
    expect(response.headers['cache-control']).toBe('no-store');
    expect(response.headers).not.toHaveProperty('content-encoding');
  }
});

test('the API works without built pages', async () => {
  const server = await aServer();

  expectFailure(await server.get('/'), 404, 'not_found');
  expect(await server.chats()).toEqual([]);
});

test.each([
  [true, { EXTENDED_API: true }],
  [false, {}],
])('/config.js configures the app with the extended API %s', async (extendedApi, more) => {
  const server = await aServer({ extendedApi });
  const { body, headers } = await server.get('/config.js');
  const window = {};
  runInNewContext(body, { window });

  expect(window).toEqual({
    APP_CONFIG: { API_URL: '/api', VERSION: '1.2.3', ENV: 'production', ...more },
  });
  expect(headers['cache-control']).toBe('no-cache');
});

test('the Extended app’s page has the chats fetched early, and no other page does', async () => {
  const server = await aServerWithPages();
  expect((await server.get('/')).headers.link).toMatch(/^<\/api\/chats\?limit=50>; rel=preload/);
  expect((await server.get('/chat')).headers).not.toHaveProperty('link');

  await server.restart({ extendedApi: false });
  expect((await server.get('/')).headers).not.toHaveProperty('link');
});

test('the app’s page names the write to resume from, unless its reader must sign in', async () => {
  const server = await aServerWithPages();
  const { seq } = (await server.get('/api/changes')).json<{ seq: number }>();
  const { headers } = await server.get('/');
  const again = await server.get('/', { headers: { 'if-none-match': headers.etag } });

  expect(headers['server-timing']).toBe(`seq;desc=${seq}`);
  expect([again.statusCode, again.headers['server-timing']]).toEqual([304, `seq;desc=${seq}`]);

  await anAccount(server);
  expect((await server.get('/')).headers).not.toHaveProperty('server-timing');
});
