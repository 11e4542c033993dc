import { sql } from 'kysely';
import type { WireRecord } from '../../../src/contract/guide';
import { EXAMPLE_SEEDS, RECORD_SEEDS } from '../../../src/contract/guide-seeds';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../support/server/test-server';

const RECORDS = '/api/knowledge';
const EXAMPLES = '/api/examples';
const record = { title: 'Оплата', content: ' Картой\n<b>или</b> СБП 🌷', tags: ['Свой тег'] };
const example = { category: 'unheard-of', query: 'Есть пионы?', response: 'Под заказ' };

type Entry = Pick<WireRecord, 'id' | 'version' | 'is_sample'>;

function entriesOf(server: TestServer, path: string) {
  const at = (id: string) => `${path}/${encodeURIComponent(id)}`;
  return {
    list: () => bodyOf<Entry[]>(server.get(path)),
    add: (body: object) => bodyOf<Entry>(server.post(path, body)),
    edit: (id: string, body: object) => server.patch(at(id), body),
    remove: (id: string) => server.app.inject({ method: 'DELETE', url: at(id) }),
  };
}

/** Connects, and skips the first frame. */
async function follow(server: TestServer) {
  const live = await server.connect('/api/live');
  const first = await live.next();
  return { ...live, since: 'seq' in first ? first.seq : NaN };
}

const replayOf = async (server: TestServer, since: number) =>
  (await server.connect(`/api/live?since=${since}`)).next();

