import { FOR_ANYONE } from '../../../src/server/platform/http/guard';
import { describeError, logging } from '../../../src/server/platform/log';
import { until } from '../../support/server/assistant-shop';
import { aServer } from '../../support/server/test-server';

const requestsIn = (log: string[]) =>
  log.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'Request');

test('a request takes one line, and files and probes that work take none', async () => {
  const server = await aServer({ logLevel: null });
  await server.get('/config.js');
  await server.get('/api/health');
  await server.get('/api/chats/404');

  expect(requestsIn(server.log)).toEqual([
    {
      level: 'info',
      time: expect.stringMatching(/^\d{4}-.+Z$/),
      reqId: expect.any(String),
      msg: 'Request',
      method: 'GET',
      route: '/api/chats/:id',
      status: 404,
      ms: expect.any(Number),
    },
  ]);
});

test.each([
  [null, false, 'info'],
  [null, true, 'warn'],
  ['info', true, 'info'],
] as const)('LOG_LEVEL %s, in a terminal: %s, logs from %s up', (level, isTerminal, expected) => {
  expect(logging(level, { isTerminal, write() {} }).logger).toMatchObject({ level: expected });
});

test('even at debug, nothing that a person wrote or was given is logged', async () => {
  const server = await aServer({ logLevel: 'debug' });
  server.app.get('/twice', { config: FOR_ANYONE }, (_request, reply) => {
    reply.send('once');
    reply.send('twice');
  });
  server.app.get('/parse', { config: FOR_ANYONE }, ({ url }) => JSON.parse(url));

  const chat = await server.aChat({ name: 'hush-name', content: 'hush-question' });
  await chat.connect();
  await server.reply(chat.id, 'hush-reply');
  await server.post('/api/session', { name: 'hush-operator', password: 'hush-password' });
  await server.post('/api/messages', '{hush', { headers: { 'content-type': 'application/json' } });
  const headers = { cookie: 'a=hush', authorization: 'Bearer hush', referer: 'http://hush/' };
  const paths = ['/api/chats', '/api/chats/hush', '/api/hush', '/hush.js', '/%hush', '/twice'];
  for (const path of [...paths, '/parse']) await server.get(`${path}?q=hush`, { headers });
  await server.post('/hush?q=hush');
  await (
    await server.connect('/api/chats?q=hush')
  ).closeCode;
  await until(() => requestsIn(server.log).length >= 12);

  expect(server.log.join()).toContain('SyntaxError');
  expect(server.log.filter((line) => line.includes('hush') || line.includes(chat.token))).toEqual(
    [],
  );
});

test('a fault keeps its code and frames, and loses addresses and whatever hangs on it', () => {
  const error = Object.assign(new TypeError('No reply from https://host/hush/send at /a?hush'), {
    code: 'ETIMEDOUT',
    config: { token: 'hush' },
    cause: new Error('hush'),
  });

  expect(describeError(error)).toEqual({
    type: 'TypeError',
    code: 'ETIMEDOUT',
    message: 'No reply from … at /a…',
    stack: expect.stringMatching(/^at .*log\.test\.ts/),
  });
});
