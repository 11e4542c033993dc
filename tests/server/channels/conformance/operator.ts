import { setTimeout as pause } from 'node:timers/promises';
import type { WireAttachment } from '../../../../src/contract/attachment';
import type { WireChat } from '../../../../src/contract/chat';
import type { WireMessage } from '../../../../src/contract/message';
import type { WireShop } from '../../../../src/contract/shop';
import { openDatabase } from '../../../../src/server/shop/database';
import { anAccount, PASSWORD } from '../../../support/server/accounts';

const PATIENCE_MS = 50_000;

/** Repeats a check until it passes. One that never does fails with its own last complaint. */
export async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let wait = 5; ; wait = Math.min(wait * 1.5, 100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(wait);
    }
  }
}

/** A webhook needs a public address, and a server with one needs an account. */
export async function addAccountTo(dataDir: string) {
  const db = openDatabase(dataDir);
  await anAccount({ db });
  await db.destroy();
}

/** The shop as its API shows it, over real HTTP. */
export class Operator {
  /** Changes when the server restarts. */
  origin = '';
  /** Every JSON reply so far. */
  readonly seen = new Set<string>();
  private cookie = '';

  async request(path: string, body?: object, method = body ? 'POST' : 'GET') {
    const isJson = body && !(body instanceof FormData);
    const response = await fetch(new URL(path, this.origin), {
      method,
      headers: { cookie: this.cookie, ...(isJson && { 'content-type': 'application/json' }) },
      body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response;
  }

  async call<Reply>(path: string, body?: object, method?: string): Promise<Reply> {
    const text = await (await this.request(`/api${path}`, body, method)).text();
    this.seen.add(text);
    return JSON.parse(text);
  }

  async signIn() {
    const { headers } = await this.request('/api/session', { name: 'Анна', password: PASSWORD });
    this.cookie = headers.getSetCookie()[0]!.split(';')[0]!;
  }

  chats() {
    return this.call<WireChat[]>('/chats');
  }

  messages(chatId: string) {
    return this.call<WireMessage[]>(`/chats/${chatId}/messages`);
  }

  channels() {
    return this.call<WireShop>('/shop').then(({ channels }) => channels);
  }

  reply(chatId: string, content: string, fields?: object) {
    return this.call<WireMessage>('/messages', { chatId, content, ...fields });
  }

  retry(message: WireMessage) {
    return this.call<WireMessage>(`/messages/${message.id}/retry`, {});
  }

  upload(chatId: string, bytes: Buffer, name = 'букет.png') {
    const form = new FormData();
    form.set('file', new Blob([new Uint8Array(bytes)]), name);
    return this.call<WireAttachment>(`/chats/${chatId}/uploads`, form);
  }

  async download(url: string | undefined) {
    const response = await this.request(url!);
    return { headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
  }
}
