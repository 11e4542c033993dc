import { eraseChat } from '../../src/server/shop/chats/erase';
import { listChats } from '../../src/server/shop/chats/lists';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import type { WireAnalytics } from '../../src/contract/analytics';
import { handoffReason } from '../../src/contract/handoff';
import type { Author } from '../../src/contract/message';
import { migrate } from '../../src/server/platform/database/migrate';
import { DATABASE_FILE } from '../../src/server/platform/database/open';
import { createChat, findChatAt } from '../../src/server/shop/chats/store';
import { appendMessage } from '../../src/server/shop/messages/store';
import { MIGRATIONS } from '../../src/server/shop/schema/migrations';
import { aTempFolder } from '../support/server/cleanup';
import { aServer, bodyOf, expectFailure, TestServer } from '../support/server/test-server';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WEEKDAYS = ['Пн', 'Вт', 'Ср', 'Чт', 'Пт', 'Сб', 'Вс'];

interface Line {
  chat: string;
  author: Author;
  at: number;
  countsAsReply?: boolean;
  sources?: string[];
}

const analyticsOf = (server: TestServer, days = 7) =>
  bodyOf<WireAnalytics>(server.get(`/api/analytics?days=${days}`));

const barsOf = ({ weekdays, hours }: WireAnalytics) => [
  ...weekdays.filter(({ chats }) => chats).map(({ name, chats }) => `${name}: ${chats}`),
  ...hours.filter(({ messages }) => messages).map(({ hour, messages }) => `${hour}h: ${messages}`),
];

const store = (server: TestServer, lines: Line[]) =>
  server.write(async (tx) => {
    for (const { chat: name, at, countsAsReply = true, ...message } of lines) {
      const from = { channel: 'site', customerId: name, name, aiEnabled: true } as const;
      const chat = (await findChatAt(tx.db, from)) ?? (await createChat(tx, from));
      const reply = countsAsReply ? 'operator.replied' : 'time.passed';
      const step = { type: message.author === 'customer' ? 'customer.wrote' : reply };
      await appendMessage({ ...tx, now: at }, chat, { ...message, content: 'Текст' }, step);
    }
  });

/** The definitions applied to every message, with no stored totals and no Luxon. None has sources. */
function reference(lines: Line[], now: number, days: number, timeZone: string) {
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const dateOf = (at: number) => Date.parse(clock.format(at).slice(0, 10));
  const hourOf = (at: number) => Number(clock.format(at).slice(11, 13));
  const today = dateOf(now);
  const dates = Array.from({ length: days }, (_, back) => today - back * DAY);
  const countChats = (some: Line[]) => new Set(some.map(({ chat }) => chat)).size;
  const asked = lines
    .filter(({ author }) => author === 'customer')
    .map((line) => ({ ...line, date: dateOf(line.at), hour: hourOf(line.at) }))
    .filter(({ date }) => dates.includes(date));

  const isReply = (line: Line) => line.author !== 'customer' && line.countsAsReply !== false;
  const waits = lines
    .flatMap((reply, index) => {
      if (!isReply(reply) || !dates.includes(dateOf(reply.at))) return [];
      const earlier = lines.slice(0, index).filter(({ chat }) => chat === reply.chat);
      const unanswered = earlier.slice(earlier.findLastIndex(isReply) + 1);
      const question = unanswered.find(({ author }) => author === 'customer');
      return question ? [{ by: reply.author, ms: Math.max(0, reply.at - question.at) }] : [];
    })
    .sort((a, b) => a.ms - b.ms);
  function waitsFor(...authors: Author[]) {
    const some = waits.filter(({ by }) => authors.includes(by)).map(({ ms }) => ms);
    const count = some.length;
    const seconds = (ms: number) => (count ? Math.round(ms / 1000) : null);
    return {
      count,
      medianSeconds: seconds((some[(count - 1) >> 1]! + some[count >> 1]!) / 2),
      p90Seconds: seconds(some.find((_, index) => (index + 1) * 10 >= count * 9)!),
    };
  }
  const replies = lines.filter(
    ({ author, at }) => author === 'operator' && dates.includes(dateOf(at)),
  );
  const people = waitsFor('operator');

  return {
    days,
    totalChats: countChats(lines),
    activeChats: countChats(asked),
    messagesToday: lines.filter(({ at }) => dateOf(at) === today).length,
    weekdays: WEEKDAYS.map((name, index) => ({
      name,
      chats: dates
        .filter((date) => new Date(date).getUTCDay() === (index + 1) % 7)
        .reduce((sum, date) => sum + countChats(asked.filter((line) => line.date === date)), 0),
    })),
    hours: Array.from({ length: 24 }, (_, hour) => ({
      hour,
      messages: asked.filter((line) => line.hour === hour).length,
    })),
    firstReply: waitsFor('operator', 'assistant'),
    // With no opening hours, the shop is always open.
    replyTime: { people, assistant: waitsFor('assistant'), outsideHours: 0, hasHours: false },
    operators: replies.length
      ? [{ id: null, chats: countChats(replies), replies: replies.length, replyTime: people }]
      : [],
    orders: { count: 0, revenue: 0, samples: 0 },
    assistant: { answeredAlone: 0, handoffs: [] },
    hasSamples: false,
  };
}

