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

it('resumes from the last change, and is offline from a failed poll until the server speaks', async () => {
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

it('shows the notice instead of crashing when the browser refuses a socket', async () => {
  const fakes = fakePorts('extended');
  fakes.socket.port.connect = () => {
    throw new Error('SecurityError');
  };
  const { clock, isOffline } = startConnection(fakes);
  await clock.advance(1_500);
  expect(isOffline()).toBe(true);
});

it('passes news on as the very event that the socket made', () => {
  const fakes = fakePorts('extended');
  const news = { type: 'live.reset', seq: 7 } as const;
  fakes.socket.port.connect = (_, listener) => (listener(news), () => {});
  expect(startConnection(fakes).reports[0]).toBe(news);
});

describe('without a socket', () => {
  const hung: ((error: Error) => void)[] = [];

  function startPolling() {
    const connection = startConnection();
    let seq = 10;
    const answer = async () => ({ type: 'live.reset', seq: ++seq }) as const;
    connection.socket.polls.answer = answer;
    const restorations = () => connection.reports.filter(({ type }) => type === 'live.restored');
    return { ...connection, answer, restorations };
  }

  it.each(['dropped', 'hanging'])(
    'polls while upgrades are %s, and is never offline',
    async (how) => {
      const { socket, clock, isOffline, restorations } = startPolling();
      for (let step = 0; step < 120; step++) {
        if (how === 'dropped' && socket.isOpen()) socket.close();
        await clock.advance(500);
        expect(isOffline()).toBe(false);
      }
      expect(socket.polls.asked.slice(0, 3)).toEqual([null, 11, 12]);
      expect([socket.polls.asked.length, restorations().length]).toEqual([30, 1]);
    },
  );

  it('returns to the socket from the last poll’s number, and stops polling', async () => {
    const { socket, clock } = startPolling();
    await clock.advance(10_500);
    expect(socket.connections).toEqual([null, 15]);
    socket.push();
    await clock.advance(30_000);
    expect(socket.polls.asked).toHaveLength(5);
  });

  it.each([
    ['fail', () => Promise.reject(new Error('No reply'))],
    ['hang', () => new Promise<never>((_, reject) => hung.push(reject))],
  ])('is offline while polls %s, and tells when that ends', async (_, outage) => {
    const { socket, clock, answer, isOffline, restorations } = startPolling();
    await clock.advance(12_000);
    const before = restorations().length;
    socket.polls.answer = outage;
    await clock.advance(10_000);
    expect(isOffline()).toBe(true);

    socket.polls.answer = answer;
    for (const reject of hung.splice(0)) reject(new Error('Timeout'));
    await clock.advance(0);
    await clock.advance(4_000);
    expect([isOffline(), restorations().length]).toEqual([false, before + 1]);
  });

  it('asks nothing while nobody is signed in', async () => {
    const { actor, socket, clock } = startPolling();
    actor.send({ type: 'connection.suspend' });
    await clock.advance(30_000);
    expect(socket.polls.asked).toEqual([]);
  });
});
