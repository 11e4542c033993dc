import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { sql } from 'kysely';
import type { WireChat } from '../../../src/contract/chat';
import { fold } from '../../../src/contract/fold';
import { migrate } from '../../../src/server/platform/database/migrate';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { refreshCustomer } from '../../../src/server/shop/chats/edit';
import { eraseChat } from '../../../src/server/shop/chats/erase';
import { requireChat } from '../../../src/server/shop/chats/store';
import type { Tx } from '../../../src/server/shop/events';
import { applyEdit } from '../../../src/server/shop/messages/edits';
import { receiveMessage, requireMessage } from '../../../src/server/shop/messages/store';
import { MIGRATIONS } from '../../../src/server/shop/schema/migrations';
import { aTempFolder } from '../../support/server/cleanup';
import { allPages, aServer, bodyOf, type TestServer } from '../../support/server/test-server';

const found = async (server: TestServer, q: string) =>
  (await server.chats(q)).map(({ name }) => name);

/** A chat whose given message is no longer its last. */
async function aPastMessage(content: string) {
  const server = await aServer();
  const chat = await server.aChat({ name: 'Алёна', content });
  await chat.write('Жду');
  return { server, chat };
}

test.each([
  ['розы', 'Нужен букет роз'],
  ['hjps', 'Есть РОЗЫ?'],
  ['hjps', 'Коробка с розами'],
  [',ertn', 'Два букета'],
  ['шзрщту', 'Чехол на iPhone'],
  ['зеленый', 'С зелёной лентой'],
  ['тюльпаны', 'Пять тюльпанов'],
  ['тюльпанов', 'Один тюльпан'],
  ['подарок', 'Для подарка'],
  ['чай', 'Что-нибудь к чаю'],
  ['чаем', 'Есть чай?'],
  ['хриза', 'Хризантемы'],
  ['розы красног', 'Роза красного цвета'],
  ['достопримечательность', 'У достопримечательности'],
  ['8 (916) 123-45-67', 'Звоните +79161234567'],
  ['+79161234567', 'Звоните 8 (916) 123-45-67'],
  ['89161234567', 'тел.916 123 45 67'],
  ['8 (916) 12', '+79161234567'],
  ['45-67', '+79161234567'],
  ['1234', '8 916 123-45-67'],
  ['+7 916 765 43 21', '89161234567 89167654321'],
  ['ленина 15', 'Дом 15, улица Ленина'],
])('«%s» finds «%s» in history', async (q, content) => {
  const { server, chat } = await aPastMessage(content);

  expect(await server.chats(q)).toMatchObject([
    { id: chat.id, match: { message_id: chat.first.id, excerpt: content } },
  ]);
});

test.each([
  ['розы жду', 'Есть розы?'],
  ['розы', 'Розовый пион'],
  ['розы OR пионы', 'Есть розы?'],
  ['алые', 'Для Алены'],
  ['8 916 123-45-68', '+79161234567'],
  ['дом 1.', 'Дом 15'],
])('«%s» does not find «%s»', async (q, content) => {
  const server = await aServer();
  await (await server.aChat({ name: 'Игорь', content })).write('Жду');

  expect(await found(server, q)).toEqual([]);
});

test("finds a chat's name, phone, tags and note as they are now, naming no message", async () => {
  const { server, chat } = await aPastMessage('Здравствуйте');
  await server.write(async (tx) =>
    refreshCustomer(tx, await requireChat(tx.db, chat.id), { phone: '+79161234567' }),
  );
  const edit = (fields: object) => bodyOf(server.patch(`/api/chats/${chat.id}`, fields));
  await edit({ tags: ['Опт'], note: 'Любит пионы' });

  for (const q of ['алена', 'лен', 'fktyf', '8 (916) 123-45-67', 'опт', 'пион']) {
    const chats = await server.chats(q);
    expect([q, chats.map(({ id, match }) => [id, match])]).toEqual([q, [[chat.id, undefined]]]);
  }
  await edit({ name: 'Марина', note: '' });
  expect(await found(server, 'арин')).toEqual(['Марина']);
  expect([await found(server, 'алена'), await found(server, 'пион')]).toEqual([[], []]);
});

test('names the latest matching message, with the words around the match', async () => {
  const { server, chat } = await aPastMessage('Есть розы?');
  const latest = await chat.write(`${'очень '.repeat(50)}жду\nбукет роз ${'скорее '.repeat(50)}`);
  await chat.write('Спасибо');

  expect((await server.chats('розы'))[0]?.match).toEqual({
    message_id: latest.id,
    excerpt: expect.stringMatching(/^…очень жду букет роз( скорее){8,12}…$/),
  });
});

test('finds a word, a phone and a part of a word at the end of a long message', async () => {
  const server = await aServer();
  const content = `${'очень жду '.repeat(1_500)}гипсофилы, 8 916 123-45-67`;
  const chat = await server.aChat({ content });

  for (const q of ['гипсофилами', '+79161234567', 'псофи']) {
    expect([q, await server.chats(q)]).toMatchObject([
      q,
      [{ id: chat.id, match: { excerpt: expect.stringMatching(/гипсофилы, 8 916 123-45-67$/) } }],
    ]);
  }
});

test('the first search finds a part of a word among more chats than are indexed at once', async () => {
  const server = await aServer();
  await server.write(async (tx) => {
    for (let n = 0; n < 250; n++) {
      const from = { channel: 'site', customerId: String(n), name: 'Гость', aiEnabled: false };
      await receiveMessage(tx, { from, content: 'Гипсофилы' });
    }
  });

  expect(await server.chats('псофи')).toHaveLength(250);
});

