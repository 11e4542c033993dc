import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { WireChat } from '../../../src/contract/chat';
import type { WireMessage } from '../../../src/contract/message';
import { migrate } from '../../../src/server/platform/database/migrate';
import { prepareConnection } from '../../../src/server/shop/database';
import { MIGRATIONS } from '../../../src/server/shop/schema/migrations';
import { teamwork } from '../../../src/server/shop/schema/migrations/018-teamwork';
import { lastAuthor } from '../../../src/server/shop/schema/migrations/022-last-author';
import { aSignedIn } from '../../support/server/accounts';
import {
  ABOUT_DELIVERY,
  anAnswer,
  anAssistantShop,
  aStagedEngine,
  until,
} from '../../support/server/assistant-shop';
import { aTempFolder } from '../../support/server/cleanup';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../support/server/test-server';

const HOUR = 3_600_000;

const aShop = () => aServer({ newChatAi: false });
const change = (server: TestServer, id: string, body: object) =>
  bodyOf<WireChat>(server.patch(`/api/chats/${id}`, body));
const snooze = (server: TestServer, id: string, ms: number) =>
  change(server, id, { status: 'snoozed', snoozedUntil: new Date(server.now + ms).toISOString() });
const listed = async (server: TestServer, query: string, options?: object) =>
  (await allPages<WireChat>(server, `/api/chats?limit=1&${encodeURI(query)}`, options))
    .flat()
    .map(({ id }) => id);

describe('a chat’s status', () => {
  it('stays open after a reply until it is closed, and a new message reopens it', async () => {
    const server = await aShop();
    const { id, write } = await server.aChat();
    await server.reply(id, 'Секунду, уточню');
    expect(await server.chat(id)).toMatchObject({
      status: 'open',
      waiting_since: null,
      assignee: null,
    });
    expect(await listed(server, 'status=open&assignee=me')).toEqual([id]);

    await change(server, id, { status: 'done' });
    expect(await listed(server, 'status=open')).toEqual([]);
    await write('Ещё вопрос');
    expect(await listed(server, 'status=open')).toEqual([id]);
  });

  it('is done when the assistant has settled it alone, and open when it calls a person', async () => {
    const { asks } = await anAssistantShop();
    const customer = await asks(ABOUT_DELIVERY);
    expect((await customer.state()).status).toBe('done');
    await customer.say('Позовите оператора');
    expect((await customer.state()).status).toBe('open');
  });

  it.each([{ status: 'done' }, { snoozedUntil: '2026-03-08T09:00:00+03:00' }])(
    'refuses %j over a message that was not seen',
    async (body) => {
      const server = await aShop();
      const { id, first, write } = await server.aChat();
      await write('И ещё открытку');
      const refused = await server.patch(`/api/chats/${id}`, { ...body, seenUpTo: first.id });
      expectFailure(refused, 409, 'chat_has_news');
      expect(await server.chat(id)).toMatchObject({ status: 'open', unread_count: 2 });
    },
  );

  it('closes several, but neither one with news nor spam', async () => {
    const server = await aShop();
    const chats = [await server.aChat(), await server.aChat(), await server.aChat()];
    await chats[1]!.write('Подождите!');
    await change(server, chats[2]!.id, { status: 'spam' });
    const wanted = [...chats.map(({ id, first }) => ({ id, seenUpTo: first.id })), { id: 'gone' }];

    expect(await bodyOf(server.post('/api/chats/close', { chats: wanted }))).toMatchObject([
      { status: 'done', waiting_since: null, unread_count: 0 },
      { status: 'open', unread_count: 2 },
      { status: 'spam' },
    ]);
    const tooMany = { chats: Array(501).fill({ id: 'gone' }) };
    expectFailure(await server.post('/api/chats/close', tooMany), 400, 'invalid_request');
  });

  it.each([
    { status: 'snoozed' },
    { status: 'later' },
    { status: 'done', snoozedUntil: '2026-03-08T09:00:00Z' },
    { snoozedUntil: 'завтра' },
    { snoozedUntil: '2026-03-07T08:00:00Z' },
    { snoozedUntil: '2036-03-07T08:00:00Z' },
  ])('refuses %j, and saves nothing else of that request', async (body) => {
    const server = await aShop();
    const { id } = await server.aChat();
    const before = await server.chat(id);
    expectFailure(
      await server.patch(`/api/chats/${id}`, { ...body, name: 'Вера' }),
      400,
      'invalid_request',
    );
    expect(await server.chat(id)).toEqual(before);
  });

  it('is done for the quiet chats of an earlier release, and open for those that wait', () => {
    const sqlite = new Sqlite(join(aTempFolder(), 'earlier.db'));
    prepareConnection(sqlite);
    migrate(sqlite, MIGRATIONS.slice(0, MIGRATIONS.indexOf(teamwork)));
    sqlite.exec(`INSERT INTO chats
      (id, channel, customer_id, name, name_folded, tags, ai_enabled, updated_at, version, waiting_since)
      VALUES ('quiet', 'site', '1', '', '', '["Опт"]', 1, 0, 0, NULL), ('waits', 'site', '2', '', '', '[]', 1, 0, 0, 5)`);
    migrate(sqlite, MIGRATIONS);

    expect(
      sqlite.prepare('SELECT id, status, waiting_since FROM chats ORDER BY id').raw().all(),
    ).toEqual([
      ['quiet', 'done', null],
      ['waits', 'open', 5],
    ]);
    expect(sqlite.prepare('SELECT chat_id, tag FROM chat_tags').raw().all()).toEqual([
      ['quiet', 'Опт'],
    ]);
    sqlite.close();
  });
});

