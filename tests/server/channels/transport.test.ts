import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { faultOf } from '../../../src/server/channels/transport/faults';
import { isPublicUrl, publicLookup } from '../../../src/server/channels/transport/public-address';
import { createTransport } from '../../../src/server/channels/transport/transport';
import { startFakeBase } from '../../support/messengers/fake-base';

const { signal } = new AbortController();
const cleanups: (() => unknown)[] = [];
afterEach(() => Promise.all(cleanups.splice(0).map((close) => close())));

async function serve(handle: Parameters<typeof startFakeBase>[0]) {
  const base = await startFakeBase(handle);
  cleanups.push(base.shared.close);
  return { ...base, transport: createTransport({ apiRoot: base.url }) };
}

async function listen(server: ReturnType<typeof createTcpServer>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close());
  return `127.0.0.1:${(server.address() as { port: number }).port}`;
}

test('a request that got no reply is uncertain, and its fault names no URL', async () => {
  const stop = new AbortController();
  const { url, transport } = await serve(() => (stop.abort(), { hang: true }));
  const fault = await transport.request({ url: `${url}/secret` }, stop.signal).catch((it) => it);
  expect(fault).toMatchObject({ kind: 'uncertain', message: 'Мессенджер не ответил.' });
  expect(fault.cause).toBeUndefined();
});

test('a handshake that outlasts the deadline means that nothing left', async () => {
  const url = `https://${await listen(createTcpServer((socket) => socket.resume()))}`;
  const request = createTransport({ apiRoot: url }).request({ url, deadlineMs: 50 }, signal);
  await expect(request).rejects.toMatchObject({ kind: 'unreachable' });
});

test.each([
  ['ECONNREFUSED', 'unreachable', 'соединиться'],
  ['ENOTFOUND', 'unreachable', 'найти'],
  ['UNABLE_TO_GET_ISSUER_CERT_LOCALLY', 'unreachable', 'неизвестным центром'],
  ['CERT_HAS_EXPIRED', 'unreachable', 'Сертификат'],
  ['ECONNRESET', 'uncertain', 'не ответил'],
])('%s is %s, however it is wrapped', (code, kind, words) => {
  const message = expect.stringContaining(words);
  expect(faultOf({ error: { cause: { code } } })).toMatchObject({ kind, message });
});

test('gives up on an endless reply', async () => {
  const { url, transport } = await serve(() => ({ bytes: 17 * 1024 * 1024 }));
  await expect(transport.request({ url }, signal)).rejects.toMatchObject({ kind: 'uncertain' });
});

test.each([
  ['https://files.example/a', true],
  ['http://files.example/a', false],
  ['https://localhost./a', false],
  ['https://printer.local/a', false],
  ['https://10.0.0.1/a', false],
  ['https://0x7f.1/a', false],
  ['https://[::ffff:127.0.0.1]/a', false],
])('%s is public: %s', (url, isPublic) => {
  expect(isPublicUrl(new URL(url))).toBe(isPublic);
});

test('refuses a name that resolves to this machine', async () => {
  const error = await new Promise((resolve) => publicLookup('localhost', { all: true }, resolve));
  expect(error).toMatchObject({ kind: 'refused' });
});

test('follows a redirect within the API root, but not to another local server', async () => {
  const visited = jest.fn(() => ({}));
  const other = await serve(visited);
  const { url, host, transport } = await serve((request) => ({
    status: 302,
    headers: { location: request.url.searchParams.get('to') ?? '' },
  }));
  const file = await transport.download(`${url}/?to=${host(Buffer.from('розы'))}`, signal);
  expect(String(await buffer(file))).toBe('розы');
  for (const link of [other.url, `${url}/?to=${other.url}`, 'not a link']) {
    await expect(transport.download(link, signal)).rejects.toMatchObject({ kind: 'refused' });
  }
  expect(visited).not.toHaveBeenCalled();
});

test('a download ends with a fault when its signal does', async () => {
  const { host, transport } = await serve(() => ({}));
  const stop = new AbortController();
  const file = await transport.download(host(1e9), stop.signal);
  stop.abort();
  await expect(buffer(file)).rejects.toMatchObject({ kind: 'uncertain' });
});

test('goes through an HTTP proxy, whose refusal is not taken for a reply', async () => {
  const { url } = await serve(() => ({ json: 'ok' }));
  const port = Number(new URL(url).port);
  const proxy = await listen(
    createServer().on('connect', (request, client) => {
      if (!request.headers['proxy-authorization'])
        return void client.end('HTTP/1.1 407 No\r\n\r\n');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(port, '127.0.0.1')).pipe(client);
    }),
  );
  const through = (proxy: string) =>
    createTransport({ apiRoot: url, proxy }).request({ url }, signal);
  expect(await through(`http://shop:word@${proxy}`)).toMatchObject({ body: 'ok' });
  await expect(through(`http://${proxy}`)).rejects.toMatchObject({ kind: 'unreachable' });
});

test('goes through a SOCKS proxy', async () => {
  const { url } = await serve(() => ({ json: 'ok' }));
  const tunnelled = jest.fn();
  const proxy = await listen(
    createTcpServer(async (client) => {
      await once(client, 'data');
      client.write(Buffer.from([5, 0]));
      await once(client, 'data');
      client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      tunnelled();
      client.pipe(connect(Number(new URL(url).port), '127.0.0.1')).pipe(client);
    }),
  );
  const transport = createTransport({ apiRoot: url, proxy: `socks5://${proxy}` });
  expect(await transport.request({ url }, signal)).toMatchObject({ body: 'ok' });
  expect(tunnelled).toHaveBeenCalledTimes(1);
});