/** Near `moment` or weeks from it, often on the edge of a quarter hour, and in no order. */
const linesAround = (moment: number) =>
  fc.array(
    fc.record({
      chat: fc.constantFrom('Анна', 'Борис', 'Вера', 'Глеб'),
      author: fc.constantFrom<Author>('customer', 'customer', 'operator', 'assistant'),
      countsAsReply: fc.constantFrom(true, true, false),
      at: fc
        .tuple(
          fc.oneof(...[8, 150, 3500].map((max) => fc.integer({ min: -max, max }))),
          fc.constantFrom(-1, 0, 421_700),
        )
        .map(([quarters, ms]) => moment + quarters * 15 * MINUTE + ms),
    }),
    { minLength: 30, maxLength: 60 },
  );

test('an empty shop has zeroes for seven days, and no wait', async () => {
  const server = await aServer();

  expect(await bodyOf(server.get('/api/analytics'))).toMatchObject(
    reference([], server.now, 7, 'UTC'),
  );
});

test.each(['0', '31', '-1', '1.5', '1e1', '', 'неделя', '7&days=8'])(
  'days=%s is refused',
  async (days) => {
    const response = await (await aServer()).get(`/api/analytics?days=${days}`);

    expectFailure(response, 400, 'invalid_request', /«days» должно быть целым числом от 1 до 30/);
  },
);

test('7 March at 21:30 UTC is 8 March in Moscow, and follows the shop to another zone', async () => {
  const server = await aServer();
  server.now = Date.parse('2026-03-07T21:30:00Z');
  await server.aChat();
  server.now = Date.parse('2026-03-08T09:00:00Z');

  expect(await analyticsOf(server, 1)).toMatchObject({ activeChats: 1, messagesToday: 1 });
  expect(barsOf(await analyticsOf(server))).toEqual(['Вс: 1', '0h: 1']);

  await server.restart({ shopTimezone: 'Europe/Kaliningrad' });
  expect(await analyticsOf(server, 1)).toMatchObject({ activeChats: 0, messagesToday: 0 });
  expect(barsOf(await analyticsOf(server))).toEqual(['Сб: 1', '23h: 1']);
});

test('a message sent again under the same id is counted once', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  await chat.write('Есть пионы?', 'question');
  await chat.write('Есть пионы?', 'question');

  expect(await analyticsOf(server)).toMatchObject({ messagesToday: 2 });
});

test('a wait runs from the first question, past a greeting, to the day of the reply', async () => {
  const server = await aServer();
  const start = server.now - DAY;
  await store(server, [
    { chat: 'Анна', author: 'customer', at: start },
    { chat: 'Анна', author: 'assistant', at: start + MINUTE, countsAsReply: false },
    { chat: 'Анна', author: 'customer', at: start + 2 * MINUTE },
    { chat: 'Анна', author: 'operator', at: start + DAY },
    { chat: 'Анна', author: 'operator', at: start + DAY + MINUTE },
  ]);

  expect(await analyticsOf(server, 1)).toMatchObject({
    activeChats: 0,
    firstReply: { count: 1, medianSeconds: 86_400, p90Seconds: 86_400 },
  });
});

test('removed samples leave no trace, and one that is kept is still a sample', async () => {
  const [server, keeper] = [
    await aServer({ sampleData: true }),
    await aServer({ sampleData: true }),
  ];
  expect(await analyticsOf(server)).toMatchObject({ activeChats: 8, hasSamples: true });
  await keeper.reply((await keeper.chats())[0]!.id, 'Добрый день');
  await server.removeSamples();
  await keeper.removeSamples();

  expect(await analyticsOf(server)).toMatchObject(reference([], server.now, 7, 'UTC'));
  expect(await analyticsOf(keeper)).toMatchObject({ totalChats: 1, hasSamples: true });
});

