import { renameSync, rmSync } from 'node:fs';
import { sql } from 'kysely';
import {
  aConnectedServer,
  aMessage,
  eventually,
  MemoryMessenger,
} from '../../support/server/memory-messenger';
import { aServer, bodyOf, expectFailure, openTestDatabase } from '../../support/server/test-server';

test('tells anyone its status and version, and nothing else', async () => {
  const server = await aServer();

  expect(await bodyOf(server.get('/api/health', { remoteAddress: '203.0.113.7' }))).toEqual({
    status: 'ok',
    version: '1.2.3',
  });
});

test('fails when the database cannot be read, without saying why', async () => {
  const server = await aServer();
  await sql`ALTER TABLE chats RENAME TO lost`.execute(server.db);

  expectFailure(await server.get('/api/health'), 500, 'internal', /^[^a-z]+$/);
});

test('says that the disk is full from the first refused write until there is room', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  await sql`PRAGMA max_page_count = 1`.execute(server.db);

  expectFailure(await chat.post({ content: 'я'.repeat(16_000) }), 507, 'storage_full');
  expectFailure(await server.get('/api/health'), 507, 'storage_full');

  await sql`PRAGMA max_page_count = 100000`.execute(server.db);
  server.now += 2_000;
  expect(await bodyOf(server.get('/api/health'))).toMatchObject({ status: 'ok' });
});

test('acknowledges nothing once the data folder has been deleted and made anew', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  const { dataDir } = server.settings;
  rmSync(dataDir, { recursive: true });
  await (await openTestDatabase(dataDir)).destroy();

  expectFailure(await chat.post({ content: 'Есть розы?' }), 503, 'storage_gone');
  expectFailure(await server.get('/api/health'), 503, 'storage_gone');
  expect(await server.messages(chat.id)).toHaveLength(1);
});

test('leaves messages with the messenger while the folder is away', async () => {
  const messenger = new MemoryMessenger();
  const { server, messages } = await aConnectedServer(messenger);
  const { dataDir } = server.settings;
  await messenger.deliver(aMessage('1', 'Здравствуйте'));

  renameSync(dataDir, `${dataDir}-moved`);
  messenger.push(aMessage('2', 'Есть розы?'));
  await eventually(() => expect(server.log.join()).toContain('storage_gone'));
  renameSync(`${dataDir}-moved`, dataDir);

  await eventually(async () => expect(await messages()).toHaveLength(2));
});
