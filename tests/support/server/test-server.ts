import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FastifyInstance, InjectOptions, LightMyRequestResponse } from 'fastify';
import type { WebSocket } from 'ws';
import type { WireChat } from '../../../src/contract/chat';
import type { LiveFrame } from '../../../src/contract/live';
import type { WireMessage } from '../../../src/contract/message';
import type { SiteFrame, SiteMessage } from '../../../src/contract/site';
import { readSettings, type Settings } from '../../../src/server/admin/settings';
import { buildApp } from '../../../src/server/app';
import type { Engine } from '../../../src/server/assistant/engine';
import type { Messenger } from '../../../src/server/channels/messenger';
import { openDatabase } from '../../../src/server/shop/database';
import type { Tx } from '../../../src/server/shop/events';
import type { Db } from '../../../src/server/shop/schema/tables';
import { afterTest, aTempFolder } from './cleanup';
import { startInlineWorker } from './inline-workers';
import { aSocket } from './test-socket';

const undecided: Engine = { decide: () => new Promise(() => undefined) };

let blankDatabase: Buffer | undefined;

/** Migrating takes longer than most tests, so it is done once in a file, and the result copied. */
export async function openTestDatabase(dataDir: string) {
  const file = join(dataDir, 'prilavok.db');
  if (!blankDatabase) {
    const folder = aTempFolder();
    const db = openDatabase(folder);
    // Kysely closes only a connection that it has used.
    await db.introspection.getTables();
    await db.destroy();
    blankDatabase = readFileSync(join(folder, 'prilavok.db'));
  }
  if (!existsSync(file)) {
    mkdirSync(dataDir, { recursive: true });
    writeFileSync(file, blankDatabase);
  }
  return openDatabase(dataDir);
}

/** The whole server over a SQLite file of its own, with a clock that stands still. */
export class TestServer {
  app!: FastifyInstance;
  db!: Db;
  now = Date.parse('2026-03-07T09:00:00Z');
  readonly log: string[] = [];
  readonly folder = aTempFolder();
  readonly clientDir = join(this.folder, 'client');
  settings = {
    ...readSettings({ LOG_LEVEL: 'error' }, this.folder),
    sampleData: false,
    assistantDelayMs: 3_600_000,
  };
  /** With the long delay, keeps the assistant out of tests about other things. */
  engine: Engine | undefined = undecided;
  startWorker = startInlineWorker;
  messengers?: Messenger[];
  reconnectMs?: number;

  async start(settings: Partial<Settings> = {}) {
    this.settings = { ...this.settings, ...settings };
    this.db = await openTestDatabase(this.settings.dataDir);
    this.app = await buildApp({
      db: this.db,
      now: () => this.now,
      settings: this.settings,
      startWorker: this.startWorker,
      engine: this.engine,
      messengers: this.messengers,
      reconnectMs: this.reconnectMs,
      release: { version: '1.2.3', clientDir: this.clientDir },
      log: { write: (line) => this.log.push(line) },
    });
  }

  async stop() {
    await this.app.close();
    await this.db.destroy();
  }

  async restart(settings?: Partial<Settings>) {
    await this.stop();
    await this.start(settings);
  }

  /** A write of the running server's, which its subscribers hear. */
  write<Result>(work: (tx: Tx) => Promise<Result>) {
    return this.app.running.journal.write(work);
  }

  get(url: string, options?: InjectOptions) {
    return this.app.inject({ url, ...options });
  }

  post(url: string, payload?: InjectOptions['payload'], options?: InjectOptions) {
    return this.app.inject({ method: 'POST', url, payload, ...options });
  }

  patch(url: string, payload: object) {
    return this.app.inject({ method: 'PATCH', url, payload });
  }

  chats(q?: string) {
    return bodyOf<WireChat[]>(this.get('/api/chats', { query: q === undefined ? {} : { q } }));
  }

  chat(id: string) {
    return bodyOf<WireChat>(this.get(`/api/chats/${id}`));
  }

  messages(chatId: string) {
    return bodyOf<WireMessage[]>(this.get(`/api/chats/${chatId}/messages`));
  }

  reply(chatId: string, content: string, fields?: object) {
    return bodyOf<WireMessage>(this.post('/api/messages', { chatId, content, ...fields }));
  }

  erase(chatId: string) {
    return bodyOf(this.app.inject({ method: 'DELETE', url: `/api/chats/${chatId}` }));
  }

  removeSamples() {
    return bodyOf(this.app.inject({ method: 'DELETE', url: '/api/samples' }));
  }

  async aVisitor(name?: string) {
    const { token } = await bodyOf<{ token: string }>(this.post('/api/site/visitors', { name }));
    const headers = { authorization: `Bearer ${token}` };
    const post = (body: object) => this.post('/api/site/messages', body, { headers });
    return {
      token,
      headers,
      post,
      write: (content: string, clientId?: string) =>
        bodyOf<SiteMessage>(post({ content, clientId })),
      messages: () => bodyOf<SiteMessage[]>(this.get('/api/site/messages', { headers })),
      connect: async () => {
        const page = await this.connect<SiteFrame>('/api/site/live');
        page.socket.send(JSON.stringify({ token }));
        expect(await page.next()).toEqual({ type: 'ready' });
        return page;
      },
    };
  }

  /** A visitor who has written once, and the id of their chat. */
  async aChat({ name, content = 'Здравствуйте' }: { name?: string; content?: string } = {}) {
    const visitor = await this.aVisitor(name);
    const first = await visitor.write(content);
    const [chat] = await this.chats();
    return { ...visitor, id: chat!.id, first };
  }

  async address() {
    if (!this.app.server.listening) await this.app.listen({ host: '127.0.0.1', port: 0 });
    return this.app.listeningOrigin;
  }

  async connect<Frame = LiveFrame>(path: string, options?: WebSocket.ClientOptions) {
    return aSocket<Frame>(`${await this.address()}${path}`, options);
  }
}

/** Starts without samples, and stops when the test ends. */
export async function aServer(settings?: Partial<Settings>) {
  const server = new TestServer();
  await server.start(settings);
  afterTest(() => server.stop());
  return server;
}

export async function bodyOf<Body>(request: Promise<LightMyRequestResponse>) {
  const response = await request;
  if (response.statusCode !== 200) throw new Error(`${response.statusCode} ${response.body}`);
  return response.json<Body>();
}

export const nextPageOf = (response: LightMyRequestResponse) =>
  /^<(.+)>; rel="next"$/.exec(String(response.headers.link))?.[1];

export async function allPages<Item>(server: TestServer, url: string, options?: InjectOptions) {
  const pages: Item[][] = [];
  for (let next: string | undefined = url; next;) {
    const response = await server.get(next, options);
    pages.push(response.json());
    next = nextPageOf(response);
  }
  return pages;
}

/** Checks the status and that the body is exactly a code and a Russian sentence. */
export function expectFailure(
  response: LightMyRequestResponse,
  status: number,
  error: string,
  message = /^[А-Я].+\.$/,
) {
  expect([response.statusCode, response.json()]).toEqual([
    status,
    { error, message: expect.stringMatching(message) },
  ]);
}
