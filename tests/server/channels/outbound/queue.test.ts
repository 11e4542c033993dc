import { cpSync } from 'node:fs';
import { join } from 'node:path';
import Fastify from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { createHub } from '../../../../src/server/channels/hub';
import { MessengerFault, type FaultKind } from '../../../../src/server/channels/messenger';
import { FAULT_PAUSE_MS, MAX_IN_FLIGHT } from '../../../../src/server/channels/outbound/dispatcher';
import { markQueueUnknown } from '../../../../src/server/channels/outbound/progress';
import { GIVE_UP_MS, KEY_TRUSTED_MS } from '../../../../src/server/channels/outbound/queue';
import { undeliveredRoutes } from '../../../../src/server/channels/outbound/routes';
import { TEXT_TIMEOUT_MS } from '../../../../src/server/channels/outbound/sender';
import { sendFailure } from '../../../../src/server/platform/http/error-handler';
import { eraseChat } from '../../../../src/server/shop/chats/erase';
import { writeOnce } from '../../../../src/server/shop/database';
import { insertAttachment } from '../../../../src/server/shop/files/attach';
import { sendReply } from '../../../../src/server/shop/messages/settle';
import { appendMessage } from '../../../../src/server/shop/messages/store';
import { aTempFolder } from '../../../support/server/cleanup';
import { useFakeTimers } from '../../../support/server/fake-timers';
import { aShop, HANG, pass } from './shop';

type Shop = Awaited<ReturnType<typeof aShop>>;

const REASON = 'Мессенджер отказал.';
const THREE_PARTS = 'первая вторая третья';
const fault = (kind: FaultKind, retryAfterMs?: number) =>
  new MessengerFault(kind, REASON, retryAfterMs);

const report = (shop: Shop, status, externalId = 'out-1', key?: string) =>
  shop.outbound.onStatus({ kind: 'status', status, externalId, key, reason: REASON }, 'bot');

function retry({ journal, outbound }: Shop, id: string, outboundOf = () => outbound) {
  const app = Fastify()
    .setValidatorCompiler(validatorCompiler)
    .setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(sendFailure).register(undeliveredRoutes, { journal, outboundOf });
  return app.inject({ method: 'POST', url: `/messages/${id}/retry` });
}

/** The data folder as a kill would leave it. */
function copyOf({ dataDir }: Shop) {
  const copy = join(aTempFolder(), 'data');
  cpSync(dataDir, copy, { recursive: true });
  return copy;
}

beforeEach(() => {
  useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
});

