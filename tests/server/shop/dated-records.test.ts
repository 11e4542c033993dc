import type { WireRecord } from '../../../src/contract/guide';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

const record = { id: 'a', title: 'Доставка', content: '700 ₽' };
const dates = { valid_from: '2026-03-07', valid_to: '2026-03-08' };
const undated = { valid_from: null, valid_to: null };

test('dates survive other edits and a restart, move one at a time, and are cleared by null', async () => {
  const server = await aServer();
  const edit = (body: object) => bodyOf<WireRecord>(server.patch('/api/knowledge/a', body));
  expect(await bodyOf(server.post('/api/knowledge', { ...record, ...dates }))).toMatchObject(dates);
  await server.restart();

  const { version, ...edited } = await edit({ content: '800 ₽' });
  expect(edited).toMatchObject(dates);
  expect(await edit({ valid_to: '2026-03-07' })).toMatchObject({
    ...dates,
    valid_to: '2026-03-07',
  });
  expectFailure(
    await server.patch('/api/knowledge/a', { ...undated, version }),
    409,
    'stale_version',
  );
  expect(await edit(undated)).toMatchObject(undated);
});

test.each([
  [{ valid_from: '2026-02-29' }, /«valid_from» должно быть существующей датой/],
  [{ valid_to: '08.03.2026' }, /«valid_to» должно быть существующей датой/],
  [{ valid_to: '2026-03-08T00:00:00Z' }, /существующей датой/],
  [{ valid_to: '' }, /существующей датой/],
  [{ valid_to: 20260308 }, /существующей датой/],
  [{ valid_to: null }, /обе даты/],
  [{ valid_from: null }, /обе даты/],
  [{ valid_from: '2026-03-09' }, /не может быть позже/],
])('refuses %j in a new record and in an edit, and stores nothing', async (wrong, message) => {
  const server = await aServer();
  const stored = await bodyOf(server.post('/api/knowledge', { ...record, ...dates }));

  const added = await server.post('/api/knowledge', { ...record, id: 'b', ...dates, ...wrong });
  expectFailure(added, 400, 'invalid_request', message);
  expectFailure(await server.patch('/api/knowledge/a', wrong), 400, 'invalid_request', message);
  expect(await bodyOf(server.get('/api/knowledge'))).toEqual([stored]);
});

describe('what a dated record replaces', () => {
  const usual = { id: 'usual', title: 'Доставка', content: '300 ₽' };
  const suggested = ['settings:delivery', 'usual'];

  test('is suggested where none is sent, and a choice outlives later edits', async () => {
    const server = await aServer();
    const edit = (body: object) => bodyOf<WireRecord>(server.patch('/api/knowledge/a', body));
    await server.post('/api/knowledge', usual);
    expect(await bodyOf(server.post('/api/assistant/replacements', record))).toEqual(suggested);

    const { version, replaces } = await bodyOf<WireRecord>(
      server.post('/api/knowledge', { ...record, ...dates }),
    );
    expect(replaces).toEqual(suggested);
    expect(await edit({ replaces: [], version })).toMatchObject({ replaces: [] });
    expect(await edit({ content: '800 ₽' })).toMatchObject({ replaces: [] });
    expect(await edit({ ...undated, replaces: ['usual'] })).toMatchObject({ replaces: [] });
    expect(await edit(dates)).toMatchObject({ replaces: suggested });

    const tooMany = Array.from({ length: 51 }, (_, n) => `${n}`);
    const refused = await server.patch('/api/knowledge/a', { replaces: tooMany });
    expectFailure(refused, 400, 'invalid_request', /50 записей/);
  });

  test('is filled in at the start for a record from before it could be chosen', async () => {
    const server = await aServer();
    await server.post('/api/knowledge', usual);
    await server.post('/api/knowledge', { ...record, ...dates, replaces: [] });
    await server.db.updateTable('guide_entries').set({ replaces: null }).execute();
    await server.restart();
    expect(await bodyOf(server.get('/api/knowledge'))).toMatchObject([
      { replaces: suggested },
      { replaces: [] },
    ]);
  });
});
