import sharp from 'sharp';
import type { WireMessage } from '../../../../src/contract/message';
import { readSettings } from '../../../../src/server/admin/settings';
import { loadMessengers } from '../../../../src/server/channels/hub';
import type { Messenger } from '../../../../src/server/channels/messenger';
import type { Content, FakeCustomer, Manner } from '../../../support/messengers/fake-messenger';
import { afterTest } from '../../../support/server/cleanup';
import { TestServer } from '../../../support/server/test-server';
import type { Subject } from './fakes';
import { addAccountTo, eventually, Operator } from './operator';

jest.setTimeout(120_000);

const ENV = {
  LOG_LEVEL: 'debug',
  SAMPLE_DATA: 'off',
  NEW_CHAT_AI: 'off',
  TRUST_PROXY: '127.0.0.1',
};

export const vera: FakeCustomer = { id: 1, name: 'Вера Соколова' };
export const oleg: FakeCustomer = { id: 2, name: 'Олег Лапин' };

export const RUSSIAN = expect.stringMatching(/[а-я]{3,} .*[а-я]{3,}/i);
/** Any status that says the messenger took a message. */
export const TAKEN = expect.stringMatching(/^(sent|delivered|read)$/);

export const text = (words: string): Content => ({ kind: 'text', text: words });

export const WITH_ASSISTANT = { NEW_CHAT_AI: 'on', ASSISTANT_DELAY_MS: '0' };

export const aPicture = (width = 64, height = 48) =>
  sharp({ create: { width, height, channels: 3, background: 'crimson' } })
    .png()
    .toBuffer();

/** The real server, connected to a fake. When the test ends, the token must have leaked nowhere. */
export async function aConnectedShop(subject: Subject, env: Record<string, string> = {}) {
  const fake = await subject.start();
  afterTest(() => fake.close());
  const server = new TestServer();
  Object.defineProperty(server, 'now', { get: Date.now });
  server.engine = undefined;
  server.reconnectMs = 20;
  server.settings = readSettings({ ...ENV, ...fake.env, ...env }, server.folder);
  await addAccountTo(server.settings.dataDir);
  const operator = new Operator();

  let deadline = new AbortController();
  /** Without the pause between a chat's sends, which would hide a 429 that was not honoured. */
  const hurried = (messenger: Messenger): Messenger => ({
    ...messenger,
    limits: { ...messenger.limits, chatIntervalMs: 0, pollIntervalMs: 0 },
    send: (part, signal) => messenger.send(part, AbortSignal.any([signal, deadline.signal])),
  });

  async function start() {
    server.messengers = (await loadMessengers(server.settings.messengers)).map(hurried);
    await server.start();
    operator.origin = await server.address();
    fake.deliverTo(operator.origin);
  }
  await start();
  afterTest(async () => {
    await server.stop();
    const said = [...server.log, ...operator.seen];
    expect(said.filter((line) => line.includes(fake.token))).toEqual([]);
  });
  await operator.signIn();
  await eventually(() => expect(fake.isReady?.()).not.toBe(false));

  const confirmed = () => eventually(() => expect(fake.unconfirmed()).toBe(0));

  /** The customer's one chat, once the messenger has nothing left to deliver and no file is due. */
  async function chatOf({ name }: FakeCustomer) {
    await confirmed();
    return eventually(async () => {
      const chats = (await operator.chats()).filter((chat) => chat.name === name);
      expect(chats).toHaveLength(1);
      const messages = await operator.messages(chats[0]!.id);
      const attachments = messages.flatMap((message) => message.attachments);
      expect(attachments.filter(({ state }) => state === 'pending')).toEqual([]);
      const texts = messages.map(({ content }) => content);
      return { ...chats[0]!, messages, attachments, texts };
    });
  }

  return {
    fake,
    server,
    operator,
    chatOf,
    confirmed,
    /** Brings forward the deadline of the sends in flight. */
    timeOutSends() {
      deadline.abort();
      deadline = new AbortController();
    },
    /** Stops the server, and starts it again after `meanwhile`. */
    async restart(meanwhile?: () => unknown) {
      await server.stop();
      meanwhile?.();
      await start();
    },
    hears(customer: FakeCustomer, ...contents: (Content & Manner)[]) {
      fake.write(customer, ...contents);
      return chatOf(customer);
    },
    /** The message once it has left the queue. */
    outcomeOf: ({ chatId, id }: WireMessage) =>
      eventually(async () => {
        const message = (await operator.messages(chatId)).find((each) => each.id === id)!;
        expect(message.status).not.toBe('queued');
        return message;
      }),
    received: ({ id }: FakeCustomer) =>
      fake.delivered.filter(({ customerId }) => customerId === id).map((each) => each.text),
    attemptsAt: ({ id }: FakeCustomer) =>
      fake.attempts.filter(({ customerId }) => customerId === id).map(({ at }) => at),
  };
}
