import { sql } from 'kysely';
import { aServer, expectFailure } from '../../support/server/test-server';

const json = { headers: { 'content-type': 'application/json' } };

describe('bad input is refused, and nothing is stored', () => {
  test.each([
    [{ content: undefined }, /«content» должно быть строкой/],
    [{ content: 5 }, /«content» должно быть строкой/],
    [{ content: ' \n\t\u00a0' }, /«content» не должно быть пустым/],
    [{ content: 'я'.repeat(16_001) }, /«content» не должно быть длиннее 16 000 символов/],
    [{ content: '💐'.repeat(8_001) }, /16 000 символов/],
    [{ clientId: '' }, /«clientId» не должно быть пустым/],
    [{ clientId: '\ud83d' }, /«clientId» содержит недопустимый символ/],
    [{ clientId: 'x'.repeat(201) }, /«clientId» не должно быть длиннее 200 символов/],
  ])('a wrong field of a message, from either side (%#)', async (fields, sentence) => {
    const server = await aServer();
    const chat = await server.aChat();
    const body = { chatId: chat.id, content: 'Да', ...fields };

    expectFailure(await server.post('/api/messages', body), 400, 'invalid_request', sentence);
    expectFailure(await chat.post(body), 400, 'invalid_request', sentence);
    expect(await server.messages(chat.id)).toHaveLength(1);
  });

  test('a wrong field elsewhere', async () => {
    const server = await aServer();
    const { id } = await server.aChat();
    const refusals = [
      [server.patch(`/api/chats/${id}`, { aiEnabled: 'false' }), /«aiEnabled».+true или false/],
      [server.post('/api/messages', { chatId: 1, content: 'Да' }), /«chatId» должно быть строкой/],
      [server.post(`/api/chats/${id}/read`, {}), /«messageId» должно быть строкой/],
      [server.post('/api/site/visitors', { name: 'я'.repeat(101) }), /«name».+100 символов/],
      [server.get(`/api/chats?q=${'x'.repeat(201)}`), /«q».+200 символов/],
      [server.get('/api/chats?before=-1'), /«before» должно быть целым/],
      ...['0', '1001', '1.5', 'x', '', '1&limit=2'].map(
        (limit) => [server.get(`/api/chats?limit=${limit}`), /«limit».+от 1 до 1 000/] as const,
      ),
    ] as const;

    for (const [response, sentence] of refusals) {
      expectFailure(await response, 400, 'invalid_request', sentence);
    }
    expect(await server.chats()).toMatchObject([{ ai_enabled: true, unread_count: 1 }]);
    expect((await server.get('/api/chats?limit=1000')).statusCode).toBe(200);
  });

  test('a body that is not a JSON object of a fit size', async () => {
    const server = await aServer();
    const post = (body?: string, options = json) => server.post('/api/messages', body, options);

    for (const body of ['{"chatId":', '', '{"__proto__":{}}']) {
      expectFailure(await post(body), 400, 'invalid_json');
    }
    for (const body of ['[]', 'null', '"x"']) {
      expectFailure(await post(body), 400, 'invalid_request', /объектом JSON/);
    }
    expectFailure(await post(`"${'x'.repeat(262_144)}"`), 413, 'body_too_large', /256 кБ/);
    const plain = { headers: { 'content-type': 'text/plain' } };
    expectFailure(await post('{}', plain), 415, 'unsupported_media_type');
  });

  test('an unknown chat', async () => {
    const server = await aServer();
    const responses = await Promise.all([
      server.get('/api/chats/none'),
      server.get('/api/chats/none/messages'),
      server.patch('/api/chats/none', { aiEnabled: true }),
      server.post('/api/chats/none/read', { messageId: '1' }),
      server.post('/api/messages', { chatId: 'none', content: 'Да' }),
    ]);

    for (const response of responses) expectFailure(response, 404, 'chat_not_found');
    expect(await server.chats()).toEqual([]);
  });

  test('a wrong address', async () => {
    const server = await aServer();

    expectFailure(await server.get('/api/nothing'), 404, 'not_found');
    expectFailure(await server.post('/api/chats', {}), 404, 'not_found');
    expectFailure(await server.get('/api/chats/%E0%A4%A'), 400, 'invalid_request');
    expectFailure(await server.get('/api/live'), 426, 'upgrade_required');
  });

  test('headers too large for Node', async () => {
    const server = await aServer();
    const headers = { cookie: 'x'.repeat(20_000) };
    const response = await fetch(`${await server.address()}/api/chats`, { headers });

    expect(response.status).toBe(400);
    expect(await response.json()).toMatchObject({ error: 'invalid_request' });
  });
});

describe('a write that fails', () => {
  test('leaves no trace, reaches no client, and keeps the text out of the log', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor('Алёна');
    const live = await server.connect('/api/live');
    await live.next();
    await sql`CREATE TRIGGER fault BEFORE INSERT ON changes
      BEGIN SELECT RAISE(ABORT, 'staged fault'); END`.execute(server.db);

    expectFailure(await visitor.post({ content: 'Мой адрес' }), 500, 'internal');
    expect(await server.chats()).toEqual([]);
    expect(server.log.join()).toContain('staged fault');
    expect(server.log.join()).not.toMatch(new RegExp(`Мой адрес|${visitor.token}`));

    await sql`DROP TRIGGER fault`.execute(server.db);
    await visitor.write('Ещё раз');
    expect(await live.next()).toMatchObject({
      changes: [{ chat: { unread_count: 1 } }, { message: { content: 'Ещё раз' } }],
    });
  });

  test('on a full disk is reported, not acknowledged', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    await sql`PRAGMA max_page_count = 1`.execute(server.db);

    expectFailure(await chat.post({ content: 'я'.repeat(16_000) }), 507, 'storage_full');
    expect(await server.messages(chat.id)).toHaveLength(1);
  });
});
