import fc from 'fast-check';
import { MAX_MESSAGE_LENGTH } from '../../../src/contract/limits';
import type { WireMessage } from '../../../src/contract/message';
import { allPages, aServer, expectFailure, nextPageOf } from '../../support/server/test-server';

const contents = (messages: { content: string }[]) => messages.map(({ content }) => content);

describe('a conversation', () => {
  test('holds the question and the answer, for both sides, after a restart', async () => {
    const server = await aServer();
    const chat = await server.aChat({ name: 'Алёна', content: 'Есть пионы?' });
    const answer = await server.reply(chat.id, 'Есть', { clientId: 'a' });
    await server.restart();

    const common = {
      id: expect.any(String),
      timestamp: '2026-03-07T09:00:00.000Z',
      attachments: [],
    };
    const forVisitor = [
      { ...common, content: 'Есть пионы?', role: 'USER', author: 'customer' },
      { ...common, content: 'Есть', role: 'BOT', author: 'operator' },
    ];
    expect(await chat.messages()).toEqual(forVisitor);
    expect(chat.first).toEqual(forVisitor[0]);

    const [question, stored] = await server.messages(chat.id);
    expect(question).toMatchObject({ ...forVisitor[0], chatId: chat.id, sources: [] });
    expect(question).not.toHaveProperty('status');
    expect(stored).toEqual(answer);
    expect(stored).toMatchObject({ status: 'sent', clientId: 'a' });
  });

  test('keeps the order of arrival, in one second or when the clock goes back', async () => {
    const server = await aServer();
    const chat = await server.aChat({ content: '1' });
    await server.reply(chat.id, '2');
    server.now -= 3_600_000;
    await chat.write('3');

    expect(contents(await server.messages(chat.id))).toEqual(['1', '2', '3']);
  });

  test('comes in pages from the latest, unshifted by a new message', async () => {
    const server = await aServer();
    const chat = await server.aChat({ content: '1' });
    for (const content of '23456') await server.reply(chat.id, content);

    const latest = await server.get(`/api/chats/${chat.id}/messages?limit=2`);
    await chat.write('7');
    const older = await allPages<WireMessage>(server, nextPageOf(latest)!);

    expect([latest.json(), ...older].map((page) => contents(page).join(''))).toEqual([
      '56',
      '34',
      '12',
    ]);
  });
});

describe('a repeated clientId', () => {
  test('returns the first reply, even after a restart, and changes nothing', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    const first = await server.reply(chat.id, 'Есть', { clientId: 'a' });
    await chat.write('А розы?');
    await server.restart();
    const before = await server.chat(chat.id);

    expect(await server.reply(chat.id, 'Другой текст', { clientId: 'a' })).toEqual(first);
    expect(await server.messages(chat.id)).toHaveLength(3);
    expect(await server.chat(chat.id)).toEqual(before);
  });

  test('stores once when the copies arrive together', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor();
    const copies = await Promise.all([1, 2, 3].map(() => visitor.write('Есть пионы?', 'a')));

    expect(await visitor.messages()).toEqual([copies[0]]);
    expect(copies).toEqual([copies[0], copies[0], copies[0]]);
    expect(await server.chats()).toMatchObject([{ unread_count: 1 }]);
  });

  test('is no repeat from the other side or in another chat', async () => {
    const server = await aServer();
    const [one, other] = [await server.aChat(), await server.aChat()];
    await one.write('От покупателя', 'a');
    await server.reply(one.id, 'Первому', { clientId: 'a' });
    await server.reply(other.id, 'Второму', { clientId: 'a' });

    expect((await server.messages(one.id)).map((m) => [m.content, m.clientId]).slice(1)).toEqual([
      ['От покупателя', undefined],
      ['Первому', 'a'],
    ]);
    expect(contents(await server.messages(other.id))).toContain('Второму');
  });
});

describe('text', () => {
  test.each([
    ['markup', '<img src=x> **x** javascript:alert(1)'],
    ['quotes', `'); DROP TABLE messages; -- "`],
    ['NUL', 'до\u0000после'],
    ['spaces and line breaks', '  раз\r\n\nдва '],
    ['the longest allowed', '💐'.repeat(MAX_MESSAGE_LENGTH / 2)],
  ])('with %s comes back as it was', async (_kind, content) => {
    const server = await aServer();
    const chat = await server.aChat({ content });

    expect(contents(await server.messages(chat.id))).toEqual([content]);
    expect(await server.chat(chat.id)).toMatchObject({ last_message: content });
  });

  test('of any code units loses only its lone surrogates, and can be found', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    const unit = fc.constantFrom('\ud83d', '\udc90', '\0', 'Ё', '%', '\\', '\uFEFF', '\n', 'İ');

    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), async (middle) => {
        const expected = Buffer.from(`<${middle}>`).toString();
        expect((await server.reply(chat.id, `<${middle}>`)).content).toBe(expected);
        expect(await server.chats(expected)).toMatchObject([{ last_message: expected }]);
      }),
      { seed: 8, numRuns: 40 },
    );
  });
});

describe('unread and waiting', () => {
  test('count from the first unanswered message until the operator replies', async () => {
    const server = await aServer({ newChatAi: false });
    const chat = await server.aChat();
    server.now += 60_000;
    await chat.write('Вы тут?');
    expect(await server.chat(chat.id)).toMatchObject({
      unread_count: 2,
      waiting_since: '2026-03-07T09:00:00.000Z',
      updated_at: '2026-03-07T09:01:00.000Z',
    });

    await server.reply(chat.id, 'Да');
    expect(await server.chat(chat.id)).toMatchObject({ unread_count: 0, waiting_since: null });

    await chat.write('Есть пионы?');
    expect(await server.chat(chat.id)).toMatchObject({
      unread_count: 1,
      waiting_since: '2026-03-07T09:01:00.000Z',
    });
  });

  test('reading leaves later messages unread, never goes back, and keeps the wait', async () => {
    const server = await aServer({ newChatAi: false });
    const chat = await server.aChat();
    const second = await chat.write('Два');
    await chat.write('Три');
    const read = async (messageId: string) =>
      (await server.post(`/api/chats/${chat.id}/read`, { messageId })).json();

    const expected = { unread_count: 1, waiting_since: '2026-03-07T09:00:00.000Z' };
    expect(await read(second.id)).toMatchObject(expected);
    expect(await read(chat.first.id)).toMatchObject(expected);
  });

  test("another chat's message marks nothing read", async () => {
    const server = await aServer();
    const [chat, other] = [await server.aChat(), await server.aChat()];

    for (const messageId of [other.first.id, 'x', '9'.repeat(200)]) {
      const response = await server.post(`/api/chats/${chat.id}/read`, { messageId });
      expectFailure(response, 404, 'message_not_found');
    }
    expect(await server.chat(chat.id)).toMatchObject({ unread_count: 1 });
  });

  test.each([
    [true, 1],
    [false, 0],
  ])('with the extended API %s, fetching messages leaves %i unread', async (extendedApi, left) => {
    const server = await aServer({ extendedApi });
    const chat = await server.aChat();
    await server.messages(chat.id);

    expect(await server.chat(chat.id)).toMatchObject({ unread_count: left });
  });
});
