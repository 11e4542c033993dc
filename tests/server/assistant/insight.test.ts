import type { WireConflict, WireUnanswered } from '../../../src/contract/assistant';
import type { HandoffReason } from '../../../src/contract/handoff';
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
    ask: (questions: string[], reason: HandoffReason = 'unknown') =>
      server.db
        .insertInto('handoffs')
        .values(
          questions.map((question) => ({ chat_id, reason, question, created_at: server.now })),
        )
        .execute(),
    dismiss: (id: string) =>
      server.app.inject({ method: 'DELETE', url: `/api/assistant/unanswered/${id}` }),
    conflicts: () => bodyOf<WireConflict[]>(server.get('/api/assistant/conflicts')),
  };
}

describe('unanswered questions', () => {
  test('are grouped by likeness under their shortest wording, commonest first', async () => {
    const { server, ask, list } = await aShop();
    const wordy = 'Здравствуйте! Подскажите, пожалуйста, парковка у вас есть?';
    await ask([CERTIFICATE, wordy, PARKING, PARKING]);
    await ask(['Букет завял'], 'complaint');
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
