import type { WireMessage } from '../../../src/contract/message';
import { aSignedIn } from '../../support/server/accounts';
import { anAssistantShop, aStagedEngine } from '../../support/server/assistant-shop';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../support/server/test-server';

const SECRET = 'Скидку больше не давать';

const note = (server: TestServer, id: string, fields?: object, options?: object) =>
  server.post(`/api/chats/${id}/notes`, { content: SECRET, ...fields }, options);

it('is signed, and stored once for a clientId', async () => {
  const server = await aServer();
  const { id } = await server.aChat();
  const anna = await aSignedIn(server);
  const stored = await bodyOf(note(server, id, { clientId: 'n1' }, anna));

  expect(stored).toMatchObject({
    internal: 'note',
    role: 'BOT',
    author: 'operator',
    authorName: 'Анна',
  });
  expect(stored).not.toHaveProperty('status');
  expect(await bodyOf(note(server, id, { clientId: 'n1' }, anna))).toEqual(stored);
  expect(await bodyOf(server.get(`/api/chats/${id}/messages?notes=true`, anna))).toHaveLength(2);
  expectFailure(await note(server, id, { operatorId: '2' }, anna), 401, 'unauthorized');
  expectFailure(await note(server, id, { content: ' ' }, anna), 400, 'invalid_request');
  expectFailure(await note(server, 'gone', {}, anna), 404, 'chat_not_found');
});

it('stands among the messages, page by page', async () => {
  const server = await aServer();
  const { id, write } = await server.aChat({ content: '1' });
  for (const content of ['2', '3', '4']) await note(server, id, { content });
  await write('5');
  await note(server, id, { content: '6' });
  await server.reply(id, '7');

  const pages = await allPages<WireMessage>(server, `/api/chats/${id}/messages?notes=true&limit=2`);
  expect(pages.map((page) => page.map(({ content }) => content).join(''))).toEqual([
    '67',
    '45',
    '23',
    '1',
  ]);
});

it('changes nothing that a visitor, a list, a released client or Analytics reads', async () => {
  const server = await aServer({ newChatAi: false });
  const visitor = await server.aChat();
  const paths = ['chats', 'chats?q=скидку', `chats/${visitor.id}/messages`, 'analytics'];
  const read = () =>
    Promise.all([
      visitor.messages(),
      ...paths.map((path) => bodyOf(server.get(encodeURI(`/api/${path}`)))),
    ]);
  const before = await read();
  const page = await visitor.connect();
  const [released, present] = [
    await server.connect('/api/live'),
    await server.connect('/api/live?kinds=note'),
  ];
  const { seq } = (await released.next()) as { seq: number };
  await present.next();

  await bodyOf(note(server, visitor.id));

  const changes = [{ kind: 'note', message: { content: SECRET } }];
  expect(await read()).toEqual(before);
  expect(await released.next()).toMatchObject({ changes: [] });
  expect(await bodyOf(server.get(`/api/changes?since=${seq}`))).toMatchObject({ changes: [] });
  expect(await present.next()).toMatchObject({ changes });
  expect(await bodyOf(server.get(`/api/changes?since=${seq}&kinds=note`))).toMatchObject({
    changes,
  });
  await server.reply(visitor.id, 'Добрый день');
  expect(await page.next()).toMatchObject({ message: { content: 'Добрый день' } });
});

it('is never queued for a messenger, and neither is a hand-over', async () => {
  const server = await aServer();
  const { id } = await server.aChat();
  await server.db.updateTable('chats').set({ channel: 'telegram' }).execute();
  const anna = await aSignedIn(server);
  const stored = jest.fn();
  server.app.running.journal.subscribe({ 'message.stored': stored });

  const { id: noteId } = await bodyOf<WireMessage>(note(server, id, {}, anna));
  await bodyOf(
    server.app.inject({
      method: 'PATCH',
      url: `/api/chats/${id}`,
      payload: { assigneeId: 1 },
      ...anna,
    }),
  );

  expect((await server.post(`/api/messages/${noteId}/retry`, undefined, anna)).statusCode).toBe(
    404,
  );
  expect(stored).not.toHaveBeenCalled();
  expect(await server.db.selectFrom('outbound_parts').selectAll().execute()).toEqual([]);
});

it('is not put to an engine, and does not pause the assistant', async () => {
  const { engine, next } = aStagedEngine();
  const { server, aCustomer } = await anAssistantShop({ engine });
  const { id, write } = await aCustomer('Первый вопрос');
  await next();
  await bodyOf(note(server, id));
  await write('Второй вопрос');

  const asked = JSON.stringify((await next()).question);
  expect(asked).toContain('Второй вопрос');
  expect(asked).not.toContain(SECRET);
});

it('is erased with its chat', async () => {
  const server = await aServer();
  const { id } = await server.aChat();
  await bodyOf(note(server, id));
  await server.erase(id);
  expect(await server.db.selectFrom('notes').selectAll().execute()).toEqual([]);
  expect((await server.get('/api/changes?since=1&kinds=note')).body).not.toContain(SECRET);
});