test('pages latest chat first, whether a word is common, rare or only in old chats', async () => {
  const server = await aServer({ rateLimits: false });
  const chats = [];
  for (let n = 0; n < 16; n++) {
    chats.push(await server.aChat({ name: `№${n}`, content: n % 5 ? 'розы' : 'розы, пионы' }));
  }
  for (let n = 0; n < 45; n++) await chats[0]!.write('розы и астры');
  await chats[1]!.write('астры');
  for (const chat of chats.slice(2).reverse()) await chat.write('Жду');

  for (const [q, count] of Object.entries({ розы: 16, пион: 4, астра: 2, стр: 2, ж: 14 })) {
    const whole = await server.chats(q);
    const pages = await allPages<WireChat>(server, `/api/chats?limit=1&q=${encodeURI(q)}`);
    expect([q, pages]).toEqual([q, whole.map((chat) => [chat])]);
    expect(whole).toHaveLength(count);
    expect(whole).toEqual([...whole].sort((a, b) => b.position - a.position));
  }
});

test('an edited message is found by its new words only', async () => {
  const { server, chat } = await aPastMessage('Нужны розы');
  const first = await requireMessage(server.db, chat.id, chat.first.id);
  await server.write((tx) => applyEdit(tx, first, { content: 'Нужны пионы', at: 1 }));

  expect([await found(server, 'розы'), await found(server, 'пион')]).toEqual([[], ['Алёна']]);
});

test('an erased chat leaves no word in the pages of the index', async () => {
  const { server, chat } = await aPastMessage('zanzibar');
  await server.aChat({ name: 'Игорь' });
  const pagesWithWord = async () =>
    (
      await sql`SELECT id FROM search_index_data WHERE instr(block, CAST('zanzibar' AS BLOB))`.execute(
        server.db,
      )
    ).rows;
  expect(await pagesWithWord()).not.toEqual([]);

  await server.erase(chat.id);

  expect(await pagesWithWord()).toEqual([]);
  expect([await found(server, 'zanzibar'), await found(server, 'игорю')]).toEqual([[], ['Игорь']]);
});

test('history from before the index existed is found', async () => {
  const dataDir = join(aTempFolder(), 'data');
  mkdirSync(dataDir);
  const old = new Sqlite(join(dataDir, DATABASE_FILE));
  migrate(old, MIGRATIONS.slice(0, 1));
  old.exec(`
    INSERT INTO chats (id, channel, customer_id, name, name_folded, tags, ai_enabled, last_message_id, updated_at, version)
      VALUES ('a', 'site', '1', 'Анна', 'анна', '["опт"]', 1, 2, 0, 1);
    INSERT INTO messages (chat_id, author, content, created_at, sources, version)
      VALUES ('a', 'customer', 'Букет роз', 0, '[]', 1), ('a', 'customer', 'Жду', 0, '[]', 1);
  `);
  old.close();
  const server = await aServer({ dataDir });

  expect(await server.chats('розы')).toMatchObject([{ match: { message_id: '1' } }]);
  expect(await found(server, 'опт')).toEqual(['Анна']);
});

const SIGNS = [...'"\'*^:+-(){},.\\%\0\n ёЖİßa78🌹\u0301\uffff', ' OR ', 'NEAR(', 'розы', '916'];
const anyText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...SIGNS), maxLength: 50, size: 'max' }),
  fc.string({ unit: 'binary', maxLength: 100, size: 'max' }),
);

test('any text is a safe query', async () => {
  const { server } = await aPastMessage('Розы, 8 916 123-45-67');
  const isAnswered = async (q: string) => {
    const response = await server.get(`/api/chats?limit=5&q=${encodeURIComponent(q)}`);
    expect(response.statusCode).toBe(200);
  };
  const examples: [string][] = [['я'.repeat(200)], ['8'.repeat(200)], ['a1'.repeat(100)]];

  await fc.assert(fc.asyncProperty(anyText, isAnswered), { seed: 8, numRuns: 400, examples });
});

test('any part of the last message finds its chat', async () => {
  const server = await aServer({ rateLimits: false });
  const chat = await server.aChat();
  const isFound = async (text: string, start: number, length: number) => {
    const { id, content } = await chat.write(`[${text}]`);
    const letters = Array.from(fold(content));
    const q = letters
      .slice(start % letters.length)
      .slice(0, length)
      .join('');
    expect(await server.chats(q)).toMatchObject([{ match: { message_id: id } }]);
  };

  await fc.assert(fc.asyncProperty(anyText, fc.nat(), fc.integer({ min: 1, max: 12 }), isFound), {
    seed: 8,
  });
});

test('of messages that share a commit, the index holds what was neither undone, edited nor erased', async () => {
  const server = await aServer();
  const { journal } = server.app.running;
  const receive = (tx: Tx, name: string, content: string) =>
    receiveMessage(tx, {
      from: { channel: 'site', customerId: name, name, aiEnabled: false },
      content,
    });

  await Promise.allSettled([
    journal.write((tx) => receive(tx, 'а', 'роза')),
    journal.write(async (tx) => {
      const { chatId, id } = await receive(tx, 'б', 'пион');
      await applyEdit(tx, await requireMessage(tx.db, chatId, id), { content: 'мак', at: tx.now });
    }),
    journal.write(async (tx) => {
      const { chatId } = await receive(tx, 'в', 'ирис');
      await eraseChat(tx, await requireChat(tx.db, chatId));
    }),
    journal.write((tx) => receive(tx, 'г', 'лен')),
    journal.write((tx) => receive(tx, 'д', 'кактус').then(() => Promise.reject(new Error()))),
  ]);

  const { rows } = await sql<{ terms: string }>`SELECT terms FROM search_index`.execute(server.db);
  expect(rows.map(({ terms }) => terms)).toEqual(['а', 'роза роз', 'б', 'мак', 'г', 'лен']);
});
