import { createConnectionMachine } from '../../src/browser/connection.machine';
import { fakePorts } from '../support/client/fake-ports';
import { start } from '../support/client/start';

function startConnection(fakes = fakePorts('extended')) {
  const connection = start(
    ({ page }) => createConnectionMachine(fakes.socket.port, page),
    {},
    fakes,
  );
  return { ...connection, isOffline: () => connection.actor.getSnapshot().hasTag('offline') };
}

it('resumes from the last change, and is offline from a second failure until the server speaks', async () => {
  const { socket, clock, reports, isOffline } = startConnection();
  expect(isOffline()).toBe(false);
  socket.reset();
  socket.push();
  socket.close();
  await clock.advance(500);
  expect([socket.connections, isOffline()]).toEqual([[null, 2], false]);
  socket.close();
  await clock.advance(1_000);
  expect([socket.connections, isOffline()]).toEqual([[null, 2, 2], true]);
  socket.push();
  expect(isOffline()).toBe(false);
  expect(reports.map(({ type }) => type)).toEqual([
    'live.reset',
    'live.changed',
    'live.changed',
    'live.restored',
  ]);
});

it('waits longer after each failure, up to 5 s', async () => {
  const { socket, clock } = startConnection();
  for (const pause of [500, 1_000, 2_000, 4_000, 5_000, 5_000]) {
    socket.close();
    await clock.advance(pause - 1);
    expect(socket.isOpen()).toBe(false);
    await clock.advance(1);
  }
  expect(socket.connections).toHaveLength(7);
});

it('gives up on a socket that never answers', async () => {
  const { socket, clock, isOffline } = startConnection();
  await clock.advance(10_000);
  expect([socket.isOpen(), isOffline()]).toEqual([false, true]);
});

it('stays on through heartbeats, and gives up on silence', async () => {
  const { socket, clock, isOffline } = startConnection();
  socket.reset();
  for (let beats = 0; beats < 5; beats++) {
    await clock.advance(15_000);
    socket.pulse();
  }
  expect([socket.connections, isOffline()]).toEqual([[null], false]);
  await clock.advance(35_000);
  expect(isOffline()).toBe(true);
});

it.each(['network.found', 'page.shown'] as const)('reconnects at once on %s', (event) => {
  const { socket, page } = startConnection();
  page.emit('network.lost');
  expect(socket.isOpen()).toBe(false);
  page.emit(event);
  expect(socket.isOpen()).toBe(true);
});

it('shows the notice instead of crashing when the browser refuses a socket', () => {
  const fakes = fakePorts('extended');
  fakes.socket.port.connect = () => {
    throw new Error('SecurityError');
  };
  expect(startConnection(fakes).isOffline()).toBe(true);
});

it('passes news on as the very event that the socket made', () => {
  const fakes = fakePorts('extended');
  const news = { type: 'live.reset', seq: 7 } as const;
  fakes.socket.port.connect = (_, listener) => (listener(news), () => {});
  expect(startConnection(fakes).reports[0]).toBe(news);
});
