import { createDemoSite } from '../../src/tooling/serve/demo.js';
import { aFolder } from './folder';

let site: ReturnType<typeof createDemoSite>;
let url: string;

beforeEach(async () => {
  site = createDemoSite(aFolder({ 'index.html': 'page', 'app.js': 'script' }));
  url = await site.listen({ host: '127.0.0.1', port: 0 });
});
afterEach(() => site.close());

test.each([
  ['/', 200, 'page'],
  ['/guide?q=a.b', 200, 'page'],
  ['/app.js', 200, 'script'],
  ['/config.js', 404, ''],
])('answers %s with %d', async (path, status, body) => {
  const response = await fetch(url + path);

  expect([response.status, await response.text()]).toEqual([status, body]);
});

test.each(['GET', 'POST'])('gives a %s to the API no reply at all', async (method) => {
  await expect(fetch(`${url}/api/chats`, { method })).rejects.toThrow('fetch failed');
});
