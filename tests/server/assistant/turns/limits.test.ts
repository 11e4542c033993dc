import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, stop } from 'esbuild';
import { sql } from 'kysely';
import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { INDEX_RETRY_MS } from '../../../../src/server/assistant/thinker';
import { MAX_RESUMPTIONS } from '../../../../src/server/assistant/turns/turns';
import { DATABASE_FILE } from '../../../../src/server/platform/database/open';
import { workersIn, type StartWorker } from '../../../../src/server/platform/worker';
import {
  ABOUT_DELIVERY,
  anAssistantShop,
  aStagedEngine,
  DELIVERY,
} from '../../../support/server/assistant-shop';
import { aTempFolder } from '../../../support/server/cleanup';
import { startInlineWorker } from '../../../support/server/inline-workers';
import { bodyOf } from '../../../support/server/test-server';

/** The real worker, but for two questions: one it thinks about for ever, and one ends its thread. */
async function aTroubledWorkerFile() {
  const folder = aTempFolder();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const outfile = join(folder, 'real.mjs');
  const options = { bundle: true, packages: 'external', platform: 'node', format: 'esm' } as const;
  await build({ ...options, entryPoints: ['src/server/worker.ts'], outfile });
  await stop();
  const file = join(folder, 'worker.mjs');
  writeFileSync(
    file,
    `import handle from './real.mjs';
    export default (call) => {
      while (call.input.text === 'Зависни');
      if (call.input.text === 'Упади') process.exit(1);
      return handle(call);
    };`,
  );
  return file;
}

test('a question that stalls or ends the thread goes to a person, once, and the next is answered', async () => {
  const startThread = workersIn(await aTroubledWorkerFile());
  const asked: unknown[] = [];
  const startWorker: StartWorker = (...how) => {
    const worker = startThread(...how);
    return {
      stop: worker.stop,
      run(task, input, limits) {
        const { text, texts = [] } = input as { text?: string; texts?: string[] };
        asked.push(...texts, ...(text ? [text] : []));
        const deadlineMs = text === 'Зависни' ? 100 : limits.deadlineMs;
        return worker.run(task, input, { ...limits, deadlineMs });
      },
    };
  };
  const { server, asks } = await anAssistantShop({ startWorker });

  for (const text of ['Зависни', 'Упади']) {
    const customer = await asks(text);
    expect(await customer.heard()).toEqual([STOCK_PHRASES.unknown]);
    expect(await customer.state()).toMatchObject({ handoff_reason: 'unknown', unread_count: 1 });
  }
  expect(await (await asks(ABOUT_DELIVERY)).heard()).toEqual([DELIVERY]);
  expect(await bodyOf(server.get('/api/assistant/unanswered'))).toEqual([]);
  expect(await bodyOf(server.get('/api/assistant/conflicts'))).toEqual([]);
  expect(asked).toEqual(['Зависни', 'Упади', ABOUT_DELIVERY]);
  expect(server.log).toEqual(Array(2).fill(expect.stringContaining('Assistant fault')));
});

test('a Guide that cannot be indexed is left alone for a while, or until it changes', async () => {
  let tries = 0;
  let isBroken = true;
  const startWorker: StartWorker = (...how) => {
    const worker = startInlineWorker(...how);
    const run: typeof worker.run = (...task) =>
      isBroken ? Promise.reject(new Error(`Out of memory ${++tries}`)) : worker.run(...task);
    return { ...worker, run };
  };
  const { server, asks } = await anAssistantShop({ startWorker });
  const reply = async () => (await (await asks(ABOUT_DELIVERY)).heard())[0];

  expect([await reply(), await reply()]).toEqual(Array(2).fill(STOCK_PHRASES.unknown));
  expect(tries).toBe(2);
  server.now += INDEX_RETRY_MS;
  expect([await reply(), tries]).toEqual([STOCK_PHRASES.unknown, 3]);

  isBroken = false;
  await bodyOf(server.patch('/api/knowledge/peonies', { content: 'Пионов нет.' }));
  expect(await reply()).toBe(DELIVERY);
});

describe('a turn that was under way when the process ended', () => {
  async function midTurn() {
    const staged = aStagedEngine();
    const shop = await anAssistantShop({ engine: staged.engine });
    const customer = await shop.aCustomer(ABOUT_DELIVERY);
    await staged.next();
    return { ...shop, ...staged, customer };
  }

  test('is given to a person unread, once it has seen the process die three times', async () => {
    const { server, customer, next, asked, idle } = await midTurn();
    /** Starts anew on what is on the disk at this moment. */
    async function kill() {
      const dataDir = aTempFolder();
      await sql`VACUUM INTO ${join(dataDir, DATABASE_FILE)}`.execute(server.db);
      await server.restart({ dataDir });
    }
    for (let resumed = 0; resumed < MAX_RESUMPTIONS; resumed++) await kill().then(next);
    await kill();
    await idle();

    expect([await customer.heard(), asked]).toEqual([[STOCK_PHRASES.unknown], []]);
    await customer.resume();
    await customer.write(ABOUT_DELIVERY);
    expect((await next()).question.text).toBe(ABOUT_DELIVERY);
  });

  test('is taken up after any number of orderly stops', async () => {
    const { server, customer, next } = await midTurn();
    for (let stops = 0; stops <= MAX_RESUMPTIONS + 1; stops++) await server.restart().then(next);

    expect(await customer.heard()).toEqual([]);
  });
});

describe('a burst', () => {
  async function replyTo(texts: string[]) {
    const shop = await anAssistantShop({ assistantDelayMs: 3_600_000, rateLimits: false });
    const customer = await shop.aCustomer(texts[0]!);
    for (const text of texts.slice(1)) await customer.write(text);
    await shop.server.restart({ assistantDelayMs: 0 });
    await shop.idle();
    return customer.heard();
  }
  const thanks = 'Спасибо. '.repeat(1_500);

  test.each([
    ['of repeated dates', ['1-31 мая '.repeat(444)], STOCK_PHRASES.unknown],
    ['of thirty long messages', Array(30).fill('как? '.repeat(3_200)), STOCK_PHRASES.unknown],
    ['that is long and polite', [thanks], STOCK_PHRASES.thanks],
    ['whose end is past reading', [thanks, thanks, 'Верните деньги'], STOCK_PHRASES.unknown],
    ['of too many messages', [...Array(51).fill('Спасибо'), 'Отмена'], STOCK_PHRASES.unknown],
    ['that begins with a complaint', ['Верните деньги', thanks, thanks], STOCK_PHRASES.complaint],
  ])('%s gets one fitting reply', async (_what, texts, reply) => {
    expect(await replyTo(texts)).toEqual([reply]);
  });
});
