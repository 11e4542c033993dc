import { sql } from 'kysely';
import type { Engine } from '../../../src/server/assistant/engine';
import type { Update } from '../../../src/server/channels/messenger';
import type { IncomingAttachment } from '../../../src/server/shop/files/attach';
import {
  aConnectedServer,
  aMessage,
  anEdit,
  eventually,
  MemoryMessenger,
} from '../../support/server/memory-messenger';
import { expectFailure, type TestServer } from '../../support/server/test-server';

const hook = (server: TestServer, updates: Update[], signature = 'ours') =>
  server.post('/webhooks/telegram', updates, {
    headers: { signature },
    remoteAddress: '192.0.2.7',
  });

const breakStorage = ({ db }: TestServer) =>
  sql`CREATE TRIGGER broken BEFORE INSERT ON messages BEGIN SELECT RAISE(ABORT, 'broken'); END`.execute(
    db,
  );
const mendStorage = ({ db }: TestServer) => sql`DROP TRIGGER broken`.execute(db);

describe('a message', () => {
  it('is stored once, however often and by whichever way it comes', async () => {
    const { server, messenger, messages } = await aConnectedServer();
    const update = aMessage('1', 'Есть пионы?');

    await Promise.all([hook(server, [update]), hook(server, [update]), messenger.deliver(update)]);

    expect(await server.chats()).toMatchObject([{ channel: 'telegram', unread_count: 1 }]);
    expect(await messages()).toMatchObject([{ content: 'Есть пионы?' }]);
  });

  it("brings its sender's username, which stays when a later one has none", async () => {
    const { server, messenger } = await aConnectedServer();
    const from = { customerId: '501', name: 'Вера', username: 'piony' };

    await messenger.deliver(aMessage('1', 'Раз', { from }), aMessage('2', 'Два'));

    const [chat] = await server.chats('@piony');
    const customer = await server.get(`/api/chats/${chat?.id}/customer`);
    expect(customer.json()).toMatchObject({ username: 'piony' });
  });

  it('belongs to a user id, even where phones and message ids are equal', async () => {
    const { server, messenger } = await aConnectedServer();
    const by = (customerId: string) => ({ from: { customerId, name: ' ', phone: '+79160000001' } });

    await messenger.deliver(aMessage('1', 'Раз', by('1')), aMessage('1', 'Два', by('2')));

    expect(await server.chats()).toMatchObject([{ name: 'Клиент' }, { name: 'Клиент' }]);
  });

  it('keeps the name and the phone current until an operator edits them', async () => {
    const { server, messenger, chat } = await aConnectedServer();
    const as = (name: string, phone?: string) =>
      aMessage(name, 'Алло', { from: { customerId: '1', name, phone } });

    await messenger.deliver(as('Вера', '+71'));
    await server.patch(`/api/chats/${(await chat()).id}`, { name: 'Вера', note: 'Любит розы' });
    await messenger.deliver(as('Вера К.'), as('Клиент из WhatsApp'), as('Клиент ВКонтакте 1'));
    expect(await chat()).toMatchObject({ name: 'Вера К.', phone_number: '+71' });

    await server.patch(`/api/chats/${(await chat()).id}`, { name: 'Вера, свадьба' });
    await messenger.deliver(as('Верочка', '+72'));
    expect(await chat()).toMatchObject({ name: 'Вера, свадьба', phone_number: '+72' });

    await server.patch(`/api/chats/${(await chat()).id}`, { phone: '8 900 111-22-33' });
    await messenger.deliver(as('Вера С.', '+73'));
    expect(await server.chats('9001112233')).toMatchObject([{ phone_number: '8 900 111-22-33' }]);
  });

  it.each([
    ['controls', ' а\0б\r\nв\uD83C ', 'аб\nв\uFFFD'],
    ['the limit', 'я'.repeat(16_000), 'я'.repeat(16_000)],
    ['an emoji across the limit', `${'я'.repeat(15_997)}👩‍👩‍👧!`, `${'я'.repeat(15_997)}…`],
  ])('is mended rather than lost: %s', async (_, text, content) => {
    const { messenger, messages } = await aConnectedServer();
    await messenger.deliver(aMessage('1', text));

    expect(await messages()).toMatchObject([{ content }]);
  });

  it('with only an attachment opens the chat, says what came and waits for a person', async () => {
    const { messenger, chat } = await aConnectedServer(undefined, { assistantDelayMs: 0 });
    await messenger.deliver(
      aMessage('1', '', { attachments: [{ kind: 'other', label: 'Стикер' }] }),
    );

    await eventually(async () => expect((await chat()).handoff_reason).toBe('attachment'));
    expect(await chat()).toMatchObject({ unread_count: 1, waiting_since: expect.any(String) });
  });

  it('that cannot be stored becomes a placeholder or is skipped, and the next arrives', async () => {
    const { messenger, messages } = await aConnectedServer();

    await messenger.deliver(
      { kind: 'message' } as Update,
      aMessage('1', 'Вот', { attachments: [null as unknown as IncomingAttachment] }),
      aMessage('2', 'Дошло?'),
    );

    expect(await messages()).toMatchObject([
      { content: 'Вот', attachments: [{ label: 'Нераспознанное вложение' }] },
      { content: 'Дошло?' },
    ]);
  });

  it('opens the reply window from when it was sent, and a late one does not shorten it', async () => {
    const messenger = new MemoryMessenger();
    messenger.limits.replyWindowMs = 24 * 3_600_000;
    const { chat } = await aConnectedServer(messenger);
    const at = (time: string) => aMessage(time, 'Алло', { sentAt: Date.parse(time) });

    await messenger.deliver(
      at('2026-03-07T05:00Z'),
      at('2026-03-07T08:00Z'),
      at('2026-03-07T06:00Z'),
    );

    expect((await chat()).reply_until).toBe('2026-03-08T08:00:00.000Z');
  });
});

