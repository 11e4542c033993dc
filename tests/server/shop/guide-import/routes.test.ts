import { CFB, read, utils, write } from '@e965/xlsx';
import type { WireExample, WireRecord } from '../../../../src/contract/guide';
import type { WireGuidePreview, WireGuideRow } from '../../../../src/contract/guide-import';
import { postFile } from '../../../support/server/photos';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../../support/server/test-server';
import { aWordFile, paragraph, picture } from '../../../support/server/word';

const PATH = '/api/guide/imports';
const NONE = { added: 0, changed: 0, unchanged: 0, skipped: 0 };

const preview = (server: TestServer, file: Buffer | string) =>
  bodyOf<WireGuidePreview>(postFile(server, PATH, file));
const apply = (server: TestServer, { id }: WireGuidePreview, choices = {}) =>
  server.post(`${PATH}/${id}/apply`, choices);
const load = async (server: TestServer, file: Buffer | string) =>
  bodyOf(apply(server, await preview(server, file)));
const rows = async (server: TestServer, { id }: WireGuidePreview, list: string) =>
  (await allPages<WireGuideRow>(server, `${PATH}/${id}/rows?list=${list}`)).flat();
const records = (server: TestServer) => bodyOf<WireRecord[]>(server.get('/api/knowledge'));
const examples = (server: TestServer) => bodyOf<WireExample[]>(server.get('/api/examples'));
const questions = (count: number, answer = 'Да.') =>
  Array.from({ length: count }, (_, index) => `Есть сорт ${index}?\t${answer}`).join('\n');

function aWorkbook(sheets: Record<string, unknown[][]>): Buffer {
  const book = utils.book_new();
  for (const [name, cells] of Object.entries(sheets)) {
    utils.book_append_sheet(book, utils.aoa_to_sheet(cells, { UTC: true }), name);
  }
  return write(book, { type: 'buffer' });
}

test('a preview changes nothing, and applying it tells other operators in one frame', async () => {
  const server = await aServer();
  const colleague = await server.connect('/api/live');
  await colleague.next();
  const shown = await preview(server, '# Оплата\nМожно картой?\nДа.\n# Уход\nМеняйте воду.');
  expect([shown.needs, await records(server)]).toEqual([null, []]);

  const results = await Promise.all([apply(server, shown), apply(server, shown)]);
  expect(results.map((result) => result.json())).toEqual(Array(2).fill({ ...NONE, added: 2 }));
  expect(await colleague.next()).toMatchObject({
    changes: [
      { record: { title: 'Уход', content: 'Меняйте воду.' } },
      { example: { query: 'Можно картой?', response: 'Да.', category: 'payment' } },
      { kind: 'shop' },
    ],
  });
  expect(await examples(server)).toHaveLength(1);
});

test('importing again changes an entry, and keeps what the file does not speak of', async () => {
  const server = await aServer();
  const dates = { valid_from: '2027-03-07', valid_to: '2027-03-08' };
  const record = { title: 'Есть ёлки?', content: 'Нет.', tags: ['Зима'], ...dates };
  await server.post('/api/knowledge', record);
  const file = 'есть елки ?\tДа.\nА сосны?\tДа.\nА сосны?\tДа.';

  const shown = await preview(server, file);
  expect(await rows(server, shown, 'changed')).toMatchObject([
    { row: 1, before: { text: 'Нет.' }, entry: { text: 'Да.' } },
  ]);
  expect(await bodyOf(apply(server, shown))).toEqual({ ...NONE, added: 1, changed: 1, skipped: 1 });
  expect(await records(server)).toMatchObject([{ content: 'Да.', tags: ['Зима'], ...dates }]);
  expect(await load(server, file)).toEqual({ ...NONE, unchanged: 2, skipped: 1 });
});

