import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { migrate } from '../../../../src/server/platform/database/migrate';
import { prepareConnection } from '../../../../src/server/shop/database';
import { MIGRATIONS } from '../../../../src/server/shop/schema/migrations';
import { parts } from '../../../../src/server/shop/schema/migrations/026-parts';
import { aTempFolder } from '../../../support/server/cleanup';

test('a photo that an earlier release had queued stays with its part', () => {
  const sqlite = new Sqlite(join(aTempFolder(), 'earlier.db'));
  prepareConnection(sqlite);
  migrate(sqlite, MIGRATIONS.slice(0, MIGRATIONS.indexOf(parts)));
  sqlite.pragma('foreign_keys = OFF');
  sqlite.exec(`
    INSERT INTO attachments (id, message_id, kind, label, state, created_at)
      VALUES ('rose', 1, 'image', 'Фото', 'ready', 0), ('other', 2, 'image', 'Фото', 'ready', 0);
    INSERT INTO outbound_parts
      (key, message_id, chat_id, channel, text, has_photo, state, queued_at, changed_at)
      VALUES ('a', 1, 'c', 'vk', '', 1, 'queued', 0, 0), ('b', 1, 'c', 'vk', 'Вот', 0, 'queued', 0, 0)`);
  sqlite.exec(parts);

  const stored = sqlite.prepare('SELECT attachment_ids FROM outbound_parts ORDER BY id').pluck();
  expect(stored.all()).toEqual(['["rose"]', null]);
  sqlite.close();
});