describe('an edit', () => {
  it('keeps the old text, and makes the chat unread until it is read again', async () => {
    const { server, messenger, chat, messages } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'дом 5'));
    const { id, chatId } = (await messages())[0]!;
    const read = () => server.post(`/api/chats/${chatId}/read`, { messageId: id });
    await read();

    await messenger.deliver(anEdit('1', 'дом 15', 2_000));

    expect(await messages()).toMatchObject([{ content: 'дом 15', earlierContents: ['дом 5'] }]);
    expect(await chat()).toMatchObject({ unread_count: 1, last_message: 'дом 15' });
    expect((await read()).json()).toMatchObject({ unread_count: 0 });
  });

  it.each([
    ['repeated', [anEdit('1', 'дом 16', 2_000), anEdit('1', 'дом 15', 2_000)]],
    ['out of order', [anEdit('1', 'дом 51', 1_500)]],
    ['unchanged, then out of order', [anEdit('1', 'дом 16', 4_000), anEdit('1', 'дом 7', 3_000)]],
  ])('changes nothing when %s', async (_, edits) => {
    const { messenger, chat, messages } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'дом 5'));
    await messenger.deliver(anEdit('1', 'дом 15', 2_000), anEdit('1', 'дом 16', 2_000));
    const before = [await chat(), await messages()];
    expect(before[1]).toMatchObject([{ content: 'дом 16' }]);

    await messenger.deliver(...edits);

    expect([await chat(), await messages()]).toEqual(before);
  });

  it('of an unknown message is stored as a message, which the late original leaves alone', async () => {
    const { messenger, messages } = await aConnectedServer();
    await messenger.deliver(anEdit('1', 'дом 15', 2_000), aMessage('1', 'дом 5'));

    expect(await messages()).toMatchObject([{ content: 'дом 15' }]);
  });

  it('that overtakes its original gets its attachments, once', async () => {
    const { messenger, messages } = await aConnectedServer();
    const attachments: IncomingAttachment[] = [
      { kind: 'image', label: 'Фото', file: { ref: 'a' } },
    ];
    const original = aMessage('1', 'дом 5', { attachments });

    await messenger.deliver(anEdit('1', 'дом 15', 2_000), original, original);

    expect(await messages()).toMatchObject([
      { content: 'дом 15', attachments: [{ label: 'Фото' }] },
    ]);
  });

  it('starts a pending answer over', async () => {
    const asked: [string, AbortSignal][] = [];
    const engine: Engine = {
      decide: ({ text }, signal) => new Promise(() => void asked.push([text, signal])),
    };
    const { messenger } = await aConnectedServer(undefined, { engine, assistantDelayMs: 0 });
    await messenger.deliver(aMessage('1', 'Почём розы?'));
    await eventually(() => expect(asked).toHaveLength(1));

    await messenger.deliver(anEdit('1', 'Почём пионы?', 2_000));

    await eventually(() =>
      expect(asked.map(([text, { aborted }]) => [text, aborted])).toEqual([
        ['Почём розы?', true],
        ['Почём пионы?', false],
      ]),
    );
  });
});

describe('polling', () => {
  it('confirms nothing while storage fails, and loses nothing', async () => {
    const { server, messenger, messages } = await aConnectedServer();
    await breakStorage(server);

    messenger.push(aMessage('1', 'Алло'));
    await eventually(() => expect(messenger.cursors.slice(0, 2)).toEqual([null, null]));
    await mendStorage(server);
    await messenger.deliver();

    expect(await messages()).toMatchObject([{ content: 'Алло' }]);
  });

  it.each([
    ['bot', '1'],
    ['another bot', null],
  ])('after a restart as %s resumes from %s', async (account, cursor) => {
    const { server, messenger } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'Алло'));
    messenger.account = account;
    messenger.cursors.length = 0;

    await server.restart();

    await eventually(() => expect(messenger.cursors[0]).toBe(cursor));
  });
});

describe('a webhook', () => {
  it('answers 200 only once the update is stored', async () => {
    const { server } = await aConnectedServer();
    const updates = [aMessage('1', 'я'.repeat(500_000))];

    expectFailure(await hook(server, updates, 'forged'), 401, 'unauthorized');
    await breakStorage(server);
    expectFailure(await hook(server, updates), 500, 'internal');
    expect(await server.chats()).toEqual([]);

    await mendStorage(server);
    expect((await hook(server, updates)).statusCode).toBe(200);
    expect(await server.chats()).toHaveLength(1);
  });

  it('refuses more than 4 MB, and a messenger that is not configured', async () => {
    const { server } = await aConnectedServer();

    const huge = await hook(server, [aMessage('1', 'z'.repeat(4 * 1024 * 1024))]);
    expectFailure(huge, 413, 'body_too_large', /4 МБ/);
    expectFailure(await server.post('/webhooks/whatsapp', []), 404, 'not_found');
  });

  it('returns the bare challenge to the right token only', async () => {
    const { server } = await aConnectedServer();
    const verify = (token: string) => server.get(`/webhooks/telegram?token=${token}&challenge=42`);

    expect(await verify('ours')).toMatchObject({ statusCode: 200, body: '42' });
    expectFailure(await verify('other'), 401, 'unauthorized');
  });
});
