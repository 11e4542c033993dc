import { HEARTBEAT_MS, RECHECK_MS, SILENCE_MS } from '../../../../src/server/channels/link';
import { MessengerFault, type FaultKind } from '../../../../src/server/channels/messenger';
import { GIVE_UP_MS } from '../../../../src/server/channels/outbound/queue';
import { TEXT_TIMEOUT_MS } from '../../../../src/server/channels/outbound/sender';
import { useFakeTimers } from '../../../support/server/fake-timers';
import { aShop, HANG, pass } from './shop';

const BOT = { account: 'bot' };
const fault = (kind: FaultKind) => new MessengerFault(kind, 'Не вышло.');
const hang = () => new Promise<never>(() => undefined);
const failWith = (kind: FaultKind) => () => Promise.reject(fault(kind));

async function aRunningShop() {
  const shop = await aShop();
  await pass(100);
  return { ...shop, notices: () => shop.onFault.mock.calls.map(([told]) => told?.kind ?? null) };
}

beforeEach(() => {
  useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
});

test.each([
  ['hangs', hang, 'uncertain', SILENCE_MS],
  ['answers 502', failWith('uncertain'), 'uncertain', 1_000],
  ['refuses connections', failWith('unreachable'), 'unreachable', 1_000],
  ['refuses the token', failWith('unauthorized'), 'unauthorized', 0],
])('while it %s, replies wait untried, and then leave in order', async (_, outage, kind, ms) => {
  const shop = await aRunningShop();
  shop.check.mockImplementation(outage);
  const replies = [
    await shop.reply('раз'),
    await shop.reply('два', 'oleg'),
    await shop.reply('три'),
  ];
  await pass(ms + 1);
  expect(shop.notices()).toEqual([kind]);
  await pass(120_000);
  expect(shop.texts()).toEqual([]);

  shop.check.mockResolvedValue(BOT);
  await pass(RECHECK_MS + 100);
  expect([shop.texts(), shop.notices()]).toEqual([
    ['раз', 'два', 'три'],
    [kind, null],
  ]);
  expect(await Promise.all(replies.map(shop.statusOf))).toEqual(['sent', 'sent', 'sent']);
});

test('a hang is noticed with nothing to send', async () => {
  const shop = await aRunningShop();
  shop.check.mockImplementation(hang);
  await pass(HEARTBEAT_MS + SILENCE_MS);

  expect(shop.notices()).toEqual(['uncertain']);
});

test('one failed check is not reported', async () => {
  const shop = await aRunningShop();
  shop.check.mockImplementationOnce(failWith('uncertain'));
  await shop.reply('да');
  await pass(HEARTBEAT_MS);

  expect([shop.texts(), shop.notices()]).toEqual([['да'], []]);
});

test.each([
  ['slow', () => new Promise<typeof BOT>((resolve) => setTimeout(resolve, 20_000, BOT))],
  ['throttled', failWith('throttled')],
])('replies still leave when checks are %s', async (_, check) => {
  const shop = await aRunningShop();
  shop.check.mockImplementation(check);
  await shop.reply('да');
  await pass(20_100);

  expect(shop.texts()).toEqual(['да']);
});

test('an outage that begins during a send costs only that reply', async () => {
  const shop = await aRunningShop();
  shop.script.vera = [HANG];
  const replies = [await shop.reply('раз'), await shop.reply('два')];
  await pass(100);
  shop.check.mockImplementation(hang);
  await pass(2 * TEXT_TIMEOUT_MS);

  expect(await Promise.all(replies.map(shop.statusOf))).toEqual(['unknown', 'queued']);
});

test('where checks pass and sends fail, replies are risked ever more rarely', async () => {
  const shop = await aRunningShop();
  for (let n = 0; n < 9; n++) {
    shop.script[n] = [fault('uncertain')];
    await shop.reply('да', String(n));
  }
  const start = Date.now();
  await pass(50_000);

  expect(shop.requests.map(({ at }) => Math.round((at - start) / 1_000))).toEqual([
    0, 0, 4, 12, 28,
  ]);
  expect(shop.notices().at(-1)).toBe('uncertain');
});

test('a reply that has waited a day fails, though it was never tried', async () => {
  const shop = await aRunningShop();
  shop.check.mockImplementation(failWith('unreachable'));
  const old = await shop.reply('раз');
  jest.setSystemTime(Date.now() + GIVE_UP_MS);
  const recent = await shop.reply('два');
  await pass(60_000);

  expect(await Promise.all([old, recent].map(shop.statusOf))).toEqual(['failed', 'queued']);
});
