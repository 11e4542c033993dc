import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { createApi } from '../../src/client/adapters/extended/api';
import { createLiveSocket } from '../../src/client/adapters/extended/live-socket';
import { createHttp } from '../../src/client/adapters/http/http';
import { shop } from '../../src/site-chat/adapters/shop';

let server: WebSocketServer;

beforeEach(async () => {
  server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const href = `http://127.0.0.1:${(server.address() as AddressInfo).port}/guide`;
  Object.assign(globalThis, { WebSocket, location: { href } });
});
afterEach(() => once(server.close() ?? server, 'close'));

/** Sends the frames down a new socket, closes it with `code`, and returns all that was heard. */
async function exchange(port, request, frames: unknown[], code = 1000) {
  const events: { type: string }[] = [];
  port.connect(request, (event) => events.push(event));
  const [peer, { url }] = await once(server, 'connection');
  const [greeting] = await once(peer, 'message');
  for (const frame of frames) peer.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
  peer.close(code);
  await once(peer, 'close');
  while (!/closed|rejected/.test(events.at(-1)?.type ?? '')) await new Promise(setImmediate);
  return { url, greeting: JSON.parse(String(greeting)), events };
}

const inbox = (frames: unknown[], since: number | null = null) =>
  exchange(
    createLiveSocket('/api', createApi(createHttp('/api')), () => {}).live,
    { since },
    frames,
  );

it('asks for the kinds that it knows, from the last change that it saw', async () => {
  const first = new URL((await inbox([])).url, 'http://shop');
  expect([first.pathname, first.searchParams.has('since')]).toEqual(['/api/live', false]);
  expect(first.searchParams.get('kinds')!.split(',')).toEqual(
    expect.arrayContaining(
      'chat chat.deleted message record example entry.deleted shop'.split(' '),
    ),
  );
  expect((await inbox([], 0)).url).toMatch(/&since=0$/);
});

it('ignores unknown frames and kinds, and keeps the rest of a batch and its number', async () => {
  const { events } = await inbox([
    { type: 'weather' },
    { type: 'changes', seq: 5, changes: [{ kind: 'comet' }, { kind: 'chat.deleted', id: 'a' }] },
    { type: 'heartbeat' },
  ]);
  expect(events).toMatchObject([
    { type: 'live.changed', seq: 5, changes: { chats: [{ remove: 'a' }] } },
    { type: 'socket.pulsed' },
    { type: 'socket.closed' },
  ]);
});

it.each([
  ['torn JSON', '{"type":'],
  ['null', 'null'],
  ['a known kind without its entity', { type: 'changes', seq: 1, changes: [{ kind: 'chat' }] }],
  ['a change without a kind', { type: 'changes', seq: 1, changes: [{}] }],
])('takes %s for a broken socket', async (_, frame) => {
  const { events } = await inbox([frame, { type: 'heartbeat' }]);
  expect(events.slice(0, 2)).toEqual([{ type: 'socket.closed' }, { type: 'socket.pulsed' }]);
});

it('greets the shop with the visitor’s token, and tells a rejection from an outage', async () => {
  const frames = [{ type: 'ready' }, { type: 'weather' }];
  expect(await exchange(shop, { token: 'old' }, frames, 4401)).toEqual({
    url: '/api/site/live',
    greeting: { token: 'old' },
    events: [{ type: 'socket.opened' }, { type: 'live.rejected', token: 'old' }],
  });
});
