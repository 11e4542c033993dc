import { gunzipSync } from 'node:zlib';
import type { WireChat } from '../../../src/contract/chat';
import { allPages, aServer, nextPageOf } from '../../support/server/test-server';

const names = (chats: WireChat[]) => chats.map(({ name }) => name);

describe('the list', () => {
  test('gives a chat in the wire format, and its details with two more fields', async () => {
    const server = await aServer();
    const { id } = await server.aChat({ name: ' Алёна ', content: 'Есть пионы?' });

    const chat = {
      id,
      name: 'Алёна',
      ai_enabled: true,
      last_message: 'Есть пионы?',
      last_author: 'customer',
      updated_at: '2026-03-07T09:00:00.000Z',
      unread_count: 1,
      waiting_since: null,
      assistant_pause: null,
      handoff_reason: null,
      status: 'open',
      snoozed_until: null,
      assignee: null,
      suggested_sources: [],
      channel: 'site',
      tags: [],
      is_sample: false,
      note: '',
      position: expect.any(Number),
      version: expect.any(Number),
    };
    expect(await server.chats()).toEqual([chat]);
    expect(await server.chat(id)).toEqual({ ...chat, contactName: 'Алёна', aiEnabled: true });
  });

  test('is compressed when it is long, for a caller that takes gzip', async () => {
    const server = await aServer();
    for (const name of ['А', 'Б', 'В', 'Г', 'Д']) await server.aChat({ name });
    const get = (url: string, accepted: string) =>
      server.get(url, { headers: { 'accept-encoding': accepted } });

    const { headers, rawPayload } = await get('/api/chats', 'br, gzip;q=0.5');
    expect(headers['content-encoding']).toBe('gzip');
    expect(JSON.parse(String(gunzipSync(rawPayload)))).toEqual(await server.chats());
    for (const refusal of ['identity', 'gzip;q=0, br']) {
      expect((await get('/api/chats', refusal)).json()).toHaveLength(5);
    }
    expect((await get('/api/chats?limit=1', 'gzip')).json()).toHaveLength(1);
  });

  test('puts the latest arrival first, whatever the clock says', async () => {
    const server = await aServer();
    const first = await server.aChat({ name: 'А' });
    await server.aChat({ name: 'Б' });
    server.now -= 60_000;
    await server.reply(first.id, 'Здравствуйте');

    expect(names(await server.chats())).toEqual(['А', 'Б']);
  });

  test('comes in pages that a new chat does not shift', async () => {
    const server = await aServer();
    for (const name of 'АБВГ') await server.aChat({ name });

    const first = await server.get('/api/chats?limit=2');
    await server.aChat({ name: 'Д' });
    const rest = await allPages<WireChat>(server, nextPageOf(first)!);

    expect([first.json(), ...rest].map((page) => names(page).join(''))).toEqual(['ГВ', 'БА']);
  });
});

describe('search', () => {
  test('matches a part of the name or of the last message, whatever the case or «ё»', async () => {
    const server = await aServer();
    const alyona = await server.aChat({ name: 'Алёна', content: 'Есть розы?' });
    await alyona.write('Жду ответа');
    await server.aChat({ name: 'Игорь', content: `${'о'.repeat(5_000)} Желтые ТЮЛЬПАНЫ` });
    const find = async (q: string) => names(await server.chats(q));

    expect(await find('АЛЕН')).toEqual(['Алёна']);
    expect(await find('жёлтые тюль')).toEqual(['Игорь']);
    expect(await find('ж')).toEqual(['Игорь', 'Алёна']);
    expect(await find('')).toEqual(['Игорь', 'Алёна']);
    expect(await find('орхидеи')).toEqual([]);
  });

  test.each(['%', '_', '\\', '*', "'", '&', '>'])('takes %s as plain text', async (sign) => {
    const server = await aServer();
    await server.aChat({ name: 'А', content: `скидка 5${sign}` });
    await server.aChat({ name: 'Б', content: 'скидка 50' });

    expect(names(await server.chats(`5${sign}`))).toEqual(['А']);
  });

  test('runs across all pages', async () => {
    const server = await aServer();
    for (const name of 'АБВГДЕ') {
      await server.aChat({ name, content: 'АБГ'.includes(name) ? 'розы & <пионы>' : 'розы' });
    }
    const url = `/api/chats?limit=2&q=${encodeURIComponent('ы & <п')}`;

    expect((await allPages<WireChat>(server, url)).map(names)).toEqual([['Г', 'Б'], ['А']]);
  });
});

describe('the AI switch', () => {
  test('moves on PATCH, with a newer version and the same place in the list', async () => {
    const server = await aServer();
    const { id } = await server.aChat();
    const before = await server.chat(id);
    server.now += 1_000;

    const after = (await server.patch(`/api/chats/${id}`, { aiEnabled: false })).json();
    expect(after.version).toBeGreaterThan(before.version);
    expect(after).toEqual({
      ...before,
      waiting_since: before.updated_at,
      aiEnabled: false,
      ai_enabled: false,
      version: after.version,
    });
    await server.restart();
    expect(await server.chat(id)).toEqual(after);
  });

  test('stays put on an empty PATCH and on a sent message', async () => {
    const server = await aServer({ newChatAi: false });
    const { id } = await server.aChat();

    expect((await server.patch(`/api/chats/${id}`, {})).json()).toMatchObject({ aiEnabled: false });
    await server.reply(id, 'Здравствуйте', { aiEnabled: true });
    expect(await server.chat(id)).toMatchObject({ aiEnabled: false });
  });
});