it('tells who wrote a chat’s last message, which a note is not', async () => {
  const server = await aShop();
  const { id, write } = await server.aChat();
  await server.reply(id, 'Секунду, уточню');
  expect(await server.chat(id)).toMatchObject({ last_author: 'operator' });
  await write('Жду');
  await bodyOf(server.post(`/api/chats/${id}/notes`, { content: 'Скидку не давать' }));
  expect(await server.chat(id)).toMatchObject({ last_author: 'customer' });
});

it('tells who wrote the last message of an earlier release’s chats', () => {
  const sqlite = new Sqlite(join(aTempFolder(), 'earlier.db'));
  prepareConnection(sqlite);
  migrate(sqlite, MIGRATIONS.slice(0, MIGRATIONS.indexOf(lastAuthor)));
  sqlite.exec(`
    INSERT INTO chats
      (id, channel, customer_id, name, name_folded, tags, ai_enabled, updated_at, version, last_message_id)
      VALUES ('a', 'site', '1', '', '', '[]', 1, 0, 0, 2), ('b', 'site', '2', '', '', '[]', 1, 0, 0, 3),
        ('c', 'site', '3', '', '', '[]', 1, 0, 0, 0);
    INSERT INTO messages (id, chat_id, author, author_name, content, sources, created_at, version)
      VALUES (1, 'a', 'customer', NULL, '', '[]', 0, 0), (2, 'a', 'operator', 'Вера', '', '[]', 0, 0),
        (3, 'b', 'customer', NULL, '', '[]', 0, 0)`);
  migrate(sqlite, MIGRATIONS);

  expect(
    sqlite.prepare('SELECT last_author, last_author_name FROM chats ORDER BY id').raw().all(),
  ).toEqual([
    ['operator', 'Вера'],
    ['customer', null],
    [null, null],
  ]);
  sqlite.close();
});

