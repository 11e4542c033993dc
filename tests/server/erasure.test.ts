import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { UNKNOWN_VISITOR_CLOSE_CODE } from '../../src/contract/site';
import { anAnswer, anAssistantShop, aStagedEngine } from '../support/server/assistant-shop';
import { aServer, bodyOf, expectFailure, type TestServer } from '../support/server/test-server';

const erase = (server: TestServer, id: string) =>
  server.app.inject({ method: 'DELETE', url: `/api/chats/${id}` });

function tracesIn(server: TestServer, words: string[]) {
  const { dataDir } = server.settings;
  const files = readdirSync(dataDir)
    .filter((name) => name.startsWith('prilavok.db'))
    .map((name) => readFileSync(join(dataDir, name)));
  return words.filter((word) => files.some((bytes) => bytes.includes(word)));
}

describe('erasing a chat', () => {
  it('removes it, its questions and its figures, and tells operators', async () => {
    const { server, asks } = await anAssistantShop();
    const other = await asks('Сколько стоят пионы?');
    const figures = await bodyOf(server.get('/api/analytics'));
    const { id } = await asks('Есть ли у вас парковка для дирижабля?');
    expect(await bodyOf(server.get('/api/assistant/unanswered'))).toHaveLength(1);
    const live = await server.connect('/api/live');
    await live.next();

    expect(await bodyOf(erase(server, id))).toEqual({ id });

    expect(await live.next()).toMatchObject({ changes: [{ kind: 'chat.deleted', id }] });
    expect((await server.chats()).map((chat) => chat.id)).toEqual([other.id]);
    expect(await bodyOf(server.get('/api/assistant/unanswered'))).toEqual([]);
    expect(await bodyOf(server.get('/api/analytics'))).toEqual(figures);
    expectFailure(await erase(server, id), 404, 'chat_not_found');
  });

  it("ends that visitor's token and open page, and nobody else's", async () => {
    const server = await aServer();
    const [erased, other] = [await server.aChat(), await server.aChat()];
    const [erasedPage, otherPage] = [await erased.connect(), await other.connect()];

    await erase(server, erased.id);

    expect(await erasedPage.closeCode).toBe(UNKNOWN_VISITOR_CLOSE_CODE);
    expectFailure(await erased.post({ content: 'Вы тут?' }), 401, 'unknown_visitor');
    await server.reply(other.id, 'Добрый день');
    expect(await otherPage.next()).toMatchObject({ message: { content: 'Добрый день' } });
  });

  it("calls off the assistant's work on it", async () => {
    const { engine, next } = aStagedEngine();
    const { server, aCustomer } = await anAssistantShop({ engine });
    const { id } = await aCustomer('Вопрос');
    const { signal, settle } = await next();

    await erase(server, id);
    settle(anAnswer());

    expect(signal.aborted).toBe(true);
    expect(await server.chats()).toEqual([]);
    expect(server.log.join()).not.toContain('fault');
  });

  it('leaves none of its words in the files, however its rows have moved', async () => {
    const server = await aServer({ rateLimits: false });
    const wordsOf = (index: number) =>
      ['имя', 'текст', 'заметка'].map((word) => `${word}${1000 + index}ж`);
    const chats = [];
    for (let index = 0; index < 40; index++) {
      chats.push(await server.aChat({ name: wordsOf(index)[0] }));
    }
    // Rows that grow and shrink make SQLite shuffle them between pages.
    for (let round = 1; round <= 3; round++) {
      for (const [index, chat] of chats.entries()) {
        const [, text, note] = wordsOf(index);
        await chat.write(`${text} `.repeat(1 + ((index * 7 + round * 13) % 30)));
        await server.patch(`/api/chats/${chat.id}`, { note: `${note} `.repeat(round) });
      }
    }

    for (const [index, { id }] of chats.entries()) {
      expect(tracesIn(server, wordsOf(index))).toEqual(wordsOf(index));
      await bodyOf(erase(server, id));
      expect(tracesIn(server, wordsOf(index))).toEqual([]);
    }
  }, 60_000);

  it('reaches every table that refers to a chat or a message', async () => {
    const { db } = await aServer();
    const { rows } = await sql<{ link: string; on_delete: string | null }>`
      SELECT tables.name || '.' || columns.name AS link, keys.on_delete
      FROM pragma_table_list AS tables
      JOIN pragma_table_info(tables.name) AS columns
      LEFT JOIN pragma_foreign_key_list(tables.name) AS keys ON keys."from" = columns.name
      WHERE tables.type = 'table'
        AND (columns.name LIKE '%chat_id' OR keys."table" IN ('chats', 'messages'))`.execute(db);

    expect(rows).toContainEqual({ link: 'messages.chat_id', on_delete: 'CASCADE' });
    expect(rows.filter(({ on_delete }) => on_delete !== 'CASCADE')).toEqual([]);
  });
});
