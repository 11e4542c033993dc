// A program written against a release. It knows the server only by HTTP, sockets and commands, and
// serves both to pin a release and to check a later build against it.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { parseEnv } from 'node:util';
import { expect } from '@playwright/test';
import { WebSocket } from 'ws';
import type { ServerProcess } from '../e2e/support/server-process';

type Headers = Record<string, string>;
export type Json = ReturnType<typeof JSON.parse>;

export const VERA = { id: 1, name: 'Вера Соколова' };

export function clientOf(server: ServerProcess, headers: Headers = {}) {
  const request = async (method: string, path: string, body?: object) => {
    const response = await fetch(server.url + path, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        connection: 'close',
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response;
  };
  const call = async (method: string, path: string, body?: object): Promise<Json> =>
    (await request(method, path, body)).json();

  return {
    headers,
    request,
    call,
    /** JSON as it is; a file as its type and checksum. */
    async read(path: string): Promise<Json> {
      const response = await request('GET', path);
      const type = response.headers.get('content-type')!;
      if (type.includes('json')) return response.json();
      const bytes = Buffer.from(await response.arrayBuffer());
      return { type, sha256: createHash('sha256').update(bytes).digest('hex') };
    },
    async connect(path: string) {
      const socket = new WebSocket(server.url + path, { headers });
      const frames: Json[] = [];
      socket.on('message', (data) => frames.push(JSON.parse(String(data))));
      await once(socket, 'open');
      return {
        frames,
        send: (frame: object) => socket.send(JSON.stringify(frame)),
        hears: (text: string) => expect.poll(() => JSON.stringify(frames)).toContain(text),
        close: () => socket.terminate(),
      };
    },
  };
}
type Client = ReturnType<typeof clientOf>;

export async function signedIn(server: ServerProcess, name: string, password: string) {
  const response = await clientOf(server).request('POST', '/api/session', { name, password });
  return clientOf(server, { cookie: response.headers.getSetCookie()[0]!.split(';')[0]! });
}

export const visitorOf = (server: ServerProcess, token: string) =>
  clientOf(server, { authorization: `Bearer ${token}` });

export async function readAll(client: Client, paths: string[]) {
  const answers: Record<string, Json> = {};
  for (const path of paths) answers[path] = await client.read(path);
  return answers;
}

/** The first frame for a client that last saw the first write. */
export async function replay(operator: Client) {
  const socket = await operator.connect('/api/live?since=1');
  await socket.hears('seq');
  socket.close();
  return socket.frames[0];
}

/** Makes one change of every kind, and returns what both sockets said meanwhile. */
export async function liveFrames(server: ServerProcess, anna: Client, boris: Client) {
  const { token } = await clientOf(server).call('POST', '/api/site/visitors', { name: 'Дина' });
  const site = await clientOf(server).connect('/api/site/live');
  site.send({ token });
  await site.hears('ready');
  const live = await anna.connect('/api/live');
  await live.hears('reset');

  await visitorOf(server, token).call('POST', '/api/site/messages', { content: 'Добрый день' });
  const [{ id: chatId }] = await anna.call('GET', '/api/chats');
  const colleague = await boris.connect('/api/live');
  for (const socket of [colleague, live]) socket.send({ type: 'viewing', chatId });
  await live.hears('"others":[{');
  await anna.call('POST', '/api/messages', { chatId, content: 'Слушаю вас', clientId: 'live' });
  await site.hears('Слушаю вас');
  await anna.call('POST', '/api/knowledge', { id: 'live', title: 'Лилии', content: 'Есть.' });
  await anna.call('POST', '/api/examples', { category: 'faq', query: 'Лилии?', response: 'Да.' });
  await anna.call('DELETE', '/api/knowledge/live');
  await anna.call('PATCH', '/api/shop', { assistantEnabled: false });
  await anna.call('DELETE', `/api/chats/${chatId}`);
  await live.hears('chat.deleted');

  for (const socket of [site, live, colleague]) socket.close();
  return { operator: live.frames, visitor: site.frames };
}

/** The commands and flags that `--help` lists. */
export const usageIn = (help: string) => [
  ...new Set(help.match(/(?<=^ +prilavok )[a-z]+( [a-z]+)?|--[a-z-]+/gm)),
];

export const defaultsIn = (envExample: string) => ({ ...parseEnv(envExample) });

/** Which of these settings stop a command when all of them are given nonsense. */
export async function checkedAmong(server: ServerProcess, names: string[]) {
  const nonsense = Object.fromEntries(names.map((name) => [name, 'не то значение']));
  const refusal = await server
    .run(['operator', 'list'], '', nonsense)
    .catch(({ stderr }) => stderr);
  return names.filter((name) => new RegExp(`\\b${name}\\b`).test(refusal));
}