test('an erased chat leaves the finished days, and they are still watched afterwards', async () => {
  const server = await aServer();
  const yesterday = (chat: string): Line[] => [{ chat, author: 'customer', at: server.now - DAY }];
  await store(server, yesterday('Анна'));
  expect(await analyticsOf(server)).toMatchObject({ activeChats: 1 });

  const [chat] = await server.chats();
  await bodyOf(server.app.inject({ method: 'DELETE', url: `/api/chats/${chat!.id}` }));
  expect(await analyticsOf(server)).toMatchObject({ activeChats: 0 });

  await store(server, yesterday('Борис'));
  expect(await analyticsOf(server)).toMatchObject({ activeChats: 1 });
});

test('messages stored before Analytics existed are counted, and their waits go on', async () => {
  const moment = Date.parse('2026-03-01T09:00:00Z');
  const [drawn] = fc.sample(linesAround(moment), { seed: 8, numRuns: 1 });
  const lines: Line[] = drawn!.map((line) => ({ ...line, countsAsReply: true }));
  lines.push({ chat: 'Дарья', author: 'customer', at: moment });
  const dataDir = aTempFolder();
  const old = new Sqlite(join(dataDir, DATABASE_FILE));
  migrate(old, MIGRATIONS.slice(0, 1));
  const addChat = old.prepare(`
    INSERT OR IGNORE INTO chats
      (id, channel, customer_id, name, name_folded, tags, ai_enabled, updated_at, version)
    VALUES (:chat, 'site', :chat, :chat, :chat, '[]', 1, :at, 1)`);
  const addMessage = old.prepare(`
    INSERT INTO messages (chat_id, author, content, created_at, sources, version)
    VALUES (:chat, :author, 'Текст', :at, '[]', 1)`);
  old.transaction(() => lines.forEach((line) => [addChat.run(line), addMessage.run(line)]))();
  old.close();

  const server = await aServer({ dataDir });
  const chats = [...new Set(lines.map(({ chat }) => chat))];
  const replies = chats.map((chat): Line => ({ chat, author: 'operator', at: server.now }));
  await store(server, replies);

  expect(await analyticsOf(server, 30)).toMatchObject(
    reference([...lines, ...replies], server.now, 30, 'Europe/Moscow'),
  );
});

test('answers stored before they had a counter are counted', async () => {
  const dataDir = aTempFolder();
  const old = new Sqlite(join(dataDir, DATABASE_FILE));
  migrate(old, MIGRATIONS.slice(0, 1));
  old.exec(`
    INSERT INTO chats
      (id, channel, customer_id, name, name_folded, tags, ai_enabled, updated_at, version)
    SELECT value, 'site', value, value, value, '[]', 1, 0, 1
    FROM json_each('["alone", "helped", "greeted"]');
    INSERT INTO messages (chat_id, author, sources, content, created_at, version)
    SELECT *, 'Текст', ${Date.parse('2026-03-07T08:00Z')}, 1 FROM (VALUES
      ('alone', 'customer', '[]'), ('alone', 'assistant', '["1"]'),
      ('helped', 'customer', '[]'), ('helped', 'assistant', '["1"]'), ('helped', 'operator', '[]'),
      ('greeted', 'customer', '[]'), ('greeted', 'assistant', '[]'))`);
  old.close();

  expect((await analyticsOf(await aServer({ dataDir }), 1)).assistant.answeredAlone).toBe(1);
});

test.each([
  ['Europe/Moscow', 'a steady offset', '2026-03-07T21:00Z'],
  ['Asia/Kolkata', 'a half-hour offset', '2026-03-07T18:30Z'],
  ['Asia/Kathmandu', 'a quarter-hour offset', '2026-03-07T18:15Z'],
  ['Europe/Berlin', 'a skipped hour', '2026-03-29T01:00Z'],
  ['Europe/Berlin', 'a repeated hour', '2026-10-25T01:00Z'],
  ['Australia/Lord_Howe', 'a half-hour change', '2026-04-04T15:00Z'],
  ['America/Havana', 'a skipped midnight', '2026-03-08T05:00Z'],
  ['America/Havana', 'a repeated midnight', '2026-11-01T05:00Z'],
  ['America/Santiago', 'a repeated last hour', '2026-04-05T03:00Z'],
])(
  'in %s, with %s, figures match the reference between writes, erasures and midnights',
  async (shopTimezone, _, time) => {
    const server = await aServer({ shopTimezone });
    const moment = Date.parse(time);
    const minutesLater = fc.oneof(...[120, 4000, 43_000].map((max) => fc.nat(max)));
    const periods = fc.oneof(fc.constantFrom(1, 2, 30), fc.integer({ min: 1, max: 30 }));

    await fc.assert(
      fc.asyncProperty(linesAround(moment), minutesLater, periods, async (lines, later, days) => {
        let stored: Line[] = [];
        const check = async () =>
          expect(await analyticsOf(server, days)).toMatchObject(
            reference(stored, server.now, days, shopTimezone),
          );
        const add = async (some: Line[]) => {
          await store(server, some);
          stored.push(...some);
          await check();
        };
        const erase = (isChosen: (name: string) => boolean) =>
          server.write(async (tx) => {
            for (const chat of (await listChats(tx.db, {}, {})).rows)
              if (isChosen(chat.name)) await eraseChat(tx, chat);
          });
        server.now = moment + later * MINUTE;
        await erase(() => true);
        await check();
        await add(lines.slice(0, -12));
        for (const line of lines.slice(-12, -10)) await add([line]);
        // These leave the finished days alone, so they are merged with what is in memory.
        await add(lines.slice(-10).map((line) => ({ ...line, at: server.now })));

        await erase((name) => name === 'Анна');
        stored = stored.filter(({ chat }) => chat !== 'Анна');
        await check();

        for (const shift of [DAY, -2 * DAY]) {
          server.now += shift;
          await check();
        }
      }),
      { seed: 8 + moment / MINUTE, numRuns: 8 },
    );
  },
  30_000,
);

