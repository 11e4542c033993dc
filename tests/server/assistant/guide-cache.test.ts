import { createGuideCache } from '../../../src/server/assistant/guide-cache';
import { lastSeq, LOG_LENGTH } from '../../../src/server/platform/journal';
import { aServer, bodyOf } from '../../support/server/test-server';

async function aGuide({ sampleData = false } = {}) {
  const server = await aServer({ sampleData });
  const cache = createGuideCache(server.db);
  return {
    server,
    read: (withSamples = true) => cache.read({ withSamples }),
    add: (id: string, fields?: object) =>
      bodyOf(server.post('/api/knowledge', { id, title: 'Оплата', content: 'Картой', ...fields })),
    remove: (id: string) => server.app.inject({ method: 'DELETE', url: `/api/knowledge/${id}` }),
  };
}

test('gives records and examples as entries, oldest first', async () => {
  const { server, read, add } = await aGuide();
  expect(await read()).toEqual([]);
  await server.post('/api/examples', { id: 'b', category: 'faq', query: 'Где?', response: 'Тут' });
  await add('a', { tags: ['Тег'], valid_from: '2026-03-07', valid_to: '2026-03-08' });

  const dates = { from: '2026-03-07', to: '2026-03-08' };
  expect(await read()).toEqual([
    {
      id: 'b',
      kind: 'example',
      subject: 'Где?',
      body: 'Тут',
      tags: [],
      isSample: false,
      dates: null,
    },
    {
      id: 'a',
      kind: 'record',
      subject: 'Оплата',
      body: 'Картой',
      tags: ['Тег'],
      isSample: false,
      dates,
    },
  ]);
});

test('keeps the array until the Guide changes, and the entries that did not', async () => {
  const { server, read, add, remove } = await aGuide();
  for (const id of 'abc') await add(id);
  const [before, twin] = await Promise.all([read(), read()]);
  await server.aChat();
  expect(twin).toBe(before);
  expect(await read()).toBe(before);

  await server.patch('/api/knowledge/b', { content: 'Наличными' });
  await remove('a');
  await add('a', { content: 'Переводом' });
  const after = await read();
  expect(after.map(({ id, body }) => id + body)).toEqual(['bНаличными', 'cКартой', 'aПереводом']);
  expect(after[1]).toBe(before[2]);

  await remove('a');
  expect(await read()).toHaveLength(2);
});

test('leaves untouched samples out on request', async () => {
  const { server, read, add } = await aGuide({ sampleData: true });
  await add('own');
  const own = await read(false);
  expect(own.map(({ id }) => id)).toEqual(['own']);
  expect((await read()).length).toBeGreaterThan(1);

  await server.removeSamples();
  expect(await read(false)).toBe(own);
  expect(await read()).toEqual(own);
});

test('notices an edit that has already left the log of changes', async () => {
  const { server, read, add } = await aGuide();
  await read();
  await add('a');
  const seq = await lastSeq(server.db);
  await server.db
    .insertInto('changes')
    .values({ seq: seq + LOG_LENGTH, kind: 'shop', entity_id: '' })
    .execute();
  await server.aChat();
  expect(await read()).toHaveLength(1);
});
