import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import sharp from 'sharp';
import type { WireAttachment } from '../../../src/contract/attachment';
import { DAY_MS, MB } from '../../../src/server/shop/files/limits';
import { afterTest } from '../../support/server/cleanup';
import { aJpeg, anUpload, aVisitorsUpload, filesIn, postFile } from '../../support/server/photos';
import { aServer, bodyOf, expectFailure, type TestServer } from '../../support/server/test-server';
import { DiskBudget } from '../../../src/server/channels/site/limits';

const LONGEST = 'я'.repeat(16_000);
const ELSEWHERE = { remoteAddress: '192.0.2.7' };

const leaveOnDisk = (bytes: number) =>
  jest.spyOn(fs, 'statfsSync').mockReturnValue({ bavail: bytes, bsize: 1 } as never);

afterEach(() => jest.restoreAllMocks());

/** A connection that sends this, and then neither sends nor reads. */
async function aStalledRequest(server: TestServer, request: string) {
  const socket = connect(Number(new URL(await server.address()).port), '127.0.0.1').pause();
  afterTest(() => socket.destroy());
  socket.write(request);
  await once(server.app.server, 'request');
  return socket;
}

async function untilStatus(status: number, request: () => Promise<{ statusCode: number }>) {
  while ((await request()).statusCode !== status) await new Promise(setImmediate);
}

describe('the disk', () => {
  it('keeps at most 3 MB of a picture of noise', async () => {
    const server = await aServer();
    const raw = { width: 2200, height: 2200, channels: 3 } as const;
    const noise = sharp(randomBytes(2200 * 2200 * 3), { raw }).png({ compressionLevel: 0 });
    const { headers } = await server.aVisitor();

    const photo = await bodyOf<WireAttachment>(
      postFile(server, '/api/site/uploads', await noise.toBuffer(), headers),
    );

    expect(photo.size).toBeLessThanOrEqual(3 * MB);
    const { width } = await sharp((await server.get(photo.url!)).rawPayload).metadata();
    expect([width, photo.image!.width]).toEqual([1920, 1920]);
  });

  it('takes 200 MB a day from an address, whatever its tokens, and text after its photos', async () => {
    const server = await aServer();
    const { spendOnFile } = DiskBudget.prototype;
    // Each photo weighs what 20 of the largest do.
    jest.spyOn(DiskBudget.prototype, 'spendOnFile').mockImplementation(function (
      this: DiskBudget,
      reply,
    ) {
      spendOnFile.call(this, reply, 60 * MB);
    });
    for (let sent = 0; sent < 3; sent++) await aVisitorsUpload(server, await server.aVisitor());
    const visitor = await server.aVisitor();

    const refusal = await postFile(server, '/api/site/uploads', await aJpeg(), visitor.headers);

    expectFailure(refusal, 429, 'rate_limited', /200 МБ в сутки/);
    expect([refusal.headers['retry-after'], filesIn(server).length]).toEqual(['86400', 6]);
    await visitor.write('Тогда словами');
    server.now += DAY_MS;
    await aVisitorsUpload(server, visitor);
  });

  it('keeps its last gigabyte for the shop, and for a little text from each address', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    leaveOnDisk(1024 * MB);

    const refusal = await postFile(server, '/api/site/uploads', await aJpeg(), chat.headers);
    expectFailure(refusal, 507, 'storage_full', /Напишите текстом/);
    await anUpload(server, chat.id);

    for (let sent = 0; sent < 16; sent++) await chat.write(LONGEST, String(sent));
    expectFailure(await chat.post({ content: LONGEST }), 507, 'storage_full', /место/);
    await chat.write(LONGEST, '15');
    const options = { headers: chat.headers, ...ELSEWHERE };
    await bodyOf(server.post('/api/site/messages', { content: LONGEST }, options));
  });

  it('drops the photo of a visitor who never wrote after a day, and a draft’s after a week', async () => {
    const server = await aServer();
    await aVisitorsUpload(server, await server.aVisitor());
    await aVisitorsUpload(server, await server.aChat());
    const filesAfter = async (ms: number) => {
      server.now += ms;
      await server.restart();
      await server.restart();
      return filesIn(server).length;
    };

    expect([
      await filesAfter(DAY_MS - 1),
      await filesAfter(1),
      await filesAfter(6 * DAY_MS),
    ]).toEqual([4, 2, 0]);
  });
});

