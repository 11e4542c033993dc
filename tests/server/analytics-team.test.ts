import type { InjectOptions } from 'fastify';
import fc from 'fast-check';
import type { WireAnalytics } from '../../src/contract/analytics';
import type { WireChat } from '../../src/contract/chat';
import type { WireOrder } from '../../src/contract/order';
import { byWeekday } from '../../src/contract/shop-settings';
import type { Settings } from '../../src/server/admin/settings';
import { openTimeOf } from '../../src/server/analytics/open-time';
import { nextOpening } from '../../src/server/shop/settings/opening-hours';
import { aSignedIn } from '../support/server/accounts';
import { aServer, bodyOf } from '../support/server/test-server';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** It is noon on Saturday, 7 March, in the shop. */
async function aTeam(settings?: Partial<Settings>) {
  const server = await aServer({ newChatAi: false, ...settings });
  const as =
    (session: object) =>
    <Body>(method: InjectOptions['method'], path: string, payload?: object) =>
      bodyOf<Body>(server.app.inject({ method, url: `/api${path}`, payload, ...session }));
  const anna = as(await aSignedIn(server, 'Анна'));
  const olga = as(await aSignedIn(server, 'Ольга', 'operator'));
  return {
    server,
    anna,
    olga,
    figures: (days = 2) => anna<WireAnalytics>('GET', `/analytics?days=${days}`),
    order: (price: number, chatId?: string, by = anna) =>
      by<WireOrder>('POST', '/orders', { chatId, items: [{ name: 'Букет', price, quantity: 1 }] }),
    async aQuestion() {
      await (await server.aVisitor()).write('Есть пионы?');
      return (await anna<WireChat[]>('GET', '/chats?limit=1'))[0]!.id;
    },
  };
}

test('orders are summed by day and channel, less samples, and follow later changes', async () => {
  const { server, anna, figures, order, aQuestion } = await aTeam({ sampleData: true });
  const [chatId, spamId] = [await aQuestion(), await aQuestion()];
  const [byAssistant, cancelled] = [await order(0.1, chatId), await order(500, chatId)];
  await order(0.2);
  await order(9_000, spamId);
  const taken = server.db.updateTable('orders').set({ created_by: 'assistant', creator_id: null });
  await taken.where('id', '=', byAssistant.number).execute();
  server.now += 12 * HOUR;
  await order(1_000);
  expect((await figures()).orders).toMatchObject({ count: 5, revenue: 10_500.3 });

  await anna('PATCH', `/orders/${cancelled.id}`, { status: 'cancelled' });
  expect((await figures()).orders).toMatchObject({ count: 4, revenue: 10_000.3 });
  await anna('PATCH', `/chats/${spamId}`, { status: 'spam' });
  expect((await figures()).orders.count).toBe(3);
  await anna('DELETE', `/chats/${chatId}`);

  const assistant = { count: 1, revenue: 0.1 };
  const none = { count: 0, revenue: 0 };
  const { orders } = await figures();
  expect(orders).toEqual({
    count: 3,
    revenue: 1_000.3,
    assistant,
    cancelled: { count: 1, revenue: 500 },
    samples: expect.any(Number),
    days: [
      { day: '2026-03-07', count: 2, revenue: 0.3, assistant },
      { day: '2026-03-08', count: 1, revenue: 1_000, assistant: none },
    ],
    channels: [
      { channel: null, count: 2, revenue: 1_000.2, assistant: none },
      { channel: 'site', ...assistant, assistant },
    ],
  });
  expect(orders.samples).toBeGreaterThan(0);
  await anna('DELETE', '/samples');
  expect((await figures()).orders).toEqual({ ...orders, samples: 0 });
});

test('each operator has her own row, which outlives her account', async () => {
  const { server, anna, olga, figures, order, aQuestion } = await aTeam();
  const chatId = await aQuestion();
  server.now += 5 * MINUTE;
  await olga('POST', '/messages', { chatId, content: 'Да' });
  await order(700, chatId, olga);
  server.now += DAY;
  await olga('POST', '/messages', { chatId, content: 'Привезли' });
  await olga('POST', `/chats/${chatId}/notes`, { content: 'Не ответ' });
  await anna('DELETE', '/operators/2');

  expect((await figures()).operators).toMatchObject([
    {
      name: 'Ольга',
      isRemoved: true,
      chats: 1,
      replies: 2,
      replyTime: { count: 1, medianSeconds: 300 },
      orders: { count: 1, revenue: 700 },
    },
    { name: 'Анна', isRemoved: false, chats: 0, replies: 0, replyTime: { medianSeconds: null } },
  ]);
});

test('people’s waits leave out the night, once the owner has set the hours', async () => {
  const { server, anna, figures, aQuestion } = await aTeam();
  server.now += 7.5 * HOUR - DAY;
  const overnight = await aQuestion();
  server.now += 3 * HOUR;
  const late = await aQuestion();
  server.now += MINUTE;
  await anna('POST', '/messages', { chatId: late, content: 'Да' });
  server.now = Date.parse('2026-03-07T09:10+03:00');
  await anna('POST', '/messages', { chatId: overnight, content: 'Да' });
  server.now += DAY;
  expect((await figures(3)).replyTime).toMatchObject({ people: { count: 2 }, hasHours: false });

  await anna('PATCH', '/shop', { hours: byWeekday(() => ({ from: '09:00', to: '20:00' })) });
  expect(await figures(3)).toMatchObject({
    firstReply: { count: 2, p90Seconds: 13 * 3600 + 40 * 60 },
    replyTime: { people: { count: 1, medianSeconds: 40 * 60 }, outsideHours: 1, hasHours: true },
  });
});

test('those who wait now are counted whatever the period, but for spam and snoozed chats', async () => {
  const { server, anna, figures, aQuestion } = await aTeam();
  await anna('PATCH', `/chats/${await aQuestion()}`, { status: 'spam' });
  const snoozedUntil = new Date(server.now + 9 * DAY).toISOString();
  await anna('PATCH', `/chats/${await aQuestion()}`, { status: 'snoozed', snoozedUntil });
  for (const later of [3 * DAY, 9 * MINUTE, MINUTE]) {
    await aQuestion();
    server.now += later;
  }

  expect((await figures(1)).waiting).toMatchObject({
    count: 3,
    medianSeconds: 600,
    longestSeconds: 3 * 86_400 + 600,
  });
});

test('open time is the hours in which the shop says that it is open', () => {
  const time = fc.nat(23).map((hour) => `${String(hour).padStart(2, '0')}:00`);
  const day = fc.option(fc.record({ from: time, to: time }));
  const schedules = fc.record({
    timezone: fc.constantFrom('Europe/Berlin', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'),
    hours: fc.record({ ...byWeekday(() => day), wed: fc.constant({ from: '09:00', to: '18:00' }) }),
    specialDays: day.map((hours) => [{ from: '2026-03-28', to: '2026-03-28', hours }]),
  });

  fc.assert(
    fc.property(schedules, fc.nat(96), fc.nat(40), (schedule, start, length) => {
      const from = Date.parse('2026-03-26T00:00Z') + start * HOUR;
      const hours = Array.from({ length }, (_, hour) => from + hour * HOUR);
      const open = hours.filter((hour) => nextOpening(schedule, hour) === null);
      expect(openTimeOf(schedule)(from, from + length * HOUR) ?? 0).toBe(open.length * HOUR);
    }),
    { seed: 14, numRuns: 30 },
  );
});
