import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UNKNOWN_VISITOR_CLOSE_CODE, type SiteMessage } from '../../../src/contract/site';
import { GREETING_TIMEOUT_MS } from '../../../src/server/channels/site/routes';
import { allPages, aServer, expectFailure } from '../../support/server/test-server';

afterEach(() => jest.restoreAllMocks());

describe('a visitor', () => {
  test('has no chat until they write', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor('Алёна');

    expect(await visitor.messages()).toEqual([]);
    expect(await server.chats()).toEqual([]);
  });

  test('who sends three first messages at once gets one chat', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor();
    await Promise.all(['1', '2', '3'].map((text) => visitor.write(text, text)));

    expect(await server.chats()).toMatchObject([{ unread_count: 3 }]);
  });

  test('without a name gets a distinct one', async () => {
    const server = await aServer();
    expect((await server.post('/api/site/visitors')).statusCode).toBe(200);
    await server.aChat();
    await server.aChat({ name: '  ' });

    expect(await server.chats()).toMatchObject([
      { name: 'Посетитель 3' },
      { name: 'Посетитель 2' },
    ]);
  });

  test('reads only their own conversation, in pages if they ask', async () => {
    const server = await aServer({ sampleData: true });
    const mine = await server.aChat({ name: 'Алёна', content: 'Моё' });
    await server.aChat({ name: 'Алёна', content: 'Чужое' });
    await server.reply(mine.id, 'Мне');

    const { headers } = mine;
    const pages = await allPages<SiteMessage>(server, '/api/site/messages?limit=1', { headers });
    expect(pages).toMatchObject([[{ content: 'Мне' }], [{ content: 'Моё' }]]);
  });

  test('needs a known token', async () => {
    const server = await aServer();
    const { token } = await server.aVisitor();

    for (const authorization of ['', 'Bearer', 'Bearer unknown', token]) {
      const options = { headers: { authorization } };
      const write = await server.post('/api/site/messages', { content: 'Да' }, options);
      expectFailure(write, 401, 'unknown_visitor');
      expectFailure(await server.get('/api/site/messages', options), 401, 'unknown_visitor');
    }
  });

  test('leaves no token in the data folder', async () => {
    const server = await aServer();
    const { token } = await server.aChat({ name: 'Алёна' });
    const { dataDir } = server.settings;
    const stored = readdirSync(dataDir).map((file) => readFileSync(join(dataDir, file), 'utf8'));

    expect(stored.some((bytes) => bytes.includes('Алёна'))).toBe(true);
    expect(stored.some((bytes) => bytes.includes(token))).toBe(false);
  });
});

describe("a visitor's open page", () => {
  test('hears their own conversation from before it began, and no other', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor();
    const page = await visitor.connect();

    await server.reply((await server.aChat()).id, 'Чужое');
    await visitor.write('Есть пионы?');
    await server.reply((await server.chats())[0]!.id, 'Есть', { clientId: 'a' });

    expect([await page.next(), await page.next()]).toEqual(
      (await visitor.messages()).map((message) => ({ type: 'message', message })),
    );
  });

  test.each([
    ['{"token":"unknown"}', UNKNOWN_VISITOR_CLOSE_CODE],
    ['{"token":1}', 1008],
    ['not JSON', 1008],
  ])('that greets with %s is closed with %i', async (greeting, code) => {
    const server = await aServer();
    const page = await server.connect('/api/site/live');
    page.socket.send(greeting);

    expect(await page.closeCode).toBe(code);
  });

  test('that sends too much is closed, and the server lives on', async () => {
    const server = await aServer();
    const page = await server.connect('/api/site/live');
    page.socket.send('x'.repeat(2_000));
    await page.closeCode;

    expect(await server.chats()).toEqual([]);
    expect(server.log).toEqual([]);
  });

  test('that never greets is closed', async () => {
    const server = await aServer();
    await server.address();
    const timeouts = jest.spyOn(globalThis, 'setTimeout');
    const page = await server.connect('/api/site/live');
    timeouts.mock.calls.forEach(([fire, ms]) => ms === GREETING_TIMEOUT_MS && fire());

    expect(await page.closeCode).toBe(1008);
  });
});

describe('limits', () => {
  test('a visitor sends 30 messages a minute, and a repeat is still answered', async () => {
    const server = await aServer();
    const clock = jest.spyOn(Date, 'now').mockReturnValue(server.now);
    const [visitor, neighbour] = [await server.aVisitor(), await server.aVisitor()];
    await visitor.post({ content: '' });
    for (let sent = 1; sent <= 30; sent++) await visitor.write('Да', String(sent));

    const refusal = await visitor.post({ content: 'Лишнее', clientId: '31' });
    expectFailure(refusal, 429, 'rate_limited', /30 сообщений в минуту/);
    expect(refusal.headers['retry-after']).toBe('60');
    expect(await visitor.write('Да', '30')).toEqual((await visitor.messages()).at(-1));
    expect((await neighbour.post({ content: 'Да' })).statusCode).toBe(200);

    clock.mockReturnValue(server.now + 60_001);
    await visitor.write('Лишнее', '31');
    expect(await visitor.messages()).toHaveLength(31);
  });

  test('an address starts 60 conversations an hour', async () => {
    const server = await aServer();
    for (let count = 0; count < 60; count++) await server.aVisitor();

    expectFailure(await server.post('/api/site/visitors', {}), 429, 'rate_limited', /60.+в час/);
    const other = await server.post('/api/site/visitors', {}, { remoteAddress: '192.0.2.7' });
    expect(other.statusCode).toBe(200);
  });

  test('can be turned off', async () => {
    const server = await aServer({ rateLimits: false });
    for (let count = 0; count < 60; count++) await server.aVisitor();
    const visitor = await server.aVisitor();
    for (let sent = 0; sent < 31; sent++) await visitor.write('Да');

    expect(await visitor.messages()).toHaveLength(31);
  });
});