describe('a history', () => {
  async function aLongChat() {
    const server = await aServer({ rateLimits: false });
    const chat = await server.aChat();
    await Promise.all(Array.from({ length: 33 }, () => chat.write(LONGEST)));
    await server.restart({ rateLimits: true });
    const read = () => server.get('/api/site/messages', { headers: chat.headers });
    return { server, chat, read };
  }

  it('comes whole, up to 20 MB a minute for a visitor', async () => {
    const { server, chat, read } = await aLongChat();
    for (let count = 0; count < 20; count++) expect((await read()).json()).toHaveLength(34);

    expectFailure(await read(), 429, 'rate_limited', /слишком часто/);
    expect(await (await server.aChat()).messages()).toHaveLength(1);
    server.now += 60_000;
    expect(await chat.messages()).toHaveLength(34);
  });

  it('is read ten times at once, and a closed connection frees all that it had queued', async () => {
    const { server, chat, read } = await aLongChat();
    await server.restart({ rateLimits: false });
    const request = `GET /api/site/messages HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${chat.token}\r\n\r\n`;
    const unread = await aStalledRequest(server, request.repeat(40));

    await untilStatus(429, read);
    unread.destroy();
    await untilStatus(200, read);

    const replies = await Promise.all(Array.from({ length: 10 }, read));
    expect(replies.map(({ statusCode }) => statusCode)).toEqual(Array(10).fill(200));
  });

  it('is not sent again until it changes', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    const { etag } = (await server.get('/api/site/messages', { headers: chat.headers })).headers;
    const headers = { ...chat.headers, 'if-none-match': etag };

    expect((await server.get('/api/site/messages', { headers })).statusCode).toBe(304);
    await server.reply(chat.id, 'Слушаю');
    expect(await bodyOf(server.get('/api/site/messages', { headers }))).toHaveLength(2);
  });
});

describe('sockets', () => {
  it('are ten to a token, and a closed one makes room', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor();
    await server.address();
    const [first] = await Promise.all(Array.from({ length: 10 }, visitor.connect));
    const extra = await server.connect('/api/site/live');
    extra.socket.send(JSON.stringify({ token: visitor.token }));

    expect(await extra.closeCode).toBe(4429);
    await (await server.aVisitor()).connect();
    first!.socket.close();
    await first!.closeCode;
    await visitor.connect();
  });

  it('are a hundred to an address, greeted or not, and operators’ do not count', async () => {
    const server = await aServer();
    await server.address();
    await Promise.all(Array.from({ length: 100 }, () => server.connect('/api/site/live')));

    await expect(server.connect('/api/site/live')).rejects.toThrow('429');
    expect(await (await server.connect('/api/live')).next()).toMatchObject({ type: 'reset' });
  });

  it('end when a visitor floods them with pings', async () => {
    const server = await aServer();
    const page = await (await server.aVisitor()).connect();
    for (let sent = 0; sent < 60; sent++) page.socket.ping();

    expect(await page.closeCode).toBe(1006);
  });
});

it('holds 12 MB of unfinished bodies for an address, and still takes a short message', async () => {
  const server = await aServer();
  const visitor = await server.aVisitor();
  const head = `POST /api/site/messages HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${visitor.token}\r\nContent-Type: application/json\r\nContent-Length: ${256 * 1024}\r\n\r\n{`;
  const stalled = [];
  for (let count = 0; count < 48; count++) stalled.push(await aStalledRequest(server, head));

  expectFailure(await visitor.post({ content: LONGEST }), 429, 'rate_limited');
  await visitor.write('Коротко');
  stalled[0]!.destroy();
  await untilStatus(200, () => visitor.post({ content: LONGEST }));
});

it('makes one visitor of a registration that is repeated with its secret', async () => {
  const server = await aServer();
  const register = (secret: string) => server.post('/api/site/visitors', { secret });
  const first = await bodyOf(register('a'.repeat(32)));

  expect(await bodyOf(register('a'.repeat(32)))).toEqual(first);
  expect(await bodyOf(register('b'.repeat(32)))).not.toEqual(first);
  expectFailure(await register('short'), 400, 'invalid_request', /32/);
});
