// The baseline for writes and memory: one Fastify route, and one insert as durable as ours.
import Sqlite from 'better-sqlite3';
import Fastify from 'fastify';

const sqlite = new Sqlite(process.argv[2]);
sqlite.pragma('journal_mode = WAL');
sqlite.pragma('synchronous = FULL');
sqlite.exec('CREATE TABLE messages (id INTEGER PRIMARY KEY, content TEXT)');
const insert = sqlite.prepare('INSERT INTO messages (content) VALUES (?)');

const app = Fastify();
app.post<{ Body: { content: string } }>('/api/site/messages', ({ body }) => ({
  id: String(insert.run(body.content).lastInsertRowid),
}));
process.send?.(await app.listen({ host: '127.0.0.1', port: 0 }));
