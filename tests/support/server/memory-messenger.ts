import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../../src/server/admin/settings';
import {
  Messenger,
  MessengerFault,
  type MessengerName,
  type Update,
} from '../../../src/server/channels/messenger';
import { afterTest } from './cleanup';
import { TestServer } from './test-server';

const from = { customerId: '501', name: 'Вера' };
type Fields<Kind> = Partial<Extract<Update, { kind: Kind }>>;

export const aMessage = (externalId: string, text: string, fields?: Fields<'message'>): Update => ({
  kind: 'message',
  from,
  externalId,
  sentAt: 1_000,
  text,
  attachments: [],
  ...fields,
});

export const anEdit = (externalId: string, text: string, editedAt: number): Update => ({
  kind: 'edit',
  from,
  externalId,
  text,
  editedAt,
});

/** Retries `check` until its expectations hold. */
export async function eventually<Result>(check: () => Result | Promise<Result>) {
  for (const deadline = Date.now() + 20_000; ; await sleep(10)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A messenger without a network. Its cursor counts the updates that were confirmed. */
export class MemoryMessenger implements Messenger {
  readonly name: MessengerName = 'telegram';
  readonly deduplicates = false;
  readonly limits: Messenger['limits'] = {
    textLength: 4096,
    captionLength: 1024,
    photoBytes: 1_000_000,
    albumSize: 10,
    buttons: { count: 5, titleLength: 80, textLength: 4_096, fitPhoto: true },
    sendsPerSecond: 1000,
    chatIntervalMs: 0,
  };
  readonly webhook: Messenger['webhook'] = {
    verify: ({ token, challenge }) => (token === 'ours' ? String(challenge) : null),
    read: (body, { signature }) => (signature === 'ours' ? JSON.parse(String(body)) : null),
  };
  account = 'bot';
  fault: MessengerFault | null = null;
  readonly cursors: (string | null)[] = [];
  readonly sent: string[] = [];
  private readonly updates: Update[] = [];
  private readonly events = new EventEmitter();

  push(...updates: Update[]) {
    this.updates.push(...updates);
    this.events.emit('update');
  }

  /** Resolves once the server has confirmed them. */
  deliver(...updates: Update[]) {
    this.push(...updates);
    return eventually(() => expect(this.cursors.at(-1)).toBe(String(this.updates.length)));
  }

  async check(_signal: AbortSignal) {
    // A refusal is about one message, and the messenger itself is well.
    if (this.fault && this.fault.kind !== 'refused') throw this.fault;
    return { account: this.account };
  }

  poll: Messenger['poll'] = async (cursor, signal) => {
    this.cursors.push(cursor);
    if (Number(cursor) >= this.updates.length) await once(this.events, 'update', { signal });
    return { updates: this.updates.slice(Number(cursor)), cursor: String(this.updates.length) };
  };

  download: Messenger['download'] = () =>
    Promise.reject(new MessengerFault('refused', 'Файла больше нет.'));

  send: Messenger['send'] = async ({ text }) => {
    if (this.fault) throw this.fault;
    return `out-${this.sent.push(text)}`;
  };
}

export async function aConnectedServer(
  messenger = new MemoryMessenger(),
  { engine, ...settings }: Partial<Settings> & { engine?: TestServer['engine'] } = {},
) {
  const server = new TestServer();
  server.messengers = [messenger];
  server.reconnectMs = 20;
  if (engine) server.engine = engine;
  await server.start(settings);
  afterTest(() => server.stop());
  const chat = async () => (await server.chats())[0]!;
  return { server, messenger, chat, messages: async () => server.messages((await chat()).id) };
}
