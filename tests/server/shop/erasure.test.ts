import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { UNKNOWN_VISITOR_CLOSE_CODE } from '../../../src/contract/site';
import { Failure } from '../../../src/server/platform/http/failure';
import { receiveMessage } from '../../../src/server/shop/messages/store';
import {
  anAnswer,
  anAssistantShop,
  aStagedEngine,
  until,
} from '../../support/server/assistant-shop';
import { tracesIn } from '../../support/server/folder-contents';
import { aServer, bodyOf, expectFailure, type TestServer } from '../../support/server/test-server';

const erase = (server: TestServer, id: string) =>
  server.app.inject({ method: 'DELETE', url: `/api/chats/${id}` });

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

  it('leaves none of its words in the files', async () => {
    const server = await aServer();
    const words = ['Аделаида', 'аделаида', 'дирижабл', 'Должница', '5550123'];
    const chat = await server.aChat({ name: 'Аделаида', content: 'Где дирижабль? '.repeat(1_000) });
    await server.patch(`/api/chats/${chat.id}`, { note: 'Должница' });
    await chat.write('Мой номер +79005550123');
    await server.aChat({ content: 'Есть гортензии?' });
    expect(tracesIn(server, words)).toEqual(words);

    await bodyOf(erase(server, chat.id));

    expect(tracesIn(server, [...words, 'гортензии'])).toEqual(['гортензии']);
    expect(await server.chats('гортензия')).toHaveLength(1);
  });

  it('does not wait for a backup that is reading, and overwrites the text after it', async () => {
    const server = await aServer();
    const chat = await server.aChat({ content: 'Где дирижабль?' });
    const backup = new Sqlite(join(server.settings.dataDir, 'prilavok.db'), { readonly: true });
    backup.exec('BEGIN; SELECT * FROM chats');

    await bodyOf(erase(server, chat.id));
    expect(tracesIn(server, ['дирижабл'])).toHaveLength(1);
    backup.close();

    await until(() => tracesIn(server, ['дирижабл']).length === 0);
  });

  it("lets other customers' messages in while a long one goes", async () => {
    const server = await aServer({ rateLimits: false });
    const [long, other] = [await server.aChat(), await server.aChat()];
    await Promise.all(Array.from({ length: 200 }, (_, n) => long.write(`Дирижабль ${n}`)));
    const order = [];

    const erased = server.erase(long.id).then(() => order.push('erased'));
    await other.write('Есть розы?').then(() => order.push('stored'));
    await erased;

    expect(order).toEqual(['stored', 'erased']);
    expect(await server.chats('дирижабль')).toEqual([]);
    const terms = await sql`SELECT terms FROM search_index`.execute(server.db);
    expect(JSON.stringify(terms.rows)).not.toContain('дирижабл');
  });

  it('takes few writes for a long one, and leaves its neighbours’ search and figures whole', async () => {
    const server = await aServer();
    const { journal } = server.app.running;
    await server.aChat({ content: 'Есть гортензии?' });
    const figures = await bodyOf(server.get('/api/analytics'));
    const from = { channel: 'site', customerId: 'long', name: 'Аделаида', aiEnabled: false };
    const id = await journal.write(async (tx) => {
      // Many short messages, and then more text than one write takes.
      for (let n = 0; n < 1_200; n++) await receiveMessage(tx, { from, content: `Мак ${n}` });
      const content = 'Где мой дирижабль? '.repeat(800);
      for (let n = 0; n < 50; n++) await receiveMessage(tx, { from, content });
      return (await receiveMessage(tx, { from, content: 'Жду' })).chatId;
    });
    const [lent, written] = [jest.spyOn(journal, 'lend'), jest.spyOn(journal, 'write')];

    await bodyOf(erase(server, id));

    expect(lent).toHaveBeenCalledTimes(2);
    expect(written.mock.calls.length).toBeLessThan(12);
    expect(tracesIn(server, ['дирижабл', 'аделаида', 'гортензии'])).toEqual(['гортензии']);
    expect(await server.chats('мак')).toEqual([]);
    expect(await server.chats('гортензия')).toHaveLength(1);
    expect(await bodyOf(server.get('/api/analytics'))).toEqual(figures);
  });

  it('goes on in smaller writes once the disk has refused one', async () => {
    const server = await aServer({ rateLimits: false });
    const chat = await server.aChat();
    const words = Array.from({ length: 300 }, (_, n) => 10_000 + n).join(', ');
    for (let n = 0; n < 3; n++) await chat.write(`Дирижабль ${words}`);
    const lent = jest.spyOn(server.app.running.journal, 'lend');
    lent.mockRejectedValueOnce(new Failure('storage_full'));

    await bodyOf(erase(server, chat.id));

    // The refused one, one for each long message, and one for the card.
    expect(lent).toHaveBeenCalledTimes(5);
    expect(tracesIn(server, ['дирижабл'])).toEqual([]);
  });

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
    expect(rows.filter(({ on_delete }) => on_delete !== 'CASCADE')).toEqual([
      // An order outlives its customer, whose details are erased from it first.
      { link: 'orders.chat_id', on_delete: 'SET NULL' },
    ]);
  });
});