describe("the assistant's figures", () => {
  const MIDNIGHT = Date.parse('2026-03-06T21:00:00Z');
  const LINES = {
    question: { author: 'customer' as Author },
    answer: { author: 'assistant' as Author, sources: ['entry'] },
    greeting: { author: 'assistant' as Author },
    operator: { author: 'operator' as Author },
  };

  /** Steps before a `|` happen in the last moment of yesterday. An unknown one is a hand-off's reason. */
  async function play(server: TestServer, chat: string, script: string) {
    let at = script.includes('|') ? MIDNIGHT - 1 : MIDNIGHT;
    for (const step of script.split(' ')) {
      if (step === '|') at = MIDNIGHT;
      else if (step in LINES)
        await store(server, [{ chat, at, ...LINES[step as keyof typeof LINES] }]);
      else {
        const [row] = await server.chats(chat);
        const handoff = { chat_id: row!.id, reason: handoffReason.parse(step), created_at: at };
        await server.db.insertInto('handoffs').values(handoff).execute();
      }
    }
  }

  test.each([
    ['question answer question answer', 1],
    ['question greeting', 0],
    ['question answer operator', 0],
    ['operator question answer', 0],
    ['question answer question complaint', 0],
    ['question unknown operator | question answer', 1],
    ['question answer | question', 0],
    ['question | answer', 0],
  ])('«%s» counts as %i answered alone today', async (script, answeredAlone) => {
    const server = await aServer();
    await play(server, 'Анна', script);
    await play(server, 'Борис', 'question operator');

    expect((await analyticsOf(server, 1)).assistant.answeredAlone).toBe(answeredAlone);
  });

  test.each([
    ['question | answer', 1, 1],
    ['question answer | question', 1, 0],
    // That question waits.
    ['answer | question', 1, 0],
    ['question answer | question answer', 1, 1],
    ['question answer | operator', 1, 0],
    ['question answer | complaint', 1, 0],
    ['operator | question answer', 1, 0],
    ['question complaint | question answer', 1, 0],
    ['greeting | answer', 0, 0],
  ])('«%s» is %i active and %i answered alone in two days', async (script, active, alone) => {
    const server = await aServer();
    await play(server, 'Анна', script);

    expect(await analyticsOf(server, 2)).toMatchObject({
      activeChats: active,
      assistant: { answeredAlone: alone },
    });
  });

  test('what lands in a finished day after it was summed is counted', async () => {
    const server = await aServer();
    const figuresAfter = async (script: string) => {
      await play(server, 'Анна', script);
      return (await analyticsOf(server, 2)).assistant;
    };

    expect(await figuresAfter('question greeting |')).toEqual({ answeredAlone: 0, handoffs: [] });
    expect(await figuresAfter('answer |')).toEqual({ answeredAlone: 1, handoffs: [] });
    await figuresAfter('unknown');
    expect(await figuresAfter('unknown |')).toEqual({
      answeredAlone: 0,
      handoffs: [{ reason: 'unknown', count: 2 }],
    });
  });

  test('hand-offs of the period are counted by reason, commonest first', async () => {
    const server = await aServer();
    await play(server, 'Анна', 'question person | unknown complaint');
    await play(server, 'Борис', 'question unknown');

    expect((await analyticsOf(server, 1)).assistant.handoffs).toEqual([
      { reason: 'unknown', count: 2 },
      { reason: 'complaint', count: 1 },
    ]);
  });
});
