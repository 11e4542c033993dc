import { createMax } from '../../../src/server/channels/max/max';
import { readUpdate } from '../../../src/server/channels/max/updates';
import { supervise } from '../../../src/server/channels/inbound/supervisor';
import { startFakeMax, type FakeMax } from '../../support/messengers/fake-max';
import { aPhotoOf } from '../../support/messengers/fake-messenger';
import { useFakeTimers } from '../../support/server/fake-timers';

const { signal } = new AbortController();
const vera = { id: 1, name: 'Вера' };
const webhook = { url: 'https://shop.example/webhooks/max', secret: 'secret-1' };

let fake: FakeMax;
beforeEach(async () => void (fake = await startFakeMax()));
afterEach(() => fake.close());

const connect = (more = {}) =>
  createMax({ token: fake.token, apiRoot: fake.env.MAX_API_ROOT!, ...more });

const anUpdate = (message = {}) => ({
  update_type: 'message_created',
  timestamp: 2000,
  message: {
    sender: { user_id: 501, first_name: 'Вера', last_name: 'Ким', is_bot: false },
    recipient: { chat_id: 9001, chat_type: 'dialog' },
    timestamp: 1000,
    body: { mid: 'mid.a', text: 'Есть пионы?' },
    ...message,
  },
});

test('redelivers until the marker is passed back', async () => {
  const max = connect();
  fake.write(vera, { kind: 'contact', name: 'Оля', phone: '+79160000000' });
  const first = await max.poll!(null, signal, 25);
  expect(first.updates).toMatchObject([{ attachments: [{ detail: 'Оля, +79160000000' }] }]);
  expect(await max.poll!(null, signal, 25)).toEqual(first);
  fake.write(vera, { kind: 'text', text: 'Ей' });
  expect((await max.poll!(first.cursor, signal, 25)).updates).toMatchObject([{ text: 'Ей' }]);
});

test('keys a chat by the user, and skips groups and bots', () => {
  const from = { customerId: '501', name: 'Вера Ким' };
  expect(readUpdate(anUpdate())).toMatchObject([{ from, externalId: 'mid.a', sentAt: 1000 }]);
  expect(readUpdate(anUpdate({ recipient: { chat_type: 'chat' } }))).toEqual([]);
  expect(readUpdate(anUpdate({ sender: { user_id: 2, is_bot: true } }))).toEqual([]);
});

test('keeps a forward apart from the words that come with it', () => {
  const link = {
    type: 'forward',
    sender: { first_name: 'Оля' },
    message: { mid: 'b', text: 'Эти' },
  };
  expect(readUpdate(anUpdate({ body: null, link }))).toMatchObject([
    { text: 'Эти', forwarded: { from: 'Оля' } },
  ]);
  expect(readUpdate(anUpdate({ link }))).toMatchObject([
    { externalId: 'mid.a', text: 'Есть пионы?' },
    { externalId: 'mid.a#1', text: 'Эти', forwarded: { from: 'Оля' } },
  ]);
});

test('opens a chat on the start button', () => {
  const started = { update_type: 'bot_started', timestamp: 5, user: { user_id: 501 } };
  expect(readUpdate(started)).toMatchObject([
    { externalId: 'start:5', text: '👋', from: { name: 'Клиент MAX 501' } },
  ]);
});

test('subscribes its webhook, and removes it on going back to polling', async () => {
  await connect({ webhook }).open(signal);
  expect([...fake.subscriptions]).toEqual([[webhook.url, webhook.secret]]);
  await connect().open(signal);
  expect(fake.subscriptions.size).toBe(0);
});

test("leaves another program's webhook alone, and reports the conflict", async () => {
  fake.subscriptions.set('https://crm.example/hook', undefined);
  await expect(connect().open(signal)).rejects.toMatchObject({ kind: 'conflict' });
  expect(fake.subscriptions.size).toBe(1);
});

test('reads a webhook only with the secret', () => {
  const read = (body: string, secret?: string) =>
    connect({ webhook }).webhook!.read(Buffer.from(body), { 'x-max-bot-api-secret': secret });
  const body = JSON.stringify(anUpdate());
  expect(read(body, webhook.secret)).toMatchObject([{ text: 'Есть пионы?' }]);
  expect(read('{', webhook.secret)).toEqual([]);
  expect([read(body, 'wrong'), read(body)]).toEqual([null, null]);
});

test('tries the same upload again while it is not ready', async () => {
  const max = connect();
  const photo = aPhotoOf(Buffer.from('peonies'));
  const send = () =>
    max.send({ customerId: '500001', key: 'k', text: 'Вот', files: [photo] }, signal);
  fake.delayPhotos(1);
  await expect(send()).rejects.toMatchObject({ kind: 'throttled', retryAfterMs: 1000 });
  await send();
  expect(fake.delivered).toEqual([{ customerId: 1, text: 'Вот', photos: [photo.bytes] }]);
});

test('a failed upload may be repeated, since the customer saw nothing', async () => {
  const photo = aPhotoOf(Buffer.from('x'));
  fake.setOutage('serverError');
  const sending = connect().send(
    { customerId: '500001', key: 'k', text: '', files: [photo] },
    signal,
  );
  await expect(sending).rejects.toMatchObject({ kind: 'unreachable' });
});

test('asks for a marker without waiting, since without one only the latest update comes', async () => {
  const max = connect();
  const { cursor } = await max.poll!(null, signal, 3_600);
  fake.write(vera, { kind: 'text', text: 'Раз' }, { kind: 'text', text: 'Два' });

  expect((await max.poll!(null, signal, 25)).updates).toMatchObject([{ text: 'Два' }]);
  expect((await max.poll!(cursor, signal, 25)).updates).toHaveLength(2);
});

test('is polled no sooner than half a second after its last answer', async () => {
  const poll = jest.fn(async () => ({ updates: readUpdate(anUpdate()), cursor: '1' }));
  useFakeTimers();
  const supervisor = supervise({
    messenger: { ...connect(), open: undefined, poll },
    account: 'bot',
    cursors: { read: async () => ({ cursor: null, polledAt: null }), write: jest.fn() },
    now: Date.now,
    intake: jest.fn(),
    health: { received: jest.fn(), failedToReceive: jest.fn() },
    firstRetryMs: 1,
  });
  await jest.advanceTimersByTimeAsync(1_499);
  await supervisor.stop();
  jest.useRealTimers();

  expect(poll).toHaveBeenCalledTimes(3);
});