describe('sending', () => {
  test('keeps a chat in order and within both rates, and announces each status', async () => {
    const shop = await aShop({ limits: { chatIntervalMs: 1_000, sendsPerSecond: 4 } });
    const announced: unknown[] = [];
    const first = await shop.reply('первая вторая');
    await shop.journal.follow(
      (_seq, changes) => announced.push({ changes }),
      new AbortController().signal,
    );
    await shop.reply('третья');
    await shop.reply('другому', 'oleg');
    const start = Date.now();
    await pass(500);
    expect(await shop.statusOf(first)).toBe('queued');
    await pass(2_000);

    expect(shop.requests.map(({ text, at }) => [text, at - start])).toEqual([
      ['первая', 0],
      ['другому', 250],
      ['вторая', 1_000],
      ['третья', 2_000],
    ]);
    expect(new Set(shop.requests.map(({ key }) => key)).size).toBe(4);
    const message = expect.objectContaining({ id: first.id, status: 'sent' });
    expect(announced).toContainEqual(
      expect.objectContaining({ changes: [{ kind: 'message', message }] }),
    );
  });

  test('hanging and throttled chats delay no other, and only so many hang at once', async () => {
    const shop = await aShop();
    const hang = async (from: number, to: number) => {
      for (let n = from; n < to; n++) {
        shop.script[n] = [HANG];
        await shop.reply('висит', String(n));
      }
      await pass(1_000);
    };
    shop.script.oleg = [fault('throttled', 20_000)];
    await shop.reply('ждёт', 'oleg');
    await hang(0, 10);
    const free = await shop.reply('да');
    await pass(100);
    expect(await shop.statusOf(free)).toBe('sent');

    await hang(10, MAX_IN_FLIGHT + 3);
    expect(shop.texts().filter((text) => text === 'висит')).toHaveLength(MAX_IN_FLIGHT);
  });

  test.each([
    ['да', [['да', true]]],
    [
      'вот такой',
      [
        ['', true],
        ['вот такой', false],
      ],
    ],
  ])('sends a photo with the caption «%s»', async (content, expected) => {
    const shop = await aShop();
    await shop.hear();
    const chat = await shop.chat();
    shop.readForSending.mockResolvedValue({ bytes: Buffer.from('jpeg'), mime: 'image/jpeg' });
    const { attachments } = await shop.journal.write(async (tx) => {
      const photo = { kind: 'image', label: 'Фото', state: 'ready', upload_chat_id: chat.id };
      const { id: uploadId } = await insertAttachment(tx, photo);
      return sendReply(tx, chat.id, { content, uploadIds: [uploadId] });
    });
    await pass(100);

    expect(shop.requests.map(({ text, files }) => [text, files?.length === 1])).toEqual(expected);
    expect(shop.readForSending.mock.calls).toEqual([[attachments[0]!.id, 100]]);
  });

  test('fails at once outside the reply window, and goes on a retry once it reopens', async () => {
    const shop = await aShop({ limits: { replyWindowMs: 24 * 3_600_000 } });
    await shop.hear();
    await pass(24 * 3_600_000);
    const message = await shop.reply('да');
    expect(message).toMatchObject({
      status: 'failed',
      statusReason: expect.stringContaining('24 ч'),
    });
    expect((await shop.chat()).waiting_since).not.toBeNull();
    expect((await retry(shop, message.id)).json().status).toBe('failed');

    await shop.hear();
    await retry(shop, message.id);
    await pass(100);
    expect(shop.texts()).toEqual(['да']);
    expect((await shop.chat()).waiting_since).not.toBeNull();
  });

  test('drops what was queued for an erased chat', async () => {
    const shop = await aShop();
    shop.script.vera = [HANG];
    await shop.reply(THREE_PARTS);
    await pass(100);
    const chat = await shop.chat();
    await shop.journal.write((tx) => eraseChat(tx, chat));
    await pass(2 * TEXT_TIMEOUT_MS);

    expect([shop.texts(), shop.onError.mock.calls]).toEqual([['первая'], []]);
  });
});

