import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { flush } from '../../../src/server/platform/disk';
import { aCustomer } from '../../e2e/support/api';
import { ServerProcess } from '../../e2e/support/server-process';
import { readSet } from '../assistant/sets';
import { enlarged } from '../assistant/speed';
import { timed } from '../figures';
import { buildShop, LONGEST_CHAT } from './build-shop';

const LONGEST_MESSAGE = 16_000;
const ENTRY_LENGTH = 2_000;
const filled = (fragment: string, length: number) => fragment.repeat(length).slice(0, length);

/** Every word is new to the search index. */
const distinctWords = (seed: number) =>
  Array.from({ length: 1_000 }, (_, at) => `${((at + seed) * 7_919 ** 3).toString(36)}`.repeat(2))
    .join(' ')
    .slice(0, LONGEST_MESSAGE);

const WORST_MESSAGES = [
  ...['1-31 мая ', 'доставка? ', '8 (916) ', '([', '1 '].map((one) => filled(one, LONGEST_MESSAGE)),
  distinctWords(1),
];

const agent = new Agent({ keepAlive: true });

/** The longest that a trivial request waited while `work` ran, and the most memory in use, with workers'. */
export async function watch(shop: ServerProcess, work: () => Promise<unknown>) {
  const seen = { stallMs: 0, megabytes: 0, isOver: false };
  const ping = () =>
    new Promise((resolve, reject) => {
      get(`${shop.url}/api/health`, { agent }, (reply) => reply.resume().on('end', resolve)).on(
        'error',
        reject,
      );
    });
  async function keep(measure: () => Promise<unknown>, everyMs: number) {
    while (!seen.isOver) await measure().then(() => pause(everyMs));
  }
  await ping();
  const watchers = [
    keep(async () => (seen.stallMs = Math.max(seen.stallMs, await timed(ping))), 2),
    keep(async () => {
      const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'rss=,pid=,ppid=']);
      const kilobytes = stdout
        .split('\n')
        .map((line) => line.trim().split(/ +/).map(Number))
        .reduce((sum, [rss, ...ids]) => (ids.includes(shop.pid!) ? sum + rss! : sum), 0);
      seen.megabytes = Math.max(seen.megabytes, kilobytes / 1024);
    }, 200),
  ];
  const tookMs = await timed(work).finally(() => (seen.isOver = true));
  await Promise.all(watchers);
  return { ...seen, tookMs };
}

async function until(isSo: () => unknown) {
  while (!(await isSo())) await pause(100);
}

function addLongEntries(sqlite: Sqlite.Database) {
  const { guide } = readSet('florist');
  const add = sqlite.prepare(
    `INSERT INTO guide_entries (id, kind, subject, body, tags, version) VALUES (?, ?, ?, ?, '[]', 0)`,
  );
  const bodies = guide.map(({ body }) => body);
  sqlite.transaction(() => {
    for (const [at, { id, kind, subject }] of enlarged(guide).entries()) {
      const from = at % bodies.length;
      const text = [...bodies.slice(from), ...bodies.slice(0, from)].join(' ');
      add.run(id, kind, subject, text.slice(0, ENTRY_LENGTH));
    }
  })();
}

export async function benchStalls(): Promise<void> {
  const shop = new ServerProcess({
    RATE_LIMITS: 'off',
    DAILY_BACKUP: 'off',
    LOG_LEVEL: 'warn',
    ASSISTANT_DELAY_MS: '0',
  });
  const file = join(shop.dataDir, DATABASE_FILE);
  copyFileSync(await buildShop('large'), file);
  // Or the server's first checkpoint would wait for the whole copy to reach the disk.
  await flush(file);
  const sqlite = new Sqlite(file);
  addLongEntries(sqlite);

  async function call(path: string, method = 'GET') {
    const response = await fetch(`${shop.url}/api${path}`, { method });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return response.json();
  }
  async function isAnswered(texts: string[]) {
    const customer = await aCustomer(shop);
    for (const text of texts) await customer.write(text);
    await until(async () => (await customer.messages()).length > texts.length);
  }
  const backups = join(shop.dataDir, 'backups');
  const erasedAt = sqlite.prepare('SELECT erased_at FROM shop').pluck();

  const cases: Record<string, { before?: () => Promise<unknown>; work: () => Promise<unknown> }> = {
    Idle: { work: () => pause(3_000) },
    'The first question to 5,000 entries': { work: () => isAnswered(['Сколько стоит доставка?']) },
    'A conflict check': { work: () => call('/assistant/conflicts') },
    'The worst legal messages': {
      async work() {
        for (const text of WORST_MESSAGES) await isAnswered([text]);
      },
    },
    'Thirty of them at once': {
      work: () => isAnswered(Array.from({ length: 30 }, (_, at) => WORST_MESSAGES[at % 6]!)),
    },
    'Erasing a chat of 100 messages': { work: () => call('/chats/chat-7', 'DELETE') },
    'Erasing a chat of 10,000': { work: () => call(`/chats/${LONGEST_CHAT}`, 'DELETE') },
    'Erasing those thirty': {
      work: async () => call(`/chats/${(await call('/chats?limit=1'))[0].id}`, 'DELETE'),
    },
    'The compaction': {
      before: () => (sqlite.exec('UPDATE shop SET erased_at = 0'), shop.restart()),
      work: () => until(() => erasedAt.get() === null),
    },
    'The daily backup': {
      before: () => shop.restart({ DAILY_BACKUP: 'on' }),
      work: () =>
        until(
          () => existsSync(backups) && readdirSync(backups).some((name) => name.endsWith('.gz')),
        ),
    },
  };

  try {
    await shop.start();
    const rows: Record<string, object> = {};
    let idleMs: number | undefined;
    for (const [name, { before, work }] of Object.entries(cases)) {
      await before?.();
      const { stallMs, megabytes, tookMs } = await watch(shop, work);
      idleMs ??= stallMs;
      rows[name] = {
        'longest stall, ms': Math.round(stallMs),
        'ratio to idle': Number((stallMs / idleMs).toFixed(1)),
        'took, s': Number((tookMs / 1000).toFixed(1)),
        'memory, MB': Math.round(megabytes),
      };
    }
    console.table(rows);
    console.log('Targets: under 100 ms, and under 400 MB.');
  } finally {
    sqlite.close();
    agent.destroy();
    await shop.dispose();
  }
}
