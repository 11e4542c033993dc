import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { fromRoot } from '../../../src/tooling/setup/project.js';
import { aCustomer } from '../../e2e/support/api';
import { percentile, printFigures, timed, type Figure } from '../figures';
import { LONGEST_CHAT } from './build-shop';
import { withShops, type Shops } from './with-shops';

const READS = 200;
const WARM_UP = 20;
const WRITERS = 20;
const WRITES_EACH = 250;
const CONNECTIONS = 50;

/** Common, rare, absent, a name, a phone, the wrong layout, two words, and one being typed. */
const QUERIES = [
  'доставка',
  'заказ 777',
  'холодильник',
  'алена',
  '8 916 100-05-00',
  'hjps',
  'пионы сколько',
  'тюльп',
];

/** Several paths are asked for at once. */
const PATHS: Record<string, (turn: number) => string | string[]> = {
  'A page of chats': () => '/chats?limit=50',
  'A page of messages': () => `/chats/${LONGEST_CHAT}/messages?limit=50`,
  'A page with notes': () => `/chats/${LONGEST_CHAT}/messages?limit=50&notes=true`,
  'Opening a chat': (turn) => [
    `/chats/chat-${turn + 1}/messages?limit=50&notes=true`,
    `/chats/chat-${turn + 1}`,
    `/chats/chat-${turn + 1}/customer`,
    `/orders?limit=50&chatId=chat-${turn + 1}`,
  ],
  'Waiting chats': () => '/chats?limit=50&waiting=true',
  'Chats in work': () => '/chats?limit=50&status=open',
  'One operator’s open chats': () => '/chats?limit=50&status=open&assignee=1',
  'Done chats': () => '/chats?limit=50&status=done',
  Spam: () => '/chats?limit=50&status=spam',
  'Chats of a channel': () => '/chats?limit=50&channel=telegram',
  'Chats with a tag': () => `/chats?limit=50&tag=${encodeURIComponent('Опт')}`,
  'Chats that no filter finds': () => '/chats?limit=50&channel=vk&tag=none',
  Tags: () => '/tags',
  Search: (turn) => `/chats?limit=50&q=${encodeURIComponent(QUERIES[turn % QUERIES.length]!)}`,
  '30-day analytics': () => '/analytics?days=30',
};

const agent = new Agent({ keepAlive: true });

/** Lighter than `fetch`, so that the client takes less of the machine from the server. */
export const call = (url: string, token?: string, body?: object) =>
  new Promise<void>((resolve, reject) => {
    const headers = body && {
      'content-type': 'application/json',
      authorization: `Bearer ${token}`,
    };
    request(url, { agent, method: body ? 'POST' : 'GET', headers }, (reply) => {
      if (reply.statusCode !== 200) reject(new Error(`${url}: ${reply.statusCode}`));
      reply.resume().on('end', resolve);
    })
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });

export async function compareReads(shops: Shops, paths: typeof PATHS): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, pathOf] of Object.entries(paths)) {
    const times = { large: [] as number[], small: [] as number[] };
    for (let turn = 0; turn < WARM_UP + READS; turn++) {
      for (const size of ['large', 'small'] as const) {
        const urls = [pathOf(turn)].flat().map((path) => `${shops[size].url}/api${path}`);
        const ms = await timed(() => Promise.all(urls.map((url) => call(url))));
        if (turn >= WARM_UP) times[size].push(ms);
      }
    }
    const [ours, baseline] = [percentile(times.large, 0.95), percentile(times.small, 0.95)];
    figures.push({
      name: `${name}, p95 ms`,
      ours,
      baseline,
      against: 'small shop',
      target: '≤ 2×',
    });
  }
  return figures;
}

async function writesPerSecond(url: string, tokens: string[], each: number): Promise<number> {
  const write = async (token: string) => {
    for (let turn = 0; turn < each; turn++) {
      const body = {
        content: `Здравствуйте, есть ли тюльпаны к ${turn} часам?`,
        clientId: `${each}-${turn}`,
      };
      await call(`${url}/api/site/messages`, token, body);
    }
  };
  return (tokens.length * each * 1000) / (await timed(() => Promise.all(tokens.map(write))));
}

const megabytesOf = (pid?: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

export const benchServer = () =>
  withShops(async (shops) => {
    const { large } = shops;
    const bare = fork(fromRoot('tests/bench/shop/bare-server.ts'), [
      join(large.dataDir, 'bare.db'),
    ]);
    try {
      const [bareUrl] = (await once(bare, 'message')) as [string];
      const sockets = Array.from(
        { length: CONNECTIONS },
        () => new WebSocket(`${large.url}/api/live`),
      );
      await Promise.all(sockets.map((socket) => once(socket, 'message')));
      const figures = await compareReads(shops, PATHS);
      const memory = (name: string): Figure => ({
        name,
        ours: megabytesOf(large.pid),
        baseline: megabytesOf(bare.pid),
        against: 'bare Fastify',
        target: '≤ 200 MB',
      });
      figures.push(memory(`Memory with ${CONNECTIONS} connections, MB`));
      for (const socket of sockets) socket.terminate();

      const tokens: string[] = [];
      while (tokens.length < WRITERS) tokens.push((await aCustomer(large)).token);
      const rates: number[] = [];
      for (const url of [large.url, bareUrl]) {
        await writesPerSecond(url, tokens, WARM_UP);
        rates.push(await writesPerSecond(url, tokens, WRITES_EACH));
      }
      figures.push({
        name: 'Durable messages a second',
        ours: rates[0]!,
        baseline: rates[1]!,
        against: 'bare Fastify',
        target: '≥ 0.5×',
      });
      figures.push(memory('Memory after those, with the assistant’s worker, MB'));
      printFigures(figures);
    } finally {
      bare.kill();
      agent.destroy();
    }
  });
