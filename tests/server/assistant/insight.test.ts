import { join } from 'node:path';
import type { WireConflict, WireUnanswered } from '../../../src/contract/assistant';
import type { HandoffReason } from '../../../src/contract/handoff';
import { byWeekday } from '../../../src/contract/shop-settings';
import { followedFor } from '../../../src/server/assistant/conflicts/later-edit';
import { createGuideReader } from '../../../src/server/assistant/guide-reader';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

const DAY = 24 * 60 * 60_000;
const PARKING = 'Есть парковка?';
const CERTIFICATE = 'Продаёте подарочные сертификаты?';

async function aShop({ sampleData = false } = {}) {
  const server = await aServer({ sampleData, newChatAi: false });
  const { id: chat_id } = await server.aChat();
  const list = () => bodyOf<WireUnanswered[]>(server.get('/api/assistant/unanswered'));
  return {
    server,
    list,
    counts: async () => (await list()).map(({ question, count }) => [question, count]),
    ask: (questions: (string | null)[], reason: HandoffReason = 'unknown') =>
      server.db
        .insertInto('handoffs')
        .values(
          questions.map((question) => ({ chat_id, reason, question, created_at: server.now })),
        )
        .execute(),
    dismiss: (id: string) =>
      server.app.inject({ method: 'DELETE', url: `/api/assistant/unanswered/${id}` }),
    conflicts: () => bodyOf<WireConflict[]>(server.get('/api/assistant/conflicts')),
    allConflicts: () => bodyOf<WireConflict[]>(server.get('/api/assistant/conflicts/all')),
  };
}

describe('unanswered questions', () => {
  test('are grouped by likeness under their shortest wording, commonest first', async () => {
    const { server, ask, list } = await aShop();
    const wordy = 'Здравствуйте! Подскажите, пожалуйста, парковка у вас есть?';
    await ask([CERTIFICATE, wordy, PARKING, PARKING]);
    await ask([null], 'complaint');
    server.now += DAY;
    await ask(['А парковки есть?']);

    expect(await list()).toMatchObject([
      {
        question: PARKING,
        variants: ['А парковки есть?', wordy],
        count: 4,
        last_asked_at: '2026-03-08T09:00:00.000Z',
      },
      { question: CERTIFICATE, variants: [], count: 1 },
    ]);
  });

  test.each([
    ['Есть доставка в Химки?', 'Есть доставка в Мытищи?'],
    ['???', '🙂'],
  ])('«%s» and «%s» stay apart', async (...questions) => {
    const { ask, list } = await aShop();
    await ask(questions);
    expect(await list()).toHaveLength(2);
  });

  test('are left out while the Guide answers them', async () => {
    const { server, ask, counts } = await aShop();
    await ask([PARKING, CERTIFICATE]);
    expect(await counts()).toHaveLength(2);

    await server.post('/api/examples', {
      id: 'a',
      category: 'faq',
      query: PARKING,
      response: 'Да, во дворе.',
    });
    expect(await counts()).toEqual([[CERTIFICATE, 1]]);
    await server.app.inject({ method: 'DELETE', url: '/api/examples/a' });
    expect(await counts()).toHaveLength(2);
  });

  test('are not settled by a sample, which no real customer is quoted', async () => {
    const { server, ask, counts } = await aShop({ sampleData: true });
    const [sample] = await bodyOf<{ id: string; query: string }[]>(server.get('/api/examples'));
    await ask([sample!.query]);
    expect(await counts()).toContainEqual([sample!.query, 1]);
    await server.patch(`/api/examples/${sample!.id}`, {});
    expect(await counts()).not.toContainEqual([sample!.query, 1]);
  });

  test('are dismissed as a group, and come back when asked again', async () => {
    const { ask, list, counts, dismiss } = await aShop();
    await ask([PARKING, 'Парковка есть?', CERTIFICATE]);
    const { id } = (await list())[0]!;
    expect(await bodyOf(dismiss(id))).toEqual({ id });
    expect(await counts()).toEqual([[CERTIFICATE, 1]]);

    await ask([PARKING]);
    expect(await bodyOf(dismiss(id))).toEqual({ id });
    expect(await counts()).toEqual([
      [PARKING, 1],
      [CERTIFICATE, 1],
    ]);
    for (const wrong of ['999', 'abc']) expectFailure(await dismiss(wrong), 404, 'not_found');
  });

  test('are at most 50, of the last 30 days', async () => {
    const { server, ask, list } = await aShop();
    await ask(Array.from({ length: 60 }, (_, index) => '?'.repeat(index + 1)));
    server.now += 30 * DAY;
    expect(await list()).toHaveLength(50);
    server.now += 1;
    expect(await list()).toEqual([]);
  });
});

