import { createDemoSite, createDevSite } from '../../src/tooling/serve/sites.js';
import { aSignedIn } from '../support/server/accounts';
import { afterTest } from '../support/server/cleanup';
import { aServer } from '../support/server/test-server';
import { aSocket } from '../support/server/test-socket';
import { aFolder } from './folder';

function listening(site) {
  afterTest(() => site.close());
  return site.listen({ host: '127.0.0.1', port: 0 });
}

describe('the demo’s site', () => {
  const aSite = () =>
    listening(createDemoSite(aFolder({ 'index.html': 'page', 'app.js': 'script' })));

  test.each([
    ['/', 200, 'page'],
    ['/guide?q=a.b', 200, 'page'],
    ['/app.js', 200, 'script'],
    ['/config.js', 404, ''],
  ])('answers %s with %d', async (path, status, body) => {
    const response = await fetch((await aSite()) + path);

    expect([response.status, await response.text()]).toEqual([status, body]);
  });

  test.each(['GET', 'POST'])('gives a %s to the API no reply at all', async (method) => {
    await expect(fetch(`${await aSite()}/api/chats`, { method })).rejects.toThrow('fetch failed');
  });
});

describe('the development site', () => {
  async function aSite() {
    const server = await aServer();
    const pages = aFolder({ 'client/index.html': 'inbox', 'site-chat/chat.html': 'chat' });
    const url = await listening(createDevSite(pages, Number(new URL(await server.address()).port)));
    return { server, url };
  }

  test('serves both pages, and the server’s /config.js', async () => {
    const { url } = await aSite();
    const texts = ['/guide', '/chat', '/config.js'].map(async (path) =>
      (await fetch(url + path)).text(),
    );

    expect(await Promise.all(texts)).toEqual([
      'inbox',
      'chat',
      expect.stringContaining('APP_CONFIG'),
    ]);
  });

  test('carries a signed-in page’s writes and socket', async () => {
    const { server, url } = await aSite();
    const headers = { ...(await aSignedIn(server)).headers, origin: url };
    const live = await aSocket(`${url}/api/live`, { headers });
    expect(await live.next()).toMatchObject({ type: 'reset' });

    const response = await fetch(`${url}/api/shop`, {
      method: 'PATCH',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify({ assistantEnabled: false }),
    });

    expect(response.status).toBe(200);
    expect(await live.next()).toMatchObject({ changes: [{ shop: { assistantEnabled: false } }] });
  });

  test('gives no reply while the server is down', async () => {
    const { server, url } = await aSite();
    await server.restart();

    await expect(fetch(`${url}/api/chats`)).rejects.toThrow('fetch failed');
  });
});