describe.each([
  { kind: 'record', path: RECORDS, other: EXAMPLES, fields: record, text: 'content', ids: 'cba' },
  { kind: 'example', path: EXAMPLES, other: RECORDS, fields: example, text: 'query', ids: 'abc' },
])('$path', ({ kind, path, other, fields, text, ids }) => {
  async function withOneEntry() {
    const server = await aServer();
    const entries = entriesOf(server, path);
    return { server, ...entries, entry: await entries.add(fields) };
  }

  test('keeps an entry as it was sent, across a restart', async () => {
    const { server, entry, list } = await withOneEntry();
    await server.restart();

    expect(entry).toMatchObject({ ...fields, is_sample: false });
    expect(await list()).toEqual([entry]);
  });

  test('lists and pages in its order, which an edit keeps', async () => {
    const server = await aServer();
    const { add, edit, list } = entriesOf(server, path);
    for (const id of 'abc') await add({ ...fields, id });
    await entriesOf(server, other).add({ ...record, ...example });
    await bodyOf(edit('b', { [text]: 'Иначе' }));
    const all = await list();

    expect(all.map(({ id }) => id).join('')).toBe(ids);
    expect(await allPages(server, `${path}?limit=2`)).toEqual([all.slice(0, 2), all.slice(2)]);
    expectFailure(await server.get(`${path}?limit=0`), 400, 'invalid_request');
  });

  test('makes distinct ids from the time within one millisecond', async () => {
    const { server, add } = await withOneEntry();
    const added = await Promise.all(Array.from({ length: 20 }, () => add(fields)));

    expect(new Set(added.map(({ id }) => id)).size).toBe(20);
    for (const { id } of added) expect(id).toMatch(new RegExp(`^${server.now}-`));
  });

  test('shares its ids with the other kind, which cannot reach its entries', async () => {
    const { server, entry, list } = await withOneEntry();
    const twin = { ...record, ...example, id: entry.id };
    const others = entriesOf(server, other);

    expectFailure(await server.post(path, twin), 409, 'duplicate_id');
    expectFailure(await server.post(other, twin), 409, 'duplicate_id');
    expectFailure(await others.edit(entry.id, twin), 404, 'entry_not_found');
    expectFailure(await others.remove(entry.id), 404, 'entry_not_found');
    expect([await list(), await others.list()]).toEqual([[entry], []]);
  });

  test('edits only the fields it is given', async () => {
    const { entry, edit } = await withOneEntry();

    expect(await bodyOf(edit(entry.id, {}))).toEqual(entry);
    for (const [name, old] of Object.entries(fields)) {
      const change = { [name]: Array.isArray(old) ? [] : 'Иначе' };
      const before = await bodyOf<Entry>(edit(entry.id, fields));
      const version = before.version + 1;
      expect(await bodyOf(edit(entry.id, change))).toEqual({ ...entry, ...change, version });
    }
  });

  test('refuses a stale edit, but not its own repeat or one without a version', async () => {
    const { entry, edit, list } = await withOneEntry();
    const save = (value: string) => edit(entry.id, { [text]: value, version: entry.version });
    const saved = await bodyOf(save('Первая'));

    expectFailure(await save('Вторая'), 409, 'stale_version');
    expect(await bodyOf(save('Первая'))).toEqual(saved);
    expect(await list()).toEqual([saved]);
    expect(await bodyOf(edit(entry.id, { [text]: 'Третья' }))).toMatchObject({ [text]: 'Третья' });
  });

  test.each(['a/b?c#d %', 'я'.repeat(100)])('deletes the id %s once', async (id) => {
    const { entry, add, edit, remove, list } = await withOneEntry();
    const added = await add({ ...fields, id });

    expect(await bodyOf(remove(id))).toEqual(added);
    expectFailure(await remove(id), 404, 'entry_not_found');
    expectFailure(await edit(id, fields), 404, 'entry_not_found');
    expect(await list()).toEqual([entry]);
  });

  test('takes the largest entry with every character escaped', async () => {
    const server = await aServer();
    const long = (length: number) => 'я'.repeat(length);
    const tags = Array.from({ length: 20 }, (_, i) => long(99) + String.fromCharCode(0x430 + i));
    const largest =
      kind === 'record'
        ? { id: long(100), title: long(20_000), content: long(20_000), tags }
        : { id: long(100), category: long(100), query: long(20_000), response: long(20_000) };
    const json = JSON.stringify(largest).replace(
      /[а-я]/g,
      (letter) => `\\u0${letter.charCodeAt(0).toString(16)}`,
    );
    const headers = { 'content-type': 'application/json' };

    expect(await bodyOf(server.post(path, json, { headers }))).toMatchObject(largest);
  });

  test('tells live clients of each change, and of no repeat', async () => {
    const { server, add, edit, remove } = await withOneEntry();
    const live = await follow(server);
    const added = await add(fields);
    const edited = await bodyOf(edit(added.id, { [text]: 'Иначе' }));
    await edit(added.id, { [text]: 'Иначе' });
    await remove(added.id);

    expect([await live.next(), await live.next(), await live.next()]).toMatchObject([
      { changes: [{ kind, [kind]: added }] },
      { changes: [{ kind, [kind]: edited }] },
      { changes: [{ kind: 'entry.deleted', id: added.id }] },
    ]);
  });

  test('replays entries as they are now, one deleted and restored included', async () => {
    const { server, entry, add, edit, remove } = await withOneEntry();
    const { since } = await follow(server);
    await add({ ...fields, id: 'brief' });
    await remove('brief');
    await remove(entry.id);
    await add({ ...fields, id: entry.id });
    const restored = await bodyOf(edit(entry.id, { [text]: 'Иначе' }));

    expect(await replayOf(server, since)).toMatchObject({
      changes: [
        { kind: 'entry.deleted', id: 'brief' },
        { kind: 'entry.deleted', id: entry.id },
        { kind, [kind]: restored },
      ],
    });
  });
});

test.each([
  [RECORDS, { title: ' \n' }, /«title» не должно быть пустым/],
  [RECORDS, { content: 'я'.repeat(20_001) }, /«content».+20\s000/],
  [RECORDS, { tags: 'Уход' }, /«tags».+массивом/],
  [RECORDS, { tags: null }, /«tags».+массивом/],
  [RECORDS, { tags: [7] }, /«tags\/0».+строкой/],
  [RECORDS, { tags: [...'абвгдежзиклмнопрстуфх'] }, /«tags».+20/],
  [EXAMPLES, { category: '' }, /«category» не должно быть пустым/],
  [EXAMPLES, { query: null }, /«query».+строкой/],
  [EXAMPLES, { response: 'я'.repeat(20_001) }, /«response».+20\s000/],
])('%s refuses bad field %# on adding and editing', async (path, bad, message) => {
  const server = await aServer();
  const { add, edit, list } = entriesOf(server, path);
  const good = { ...record, ...example };
  const entry = await add(good);

  expectFailure(await server.post(path, { ...good, ...bad }), 400, 'invalid_request', message);
  expectFailure(await edit(entry.id, bad), 400, 'invalid_request', message);
  expect(await list()).toEqual([entry]);
});