describe('conflicts', () => {
  test('the sample shop disagrees on its hours, until the samples are removed', async () => {
    const { server, conflicts } = await aShop({ sampleData: true });
    expect(await conflicts()).toMatchObject([{ kind: 'hours', entries: [{}, {}] }]);
    await server.removeSamples();
    expect(await conflicts()).toEqual([]);
  });

  test("dated records stop conflicting at the shop's midnight after their last day", async () => {
    const { server, conflicts } = await aShop();
    const dated = { title: 'Стоимость доставки', valid_from: '2026-03-07', valid_to: '2026-03-08' };
    for (const price of [700, 900]) {
      await server.post('/api/knowledge', { ...dated, content: `Доставка стоит ${price} ₽.` });
    }
    server.now = Date.parse('2026-03-08T20:59:59Z');
    expect(await conflicts()).toMatchObject([{ kind: 'price' }]);
    server.now += 1000;
    expect(await conflicts()).toEqual([]);
  });
});

test('a dismissed conflict decides no answer, and comes back only with other figures', async () => {
  const { server, conflicts } = await aShop();
  const query = 'Сколько стоит доставка?';
  await server.post('/api/examples', { id: 'e', category: 'faq', query, response: '300 ₽' });
  await server.post('/api/knowledge', { id: 'r', title: 'Доставка', content: '400 ₽' });
  const [{ id }] = (await conflicts()) as [WireConflict];
  const dismiss = () =>
    bodyOf(server.app.inject({ method: 'DELETE', url: `/api/assistant/conflicts/${id}` }));
  expect([await dismiss(), await dismiss()]).toEqual([{ id }, { id }]);

  const { all } = createGuideReader(join(server.settings.dataDir, DATABASE_FILE), 1000)('');
  expect(followedFor(all, all[0]!, query).id).toBe('e');
  await server.patch('/api/examples/e', { response: 'Всего 300 рублей.' });
  await server.restart();
  expect(await conflicts()).toEqual([]);
  await server.patch('/api/examples/e', { response: '350 ₽' });
  expect(await conflicts()).toMatchObject([{ entries: [{ id: 'e' }, { id: 'r' }] }]);
});

test('text that disagrees with the shop’s data is listed, but not for a released client', async () => {
  const { server, conflicts, allConflicts } = await aShop();
  const records = {
    hours: ['Часы работы', 'С 9:00 до 21:00, в субботу с 10 до 18.'],
    delivery: ['Доставка', 'По городу — 300 ₽, за город — 900 ₽. При заказе от 5000 ₽ бесплатно.'],
    urgent: ['Срочная доставка', 'Доставка стоит 600 ₽.'],
    prices: ['Цены', 'Багет — 90 ₽, круассан — 120 ₽ за штуку, торты от 900 ₽.'],
  };
  for (const [id, [title, content]] of Object.entries(records)) {
    await bodyOf(server.post('/api/knowledge', { id, title, content }));
  }
  const settle = (saturday: string, price: number) =>
    bodyOf(
      server.patch('/api/shop', {
        hours: byWeekday((day) =>
          day === 'sun'
            ? null
            : day === 'sat'
              ? { from: '10:00', to: saturday }
              : { from: '09:00', to: '21:00' },
        ),
        delivery: { price, freeFrom: 5000 },
      }),
    );
  await settle('18:00', 300);
  await bodyOf(server.post('/api/products', { name: 'Багет', price: 90 }));
  await bodyOf(server.post('/api/products', { name: 'Торт «Прага»', price: 1500 }));
  expect(await allConflicts()).toEqual([]);

  await settle('16:00', 350);
  await bodyOf(server.post('/api/products', { name: 'Круассан', price: 140 }));
  expect((await allConflicts()).map(({ entries }) => entries)).toMatchObject([
    [{ id: 'settings:hours', statement: 'в субботу с 10:00 до 16:00' }, { id: 'hours' }],
    [{ id: 'settings:delivery' }, { id: 'delivery' }],
    [{ id: 'product:3', statement: 'Круассан: 140\u00a0₽' }, { id: 'prices' }],
  ]);
  expect(await conflicts()).toEqual([]);
});

test('an edit’s old figure is found in the other entries, however it is written', async () => {
  const { server } = await aShop();
  const responses = ['Привезём за 300', 'Триста рублей.', 'Это 300 км.', 'От 5000 ₽.'];
  for (const [n, response] of responses.entries()) {
    await server.post('/api/examples', { id: `e${n}`, category: 'faq', query: `${n}?`, response });
  }
  const content = '400 ₽, от 5000 ₽ бесплатно.';
  await server.post('/api/knowledge', { id: 'r', title: 'Доставка', content });
  const before = content.replace('400', '300');
  expect(await bodyOf(server.post('/api/assistant/old-figures', { id: 'r', before }))).toEqual([
    { id: 'e0', statement: responses[0] },
    { id: 'e1', statement: responses[1] },
  ]);
});
