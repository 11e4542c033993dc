import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { fold } from '../../../src/contract/fold';
import { migrate } from '../../../src/server/platform/database/migrate';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { openDatabase } from '../../../src/server/shop/database';
import { MIGRATIONS } from '../../../src/server/shop/schema/migrations';
import { fromRoot } from '../../../src/tooling/setup/project.js';
import { readSet } from '../assistant/sets';

export const SHOPS = {
  large: { chats: 10_000, messages: 1_000_000, longest: 10_000 },
  small: { chats: 1_000, messages: 100_000, longest: 1_000 },
};
export type ShopSize = keyof typeof SHOPS;

export const LONGEST_CHAT = 'chat-0';

const YEAR_MS = 365 * 86_400_000;
const VISIT_LENGTH = 10;
const NAMES = ['Алёна', 'Борис', 'Вера', 'Глеб', 'Дарья', 'Егор', 'Жанна', 'Захар'];

/** Both shops span a year, so the large one also has ten times the traffic in any month. */
function fill(sqlite: Sqlite.Database, { chats, messages, longest }: (typeof SHOPS)[ShopSize]) {
  const { guide, messages: questions } = readSet('florist');
  const now = Date.now();
  let seed = 8;
  const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;

  sqlite.prepare('INSERT INTO shop VALUES (1, ?)').run(now - YEAR_MS);
  const addChat = sqlite.prepare(
    `INSERT INTO chats (id, channel, customer_id, name, name_folded, phone, tags, ai_enabled, updated_at, version)
     VALUES (@id, 'site', @id, @name, @folded, @phone, '[]', 0, 0, 0)`,
  );
  for (let at = 0; at < chats; at++) {
    const name = `${NAMES[at % NAMES.length]} ${at}`;
    addChat.run({ id: `chat-${at}`, name, folded: fold(name), phone: `+7916${1_000_000 + at}` });
  }

  const addMessage = sqlite.prepare(
    `INSERT INTO messages (chat_id, author, content, created_at, status, sources, version) VALUES (?, ?, ?, ?, ?, '[]', 0)`,
  );
  const visits = messages / VISIT_LENGTH;
  for (let visit = 0; visit < visits; visit++) {
    const isLongest = (visit + 1) % (messages / longest) === 0;
    // Every chat gets its first visit before any gets a second.
    const chat = `chat-${isLongest ? 0 : visit < 2 * chats ? 1 + (Math.floor(visit / 2) % (chats - 1)) : 1 + below(chats - 1)}`;
    const start = now - YEAR_MS + Math.floor((visit / visits) * (YEAR_MS - 600_000));
    for (let line = 0; line < VISIT_LENGTH; line++) {
      const time = start + line * 30_000 + below(25_000);
      if (line % 2 === 1)
        addMessage.run(
          chat,
          'operator',
          guide[below(guide.length)]!.body.slice(0, 90),
          time,
          'sent',
        );
      else
        addMessage.run(
          chat,
          'customer',
          `${questions[below(questions.length)]!.text}${line === 0 ? `, заказ ${visit}` : ''}`,
          time,
          null,
        );
    }
  }

  sqlite.function('fold', (text) => fold(String(text)));
  sqlite.exec(`
    UPDATE chats SET (last_message_id, read_up_to, last_message, last_message_folded, updated_at) =
      (SELECT id, id, content, fold(content), created_at FROM messages WHERE chat_id = chats.id ORDER BY id DESC LIMIT 1)
    WHERE id IN (SELECT chat_id FROM messages)`);
}

/** The same share of both shops is in each list, and that is a full page even in the small one. */
const TEAMWORK = `
  INSERT INTO operators (id, name, name_key, password_hash, created_at) VALUES (1, 'Флорист', 'флорист', '', 0);
  UPDATE chats SET status = 'open' WHERE rowid % 5 = 0;
  UPDATE chats SET waiting_since = updated_at WHERE rowid % 15 = 0;
  UPDATE chats SET status = 'spam' WHERE rowid % 15 = 2;
  UPDATE chats SET assignee_id = 1, assignee_name = 'Флорист' WHERE rowid % 2 = 0;
  UPDATE chats SET channel = 'telegram' WHERE rowid % 7 = 0;
  UPDATE chats SET tags = '["Опт"]' WHERE rowid % 11 = 0;
  INSERT INTO chat_tags SELECT id, 'Опт', last_message_id FROM chats WHERE tags <> '[]';
  INSERT INTO notes (id, chat_id, kind, content, created_at, version)
    SELECT id + (SELECT max(id) FROM messages), chat_id, 'note', content, created_at, 0
    FROM messages WHERE id % 20 = 0;
  UPDATE sqlite_sequence SET seq = (SELECT max(id) FROM notes) WHERE name = 'messages';
`;

/**
 * Returns a database file, kept for the rest of the day. It is filled in the first format and then
 * upgraded, so the migrations derive the search index and the totals as they would for a real shop.
 */
export async function buildShop(size: ShopSize): Promise<string> {
  const cache = fromRoot('node_modules/.cache/bench', size);
  const folder = join(cache, `${new Date().toISOString().slice(0, 10)}-${MIGRATIONS.length}`);
  if (existsSync(folder)) return join(folder, DATABASE_FILE);

  console.log(`Building the ${size} shop.`);
  const draft = join(cache, 'draft');
  rmSync(cache, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  const sqlite = new Sqlite(join(draft, DATABASE_FILE));
  migrate(sqlite, MIGRATIONS.slice(0, 1));
  sqlite.transaction(fill)(sqlite, SHOPS[size]);
  sqlite.close();
  await openDatabase(draft).destroy();
  new Sqlite(join(draft, DATABASE_FILE)).exec(TEAMWORK).close();
  renameSync(draft, folder);
  return join(folder, DATABASE_FILE);
}