describe('faults', () => {
  test.each(['unreachable', 'unauthorized'] as const)(
    'backs off while only sends are %s',
    async (kind) => {
      const shop = await aShop();
      shop.script.vera = [fault(kind), fault(kind), fault('throttled', 9_000)];
      const message = await shop.reply('да');
      const start = Date.now();
      await pass(11_000);
      expect(await shop.statusOf(message)).toBe('queued');
      await pass(2_000);

      expect(shop.requests.map(({ at }) => at - start)).toEqual([0, 1_000, 3_000, 12_000]);
      expect(await shop.statusOf(message)).toBe('sent');
    },
  );

  test.each([
    ['unreachable', GIVE_UP_MS, 'failed'],
    ['uncertain', KEY_TRUSTED_MS, 'unknown'],
  ] as const)('gives up in the end when %s', async (kind, ms, status) => {
    const shop = await aShop({ deduplicates: true });
    shop.script.vera = [fault(kind)];
    const message = await shop.reply('да');
    await pass(100);
    jest.setSystemTime(Date.now() + ms);
    await pass(1_000);

    expect([shop.texts(), await shop.statusOf(message)]).toEqual([['да'], status]);
  });

  test.each([
    ['a time-out', HANG],
    ['a 5xx', fault('uncertain')],
    ['a bug in the adapter', new TypeError()],
  ] as const)('after %s repeats a part only where the messenger deduplicates', async (_, step) => {
    const [plain, keyed] = [await aShop(), await aShop({ deduplicates: true })];
    [plain.script.vera, keyed.script.vera] = [[step], [step]];
    const [lost, repeated] = [await plain.reply('да'), await keyed.reply('да')];
    await pass(2 * TEXT_TIMEOUT_MS);

    expect([plain.texts(), await plain.statusOf(lost)]).toEqual([['да'], 'unknown']);
    expect((await plain.chat()).waiting_since).not.toBeNull();
    expect(keyed.requests.map(({ key }) => key)).toEqual(Array(2).fill(keyed.requests[0]!.key));
    expect(await keyed.statusOf(repeated)).toBe('sent');
  });

  test('a refusal calls a person, and a retry sends only the rest, once', async () => {
    const shop = await aShop();
    shop.script.vera = [undefined, fault('refused')];
    const message = await shop.reply(THREE_PARTS);
    await pass(100);
    expect(await shop.read(message)).toMatchObject({
      status: 'failed',
      statusReason: expect.stringContaining(`${REASON} Часть сообщения уже ушла`),
    });
    expect((await shop.chat()).waiting_since).not.toBeNull();
    const { outboundOf } = createHub({});
    expect((await retry(shop, message.id, outboundOf)).json().error).toBe('channel_unavailable');

    const retried = (await retry(shop, message.id)).json();
    expect([retried.status, retried.statusReason]).toEqual(['queued', undefined]);
    await retry(shop, message.id);
    await pass(100);
    expect((await retry(shop, message.id)).json().status).toBe('sent');
    await pass(100);
    expect(shop.texts()).toEqual(['первая', 'вторая', 'вторая', 'третья']);
    expect((await shop.chat()).waiting_since).toBeNull();
  });

  test('a retry needs a reply that exists', async () => {
    const shop = await aShop();
    await shop.hear();
    const replies = await Promise.all(['1', '99', 'x'].map((id) => retry(shop, id)));
    expect(replies.map(({ statusCode }) => statusCode)).toEqual([400, 404, 404]);
  });

  test('the assistant leaves a chat to people once its answer has failed', async () => {
    const shop = await aShop();
    shop.script.vera = [fault('refused')];
    await shop.hear();
    const chat = await shop.chat();
    await shop.journal.write((tx) =>
      appendMessage(
        tx,
        chat,
        { author: 'assistant', content: 'да' },
        { type: 'assistant.answered', burst: { lastId: 1, added: [] } },
      ),
    );
    await pass(100);
    await shop.hear();

    expect(await shop.chat()).toMatchObject({
      assistant_task: 'suggest',
      waiting_since: expect.any(Number),
    });
  });

  test('stores a result that the disk refused at first, without sending again', async () => {
    const shop = await aShop();
    shop.script.vera = [new Promise((resolve) => setTimeout(resolve, 500, 'out-1'))];
    const message = await shop.reply('да');
    await pass(100);
    jest.spyOn(shop.journal, 'write').mockRejectedValueOnce(new Error('full'));
    await pass(2 * FAULT_PAUSE_MS);

    expect([shop.texts(), await shop.statusOf(message)]).toEqual([['да'], 'sent']);
    expect(shop.onError).toHaveBeenCalledTimes(1);
  });
});