describe('a snooze', () => {
  it('holds the wait, and gives it back on time', async () => {
    const server = await aShop();
    const ended = jest.fn();
    server.app.running.journal.subscribe({ 'chat.snoozeEnded': ended });
    const { id } = await server.aChat();
    const { waiting_since } = await server.chat(id);

    expect(await snooze(server, id, 20)).toMatchObject({ status: 'snoozed', waiting_since: null });
    expect(await listed(server, 'waiting=true')).toEqual([]);
    server.now += 20;
    await until(async () => (await server.chat(id)).status === 'open');

    expect(await server.chat(id)).toMatchObject({ waiting_since, snoozed_until: null });
    expect(ended).toHaveBeenCalledTimes(1);
  });

  it('outlasts a restart, and ends at one if its time has come', async () => {
    const server = await aShop();
    const [soon, late] = [await server.aChat(), await server.aChat()];
    await snooze(server, soon.id, HOUR);
    await snooze(server, late.id, 3 * HOUR);
    server.now += 2 * HOUR;
    await server.restart();
    expect(await listed(server, 'status=snoozed')).toEqual([late.id]);
    expect(await listed(server, 'status=open')).toEqual([soon.id]);
  });

  it('ends when the customer writes', async () => {
    const server = await aShop();
    const { id, write } = await server.aChat();
    await snooze(server, id, HOUR);
    await write('Вы тут?');
    expect(await server.chat(id)).toMatchObject({ status: 'open', snoozed_until: null });
  });
});

describe('a chat’s assignee', () => {
  async function aTeam() {
    const server = await aShop();
    const { id } = await server.aChat();
    const [anna, boris] = [await aSignedIn(server), await aSignedIn(server, 'Борис', 'operator')];
    const call = (who: object, method: 'PATCH' | 'DELETE' | 'GET', url: string, payload?: object) =>
      server.app.inject({ method, url, payload, ...who });
    return {
      ...{ server, id, anna, boris, call },
      assign: (who: object, body: object) => call(who, 'PATCH', `/api/chats/${id}`, body),
      assignee: async () =>
        (await bodyOf<WireChat>(call(anna, 'GET', `/api/chats/${id}`))).assignee,
    };
  }

  it('is the first to reply', async () => {
    const { server, id, anna, boris, assignee } = await aTeam();
    for (const who of [boris, anna]) {
      await bodyOf(server.post('/api/messages', { chatId: id, content: 'Слушаю' }, who));
    }
    expect(await assignee()).toEqual({ id: '2', name: 'Борис' });
    expect(await listed(server, 'assignee=me', boris)).toEqual([id]);
    expect(await listed(server, 'assignee=2&status=open', anna)).toEqual([id]);
    expect(await listed(server, 'assignee=me', anna)).toEqual([]);
    expect(await listed(server, 'assignee=none', anna)).toEqual([]);
  });

  it('is one of two who take it at once, and the other is told who', async () => {
    const { anna, boris, assign, assignee } = await aTeam();
    const [first, second] = await Promise.all([
      assign(anna, { assigneeId: '1', assigneeWas: null }),
      assign(boris, { assigneeId: '2', assigneeWas: null }),
    ]);
    expect(first.statusCode).toBe(200);
    expectFailure(second, 409, 'chat_taken', /Анна/);
    expect(await assignee()).toEqual({ id: '1', name: 'Анна' });
  });

  it('changes with a line that only `notes=true` shows', async () => {
    const { id, anna, call, assign } = await aTeam();
    for (const assigneeId of ['1', 1, 2, null]) await bodyOf(assign(anna, { assigneeId }));
    expectFailure(await assign(anna, { assigneeId: '9' }), 404, 'operator_not_found');

    const read = (query: string) =>
      bodyOf<WireMessage[]>(call(anna, 'GET', `/api/chats/${id}/messages${query}`));
    expect(await read('')).toHaveLength(1);
    expect((await read('?notes=true')).slice(1)).toMatchObject(
      ['Анна берёт чат', 'Анна передаёт чат: Борис', 'Анна оставляет чат без ответственного'].map(
        (content) => ({ content, internal: 'handover' }),
      ),
    );
  });

  it('follows a renaming, and is nobody once the account is removed', async () => {
    const { server, anna, call, assign, assignee } = await aTeam();
    await assign(anna, { assigneeId: '2' });
    for (let more = 0; more < 30; more++) {
      await (await server.aVisitor()).write('Здравствуйте');
    }
    await server.db.updateTable('chats').set({ assignee_id: 2, assignee_name: 'Борис' }).execute();

    await bodyOf(call(anna, 'PATCH', '/api/operators/2', { name: 'Боря' }));
    expect(await assignee()).toEqual({ id: '2', name: 'Боря' });
    await bodyOf(call(anna, 'DELETE', '/api/operators/2'));
    expect(await listed(server, 'assignee=none&status=open', anna)).toHaveLength(31);
  });
});