test('an export imports back unchanged, and fills another shop alike', async () => {
  const [server, other] = [await aServer({ sampleData: true }), await aServer()];
  const holiday = { valid_from: '2027-03-07', valid_to: '2027-03-08' };
  const own = [
    { title: 'Доставка', content: '350 ₽', tags: ['Доставка', 'Опт'] },
    { title: 'Доставка', content: '700 ₽', tags: [], ...holiday },
    { title: '=1+1', content: '«Две» строки,\n\n"в кавычках" & <b>', tags: [] },
    { title: 'Почём?', content: '007', tags: [] },
  ];
  const asked = [
    { category: 'delivery', query: 'Доставка', response: 'Есть' },
    { category: 'Свадьбы', query: 'Почём?', response: '01.02' },
  ];
  for (const record of own) await server.post('/api/knowledge', record);
  for (const example of asked) await server.post('/api/examples', example);
  const file = (await server.get('/api/guide/export')).rawPayload;

  expect(read(file).Sheets['Гид']!.A4).toMatchObject({ t: 's', v: '=1+1' });
  expect(await load(other, file)).toEqual({ ...NONE, added: 6 });
  expect((await records(other)).reverse()).toMatchObject(own);
  expect(await examples(other)).toMatchObject(asked);

  const odd = { title: ' Края ', content: 'а\r\nб _x0041_ \u0007', tags: ['раз, два'] };
  await server.post('/api/knowledge', odd);
  await server.post('/api/knowledge', odd);
  const again = (await server.get('/api/guide/export')).rawPayload;
  expect(await load(server, again)).toEqual({ ...NONE, unchanged: 8 });
});

test('asks about sheets, and reads a date that Excel stored as one', async () => {
  const server = await aServer();
  const file = aWorkbook({
    Телефоны: [['Аня', '12-34']],
    Гид: [
      ['Заголовок', 'Текст', 'С', 'По', 'Автор'],
      ['Праздник', 'Дороже', new Date('2027-03-07'), '8.3.27', 'Аня'],
      ['Весна', 'Тюльпаны', 'скоро', ''],
      ['Устав', 'я'.repeat(20_001)],
    ],
  });
  const shown = await preview(server, file);
  expect(shown).toMatchObject({
    notes: ['В Гид не попадут столбцы: «Автор».'],
    tables: [{ isIncluded: false }, { isIncluded: true }],
  });
  expect(
    (await rows(server, shown, 'skipped')).map(({ row, skipped }) => [row, skipped?.reason]),
  ).toEqual([
    [3, expect.stringMatching(/дата «скоро»/)],
    [4, expect.stringMatching(/20\s000 символов/)],
  ]);
  expectFailure(await apply(server, shown), 409, 'choice_needed', /листы/);

  await bodyOf(apply(server, shown, { tables: [{ index: 1 }] }));
  expect(await records(server)).toMatchObject([
    { valid_from: '2027-03-07', valid_to: '2027-03-08' },
  ]);
});

test('never overwrites what a colleague saved after the preview', async () => {
  const server = await aServer();
  await load(server, 'Розы есть?\tДа.');
  const shown = await preview(server, 'Розы есть?\tНет.');
  const [{ id }] = (await examples(server)) as [WireExample];
  await server.patch(`/api/examples/${id}`, { response: 'Завтра.' });
  expectFailure(await apply(server, shown), 409, 'preview_stale');

  await server.post('/api/knowledge', { title: 'Другое', content: 'Не мешает.' });
  expect(await bodyOf(apply(server, shown))).toEqual({ ...NONE, changed: 1 });
});

test('pages a long list, and refuses whole a file that the Guide has no room for', async () => {
  const server = await aServer();
  const shown = await preview(server, questions(120));
  expect((await rows(server, shown, 'added')).map(({ row }) => row)).toEqual(
    Array.from({ length: 120 }, (_, index) => index + 1),
  );
  expectFailure(await postFile(server, PATH, questions(5_001)), 409, 'guide_full', /5\s001/);
});

test('stores nothing if one write fails', async () => {
  const server = await aServer();
  await server.db.schema.createIndex('once').unique().on('guide_entries').column('body').execute();
  const file = Array.from({ length: 150 }, (_, index) => `Сорт ${index}?\tОтвет ${index % 149}.`);
  expect((await apply(server, await preview(server, file.join('\n')))).statusCode).toBe(500);
  expect(await examples(server)).toEqual([]);
});

function anOldWordFile(): Buffer {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, 'WordDocument', Buffer.alloc(600));
  return Buffer.from(CFB.write(container, { type: 'buffer' }));
}

test('says what to do with a file that it cannot use', async () => {
  const server = await aServer();
  for (const [file, cause] of [
    [anOldWordFile(), /Сохранить как.+\.docx/],
    [aWordFile(paragraph(picture)), /нет текста/],
    [aWordFile('<w:p>'), /повреждён/],
    ['%PDF-1.7\n', /PDF/],
    [' \n', /пуст/],
    ['Вопрос;Ответ', /только шапка/],
  ] as const) {
    expectFailure(await postFile(server, PATH, file), 422, 'unusable_file', cause);
  }
});

test('the template is read without a question', async () => {
  const server = await aServer();
  const template = (await server.get('/api/guide/template')).rawPayload;
  expect(await preview(server, template)).toMatchObject({ needs: null, counts: { added: 2 } });
});