describe('statuses', () => {
  test.each([
    ['read delivered sent read', 'read'],
    ['sent failed sent', 'failed'],
    ['delivered failed', 'delivered'],
    ['failed delivered', 'delivered'],
  ])('%s make %s, before or after the send returns', async (statuses, expected) => {
    for (const wait of [100, 1_000]) {
      const shop = await aShop();
      shop.script.vera = [new Promise((resolve) => setTimeout(resolve, 500, 'out-1'))];
      const message = await shop.reply('да');
      await pass(wait);
      for (const status of statuses.split(' ')) await report(shop, status);
      await pass(1_000);

      expect(await shop.statusOf(message)).toBe(expected);
      expect((await shop.chat()).waiting_since !== null).toBe(expected === 'failed');
    }
  });

  test('a message is as far as its weakest part, and an echoed key lifts unknown', async () => {
    const shop = await aShop({ limits: { chatIntervalMs: 1_000 } });
    shop.script.vera = [fault('uncertain')];
    const message = await shop.reply('первая вторая');
    await pass(100);
    await report(shop, 'read', 'late', shop.requests[0]!.key);
    expect(await shop.statusOf(message)).toBe('unknown');
    await pass(1_000);
    expect(await shop.statusOf(message)).toBe('sent');
    await report(shop, 'delivered', 'out-2');

    expect(await shop.read(message)).toMatchObject({
      status: 'delivered',
      statusReason: undefined,
    });
    expect((await shop.chat()).waiting_since).toBeNull();
  });

  test('a receipt belongs to the account that sent the reply', async () => {
    const shop = await aShop();
    const old = await shop.reply('да');
    await pass(100);
    shop.check.mockResolvedValue({ account: 'another bot' });
    shop.script.vera = [Promise.resolve('out-1')];
    const recent = await shop.reply('нет');
    await pass(100);
    await report(shop, 'delivered');
    const read = { kind: 'status', status: 'read', externalId: 'out-1' } as const;
    await shop.outbound.onStatus(read, 'another bot');

    expect(await Promise.all([old, recent].map(shop.statusOf))).toEqual(['delivered', 'read']);
  });

  test('a repeat of the old failure does not fail the retry', async () => {
    const shop = await aShop();
    const message = await shop.reply('да');
    await pass(100);
    await report(shop, 'failed');
    await retry(shop, message.id);
    await pass(100);
    await report(shop, 'failed', 'out-1', shop.requests[0]!.key);

    expect([shop.texts(), await shop.statusOf(message)]).toEqual([['да', 'да'], 'sent']);
  });
});

describe('stopping', () => {
  test.each([
    { after: 'a crash', deduplicates: false, texts: ['нет'], statuses: ['unknown', 'sent'] },
    { after: 'a crash', deduplicates: true, texts: ['да', 'нет'], statuses: ['sent', 'sent'] },
    { after: 'a restore', deduplicates: true, texts: [], statuses: ['unknown', 'unknown'] },
  ])('after $after sends $texts', async ({ after, deduplicates, texts, statuses }) => {
    const before = await aShop({ deduplicates });
    before.script.vera = [HANG];
    const messages = [await before.reply('да'), await before.reply('нет')];
    await pass(100);
    const dataDir = copyOf(before);
    if (after === 'a restore') await writeOnce(dataDir, Date.now(), markQueueUnknown);
    const shop = await aShop({ dataDir, deduplicates });
    await pass(100);

    expect(shop.texts()).toEqual(texts);
    expect(await Promise.all(messages.map(shop.statusOf))).toEqual(statuses);
    expect(shop.requests[0]?.key === before.requests[0]!.key).toBe(texts.includes('да'));
  });

  test('lets a send finish within the grace, cuts a hanging one, and begins no more', async () => {
    const shop = await aShop();
    shop.script.vera = [new Promise((resolve) => setTimeout(resolve, 1_000, 'out-1'))];
    shop.script.oleg = [HANG];
    const messages = [
      await shop.reply('да'),
      await shop.reply('нет'),
      await shop.reply('да', 'oleg'),
    ];
    await pass(100);
    await shop.stop();

    expect(await Promise.all(messages.map(shop.statusOf))).toEqual(['sent', 'queued', 'unknown']);
    expect(jest.getTimerCount()).toBe(0);
  });
});
