import { createBasicPorts } from '../../../src/client/adapters/basic/basic-ports';
import { failureOf } from '../../../src/client/model/failure';
import { describeFailure } from '../../../src/client/model/failure.text';
import { aChat, anUnsent, NOW } from '../../support/client/builders';
import { loopbackServer } from '../../support/client/loopback-server';

const { requests, apiBase, replyWith } = loopbackServer();
const { signal } = new AbortController();
const chats = () => createBasicPorts(apiBase(), () => NOW).chats;

async function rowsFrom(body: unknown[]) {
  replyWith({ body });
  return (await chats().list(null, signal)).items;
}

async function messagesFrom(body: unknown[]) {
  replyWith({ body });
  return (await chats().messages('a', null, signal)).items.toReversed();
}

it('makes exactly the five calls, with no extra query, field or header', async () => {
  await chats().list(null, signal);
  await chats().messages('7', null, signal);
  replyWith({ body: {} });
  await chats().details('7', signal);
  replyWith({ status: 204 });
  await chats().setAi('7', false);
  await chats().send(anUnsent({ chatId: '7', content: 'Да' }));

  expect(requests.map(({ line, body }) => [line, body])).toEqual([
    ['GET /api/chats', ''],
    ['GET /api/chats/7/messages', ''],
    ['GET /api/chats/7', ''],
    ['PATCH /api/chats/7', '{"aiEnabled":false}'],
    ['POST /api/messages', '{"chatId":"7","content":"Да","aiEnabled":true}'],
  ]);
  const everyRequests = ['accept', 'accept-encoding', 'connection', 'host', 'user-agent'];
  for (const { headers, body } of requests) {
    const others = Object.keys(headers).filter((name) => !everyRequests.includes(name));
    expect(others.sort()).toEqual(body ? ['content-length', 'content-type'] : []);
  }
});

it('keeps an odd chat id inside its path segment', async () => {
  await chats().messages('+7 9/1?#', null, signal);
  expect(requests[0]?.line).toBe('GET /api/chats/%2B7%209%2F1%3F%23/messages');
});

it.each([
  [{ status: 500, body: 'Сбой' }, 'Ошибка запроса: 500 Internal Server Error. Сбой'],
  [{ status: 502, body: 'x'.repeat(9_000) }, /^Ошибка запроса: 502 Bad Gateway\. x{300}$/],
  [{ body: '<!doctype html>' }, /^Ошибка парсинга ответа: ./],
  [{ body: '' }, /^Ошибка парсинга ответа: ./],
  [{ body: { chats: [] } }, 'Неверный формат данных от API'],
  [{ body: null }, 'Неверный формат данных от API'],
  ['hang up' as const, 'Неизвестная ошибка сети'],
])('words failure %# as the specification does', async (reply, wording) => {
  replyWith(reply);
  const text = await chats()
    .list(null, signal)
    .catch((error) => describeFailure(failureOf(error)));
  expect(text).toEqual(typeof wording === 'string' ? wording : expect.stringMatching(wording));
});

describe('chats', () => {
  it('are read from numeric ids, chat_id, 1 for true and an unreadable date', async () => {
    const row = { chat_id: 0, id: 'x', phone_number: 79161234567, name: 'Анна', ai_enabled: 1 };
    expect(
      await rowsFrom([{ ...row, last_message: 'Да', updated_at: 'вчера', unread_count: '3' }]),
    ).toEqual([
      aChat({
        id: '0',
        name: '79161234567',
        phone: '79161234567',
        contactName: 'Анна',
        lastMessage: { content: 'Да', timestamp: null },
        unreadCount: 3,
      }),
    ]);
  });

  it.each([
    {},
    { chat_id: null, name: null, ai_enabled: null, last_message: null, updated_at: null },
  ])('are sensible with only an id and %j', async (fields) => {
    expect(await rowsFrom([{ id: 'a', ...fields }])).toEqual([
      aChat({
        name: 'Без номера',
        aiEnabled: false,
        lastMessage: { content: '', timestamp: null },
      }),
    ]);
  });

  it('survive neighbours that are not chats', async () => {
    expect(await rowsFrom([null, 5, [], { name: 'Без id' }, { id: 1 }])).toMatchObject([
      { id: '1' },
    ]);
  });

  const time = Date.parse('2026-03-07T21:30:00Z');
  it.each([
    ['2026-03-08T00:30:00+03:00', time],
    ['2026-03-07 21:30:00', time],
    ['Sat, 07 Mar 2026 21:30:00 GMT', time],
    [time, time],
    [String(time / 1000), time],
    ['2026-02-30', null],
    ['2026-03-07T25:00', null],
    ['вчера в 21:30', null],
    ['', null],
    [1e30, null],
    [{}, null],
  ])('read the time %j', async (updated_at, timestamp) => {
    expect(await rowsFrom([{ id: 1, updated_at }])).toMatchObject([{ lastMessage: { timestamp } }]);
  });

  it('get only the details that the server gives', async () => {
    replyWith({ body: { name: null, contactName: 'Аня', aiEnabled: false } });
    expect(await chats().details('a', signal)).toEqual({ contactName: 'Аня', aiEnabled: false });
  });

  it("are never answered from memory for sharing a demo chat's id", async () => {
    const port = chats();
    replyWith({ body: [{ id: 'demo-1' }] });
    await port.list(null, signal);
    await port.send(anUnsent({ chatId: 'demo-1' }));
    expect(requests.at(-1)?.line).toBe('POST /api/messages');
  });
});

describe('messages', () => {
  it("are the customer's only as USER or user", async () => {
    const messages = await messagesFrom(
      ['USER', 'user', 'BOT', 'system', null].map((role) => ({ role })),
    );
    expect(messages.map(({ role }) => role)).toEqual(['USER', 'USER', 'BOT', 'BOT', 'BOT']);
  });

  it('all stay, in order, whatever their ids and content', async () => {
    const messages = await messagesFrom([{ id: 1, content: 'а' }, { id: 1, content: 0 }, {}]);
    expect(messages.map(({ content }) => content)).toEqual(['а', '0', 'Содержимое отсутствует']);
    expect(new Set(messages.map(({ id }) => id)).size).toBe(3);
  });
});