describe('spam', () => {
  it('is silent and unanswered, and waits again once it is taken back', async () => {
    const { engine, asked, next } = aStagedEngine();
    const { server, aCustomer } = await anAssistantShop({ engine });
    const customer = await aCustomer('Купите рекламу');
    const { signal, settle } = await next();
    await change(server, customer.id, { status: 'spam' });
    settle(anAnswer());
    await customer.say(ABOUT_DELIVERY);

    expect([signal.aborted, asked, await customer.heard()]).toEqual([true, [], []]);
    expect(await customer.state()).toMatchObject({
      status: 'spam',
      waiting_since: null,
      unread_count: 0,
    });
    for (const query of ['', 'waiting=true', 'q=рекламу', 'q=доставка', 'channel=site']) {
      expect(await listed(server, query)).toEqual([]);
    }
    expect(await listed(server, 'status=spam&q=рекламу')).toEqual([customer.id]);

    expect(await change(server, customer.id, { status: 'open' })).toMatchObject({
      waiting_since: new Date(server.now).toISOString(),
      unread_count: 2,
    });
  });

  it('is out of Analytics, past days too, and of the unanswered questions, until then', async () => {
    const { server, asks } = await anAssistantShop();
    const read = () =>
      Promise.all(
        ['analytics', 'assistant/unanswered'].map((path) => bodyOf(server.get(`/api/${path}`))),
      );
    const without = await read();
    server.now -= 24 * HOUR;
    const { id, say } = await asks('Есть ли у вас парковка для дирижабля?');
    await server.reply(id, 'Нет');
    server.now += 24 * HOUR;
    await say('А будет?');
    const all = await read();
    expect(all).not.toEqual(without);

    await change(server, id, { status: 'spam' });
    expect(await read()).toEqual(without);
    await change(server, id, { status: 'open' });
    expect(await read()).toEqual(all);
  });
});

it('filters every list by channel and tag, in pages that follow new messages', async () => {
  const server = await aShop();
  const [a, b, c] = [await server.aChat(), await server.aChat(), await server.aChat()];
  await change(server, a.id, { tags: ['Опт', 'Ёлки'] });
  await change(server, b.id, { tags: ['Опт'], status: 'done' });
  await change(server, c.id, { tags: ['Старый'] });
  await change(server, c.id, { tags: [] });
  await a.write('Ещё');

  expect(await bodyOf(server.get('/api/tags'))).toEqual(['Ёлки', 'Опт']);
  expect(await listed(server, 'tag=Опт')).toEqual([a.id, b.id]);
  expect(await listed(server, 'tag=Опт&status=done&channel=site')).toEqual([b.id]);
  expect(await listed(server, 'tag=Опт&status=open')).toEqual([a.id]);
  expect(await listed(server, 'tag=Опт&waiting=true')).toEqual([a.id]);
  expect(await listed(server, 'tag=Опт&q=здравствуйте')).toEqual([a.id, b.id]);
  expect(await listed(server, 'channel=site')).toEqual([a.id, c.id, b.id]);
  expect(await listed(server, 'channel=telegram')).toEqual([]);
  expectFailure(await server.get('/api/chats?assignee=Анна'), 400, 'invalid_request');
});
