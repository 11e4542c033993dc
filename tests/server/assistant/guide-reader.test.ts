import { join } from 'node:path';
import { storedText } from '../../../src/server/assistant/builtin/builtin.text';
import { createGuideReader } from '../../../src/server/assistant/guide-reader';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { guideStamp } from '../../../src/server/shop/guide/store';
import { aServer, bodyOf } from '../../support/server/test-server';

async function aGuide({ sampleData = false, maxCharacters = 100_000 } = {}) {
  const server = await aServer({ sampleData });
  const readGuide = createGuideReader(join(server.settings.dataDir, DATABASE_FILE), maxCharacters);
  return {
    server,
    read: async (withSamples = true) =>
      readGuide(await guideStamp(server.db))[withSamples ? 'all' : 'own'],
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
      replaces: [],
      editedAt: expect.any(Number),
    },
    {
      id: 'a',
      kind: 'record',
      subject: 'Оплата',
      body: 'Картой',
      tags: ['Тег'],
      isSample: false,
      dates,
      replaces: [],
      editedAt: expect.any(Number),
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

test('holds the beginnings of the longest texts once the Guide is too large, and quotes them whole', async () => {
  const { read, add, remove } = await aGuide({ maxCharacters: 3_000 });
  const content = 'Роза — 100 ₽. '.repeat(200).trim();
  await add('short');
  await add('long', { content });
  expect((await read()).map(({ body }) => body)).toEqual(['Картой', content]);

  await add('another', { content });
  const [short, long] = await read();
  expect(short!.body).toBe('Картой');
  expect(long!.body.length).toBeGreaterThan(1_000);
  expect(long!.body.length).toBeLessThan(1_500);
  expect(storedText([long!])).toBe(content);

  await remove('another');
  expect((await read())[1]!.body).toBe(content);
});
