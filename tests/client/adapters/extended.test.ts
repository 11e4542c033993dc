import { createExtendedPorts } from '../../../src/client/adapters/extended/extended-ports';
import { anUnsent } from '../../support/client/builders';
import { loopbackServer } from '../../support/client/loopback-server';

const { requests, apiBase, replyWith } = loopbackServer();
const { signal } = new AbortController();
const ports = () => createExtendedPorts(apiBase());

const stored = (position: number) => ({
  id: `m${position}`,
  chatId: 'a',
  content: 'Да',
  role: 'BOT',
  timestamp: '2026-03-07T21:30:00Z',
  author: 'operator',
  sources: [],
  attachments: [],
  position,
  version: position,
});

it('pages messages by the Link header, latest first', async () => {
  const link = '</api/chats/a/messages?limit=50&before=1>; rel="next"';
  replyWith({ body: [stored(1), stored(2)], headers: { link } });
  const { items, next } = await ports().chats.messages('a', null, signal);
  await ports().chats.messages('a', next, signal);
  expect(items.map(({ id }) => id)).toEqual(['m2', 'm1']);
  expect(requests.map(({ line }) => line)).toEqual([
    'GET /api/chats/a/messages?limit=50&notes=true',
    'GET /api/chats/a/messages?limit=50&before=1&notes=true',
  ]);
});

it('keeps a search query one value', async () => {
  await ports().extended!.search.find('+7&limit=1', null, signal);
  expect(requests[0]?.line).toBe('GET /api/chats?limit=50&q=%2B7%26limit%3D1');
});

it('sends a message with its clientId, its writer and what they had seen', async () => {
  const seen = { seenUpTo: '7', seenEdit: 9 };
  replyWith({ body: stored(1) });
  await ports().chats.send(anUnsent({ clientId: 'x', content: 'Да', operatorId: '2', seen }));
  expect(JSON.parse(requests[0]!.body)).toEqual({
    chatId: 'a',
    content: 'Да',
    aiEnabled: true,
    clientId: 'x',
    operatorId: '2',
    ...seen,
  });
});

it('lets a reply stored by the first release settle nothing', async () => {
  replyWith({ body: stored(1) });
  await ports().chats.send(anUnsent());
  expect(JSON.parse(requests[0]!.body)).toMatchObject({ seenUpTo: '0', seenEdit: 0 });
});

it.each([
  ['our own refusal', { error: 'not_found', message: 'Чата нет.' }, 'not_found', 'Чата нет.'],
  ["a proxy's page", 'Not Found', null, 'Not Found'],
])('recognises %s', async (_, reply, code, body) => {
  replyWith({ status: 404, body: reply });
  await expect(ports().chats.details('a', signal)).rejects.toMatchObject({
    failure: { kind: 'http', code, body },
  });
});
