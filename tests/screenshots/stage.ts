// The real server on a clock that the script sets, with messengers that have no network.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, request } from '@playwright/test';
import type { WireChat } from '../../src/contract/chat';
import type { WireMessage } from '../../src/contract/message';
import { readSettings } from '../../src/server/admin/settings';
import { buildApp } from '../../src/server/app';
import {
  MessengerFault,
  type Messenger,
  type MessengerName,
  type Update,
} from '../../src/server/channels/messenger';
import { workersIn } from '../../src/server/platform/worker';
import { openDatabase } from '../../src/server/shop/database';
import { fromRoot, readJson } from '../../src/tooling/setup/project.js';
import { PASSWORD } from '../e2e/support/accounts';

export const CHANNELS: MessengerName[] = ['telegram', 'vk', 'max', 'whatsapp'];

const aMessenger = (name: MessengerName, blocked: Set<string>): Messenger => ({
  name,
  deduplicates: true,
  limits: {
    textLength: 4_096,
    captionLength: 1_024,
    photoBytes: 1e7,
    albumSize: 10,
    buttons: { count: 10, titleLength: 64, textLength: 4_096, fitPhoto: true },
    sendsPerSecond: 1_000,
    chatIntervalMs: 0,
  },
  webhook: { read: (body) => JSON.parse(String(body)) },
  check: async () => ({ account: name }),
  download: () => Promise.reject(new MessengerFault('refused', 'Файла больше нет.')),
  async send({ customerId, key }) {
    if (blocked.has(customerId)) throw new MessengerFault('refused', 'Клиент заблокировал бота.');
    return key;
  },
});

export type Stage = Awaited<ReturnType<typeof openStage>>;

export async function openStage(startsAt: number) {
  const clock = { now: startsAt };
  /** The customers who have blocked the shop's bot. */
  const blocked = new Set<string>();
  const folder = mkdtempSync(join(tmpdir(), 'prilavok-'));
  const environment = { LOG_LEVEL: 'error', SAMPLE_DATA: 'off', ASSISTANT_DELAY_MS: '0' };
  const settings = { ...readSettings(environment, folder), rateLimits: false };
  const db = openDatabase(settings.dataDir);
  const { version } = readJson(fromRoot('package.json'));
  const app = await buildApp({
    db,
    settings,
    now: () => clock.now,
    release: { version, clientDir: fromRoot('dist/client') },
    log: process.stderr,
    startWorker: workersIn(pathToFileURL(fromRoot('dist/server/worker.js')).href),
    messengers: CHANNELS.map((name) => aMessenger(name, blocked)),
  });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });

  async function aCaller() {
    const context = await request.newContext({ baseURL: url, failOnStatusCode: true });
    const call = async <Reply>(method: string, path: string, data?: object): Promise<Reply> =>
      (await context.fetch(`/api${path}`, { method, data })).json();
    return { context, call };
  }

  const owner = await aCaller();
  await owner.call('POST', '/operators', { name: 'Анна', password: PASSWORD });
  const florist = await aCaller();
  for (const [caller, path] of [
    [owner, '/operators'],
    [florist, '/session'],
  ] as const) {
    await caller.call('POST', path, { name: 'Вера', password: PASSWORD });
  }

  async function chatOf(name: string) {
    const [chat] = await owner.call<WireChat[]>('GET', `/chats?q=${encodeURIComponent(name)}`);
    if (chat?.name !== name) throw new Error(`There is no chat with ${name}.`);
    return chat;
  }

  return {
    url,
    clock,
    blocked,
    owner,
    florist,
    chatOf,

    async receive(channel: MessengerName, name: string, text: string) {
      const from = { customerId: name, name };
      const message = { from, text, externalId: randomUUID(), sentAt: clock.now, attachments: [] };
      const data: Update[] = [{ kind: 'message', ...message }];
      await owner.context.post(`/webhooks/${channel}`, { data });
    },

    /** Waits until the chat ends in a reply that has left the queue. */
    async answered(chatId: string) {
      const last = async () =>
        (await owner.call<WireMessage[]>('GET', `/chats/${chatId}/messages`)).at(-1)?.status;
      await expect.poll(last, { intervals: [20], timeout: 30_000 }).toMatch(/sent|failed/);
    },

    async close() {
      await Promise.all([owner, florist].map(({ context }) => context.dispose()));
      await app.close();
      await db.destroy();
      rmSync(folder, { recursive: true });
    },
  };
}
