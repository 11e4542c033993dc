import { sql } from 'kysely';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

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