test.each(['', '.', '..', 'я'.repeat(101), 7])('refuses the unusable id %j', async (id) => {
  const server = await aServer();
  expectFailure(await server.post(RECORDS, { ...record, id }), 400, 'invalid_request', /«id»/);
});

test('a record needs no tags, and holds each once', async () => {
  const { add } = entriesOf(await aServer(), RECORDS);

  expect(await add({ ...record, tags: undefined })).toMatchObject({ tags: [] });
  expect(await add({ ...record, tags: ['Уход', 'Уход'] })).toMatchObject({ tags: ['Уход'] });
});

test('the Guide holds 5,000 entries of both kinds together', async () => {
  const server = await aServer();
  await sql`
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4999)
    INSERT INTO guide_entries (id, kind, subject, body, tags, version)
    SELECT 'id' || i, 'record', 'Тема', 'Текст', '[]', 1 FROM n
  `.execute(server.db);
  const { add, edit, remove } = entriesOf(server, EXAMPLES);
  const last = await add(example);

  expectFailure(await server.post(RECORDS, record), 409, 'guide_full', /5\s000/);
  expectFailure(await server.post(EXAMPLES, { ...example, id: last.id }), 409, 'duplicate_id');
  expect((await edit(last.id, { query: 'Иначе' })).statusCode).toBe(200);
  await remove(last.id);
  expect((await server.post(RECORDS, record)).statusCode).toBe(200);
});

describe('sample entries', () => {
  async function aSampleShop() {
    const server = await aServer({ sampleData: true });
    return { server, records: entriesOf(server, RECORDS), examples: entriesOf(server, EXAMPLES) };
  }

  test('begin with the seeds', async () => {
    const { records, examples } = await aSampleShop();
    const labelled = (seed: object) => ({ ...seed, is_sample: true });

    expect((await records.list()).slice(0, 2)).toMatchObject(RECORD_SEEDS.map(labelled));
    expect((await examples.list()).slice(0, 2)).toMatchObject(EXAMPLE_SEEDS.map(labelled));
  });

  test('survive removal once saved, and the rest are announced as deleted', async () => {
    const { server, records, examples } = await aSampleShop();
    const [first, ...otherRecords] = await records.list();
    const [second, ...otherExamples] = await examples.list();
    const edited = await bodyOf(records.edit(first!.id, { content: 'Бесплатно' }));
    const approved = await bodyOf(examples.edit(second!.id, EXAMPLE_SEEDS[0]));
    const live = await follow(server);
    await server.removeSamples();

    expect([edited, approved]).toMatchObject([{ is_sample: false }, { is_sample: false }]);
    expect([await records.list(), await examples.list()]).toEqual([[edited], [approved]]);
    const gone = [...otherRecords, ...otherExamples].map(({ id }) => id).sort();
    for (const frame of [await live.next(), await replayOf(server, live.since)]) {
      const changes = frame.type === 'changes' ? frame.changes : [];
      const ids = changes.flatMap((change) => (change.kind === 'entry.deleted' ? change.id : []));
      expect(ids.sort()).toEqual(gone);
    }
  });

  test.each(['edit', 'remove'] as const)('end with the last one’s %s', async (action) => {
    const { server, records, examples } = await aSampleShop();
    for (const { id } of await server.chats()) await server.reply(id, 'Здравствуйте');
    for (const { id } of await examples.list()) await examples.remove(id);
    await server.db.deleteFrom('orders').execute();
    await server.db.deleteFrom('products').execute();
    const [last, ...rest] = await records.list();
    for (const { id } of rest) await records.remove(id);
    expect(await bodyOf(server.get('/api/shop'))).toMatchObject({
      hasSamples: true,
      assistantEnabled: true,
      channels: [],
    });

    const live = await follow(server);
    await records[action](last!.id, { content: 'Бесплатно' });

    expect(await live.next()).toMatchObject({
      changes: [
        {},
        { kind: 'shop', shop: { hasSamples: false, assistantEnabled: true, channels: [] } },
      ],
    });
  });
});
