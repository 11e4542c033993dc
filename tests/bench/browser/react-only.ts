import { brotliCompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import Fastify from 'fastify';
import { root } from '../../../src/tooling/setup/project.js';

const SOURCE = `
  import { createRoot } from 'react-dom/client';
  const chats = await (await fetch('/api/chats?limit=50')).json();
  createRoot(document.getElementById('root')).render(
    <ul>{chats.map((chat) => <li key={chat.id} data-chat={chat.id}>{chat.name}: {chat.last_message}</li>)}</ul>,
  );`;

/** The baseline for loading: the same chats in a list drawn by React and nothing else. */
export async function serveReactOnly(shopUrl: string) {
  const [bundle] = buildSync({
    stdin: { contents: SOURCE, loader: 'jsx', resolveDir: root },
    jsx: 'automatic',
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  const script = brotliCompressSync(bundle!.contents);
  const chats = await (await fetch(`${shopUrl}/api/chats?limit=50`)).text();

  const app = Fastify({ forceCloseConnections: true });
  app.get('/', (_, reply) =>
    reply
      .type('text/html')
      .send(
        '<!doctype html><meta charset=utf-8><script type=module src=/list.js></script><div id=root></div>',
      ),
  );
  app.get('/list.js', (_, reply) =>
    reply.type('text/javascript').header('content-encoding', 'br').send(script),
  );
  app.get('/api/chats', (_, reply) => reply.type('application/json').send(chats));
  return { url: await app.listen({ host: '127.0.0.1', port: 0 }), close: () => app.close() };
}
