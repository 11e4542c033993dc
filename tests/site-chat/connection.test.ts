import { HEARTBEAT_MS } from '../../src/contract/live';
import { ShopError } from '../../src/site-chat/model/ports';
import { aMessage, openPage } from './support/open-page';

test('keeps a message pushed while the history is on its way', async () => {
  const page = openPage({ token: 'token' });
  expect(page.history.all).toEqual([]);
  page.emit({ type: 'socket.opened' });
  page.emit({ type: 'live.changed', message: aMessage('2') });
  page.emit({ type: 'live.changed', message: aMessage('3') });
  await page.history.resolve([aMessage('1'), aMessage('2')]);

  expect(page.shown()).toEqual(['1', '2', '3']);
});

test('is offline only once a poll has failed too, and catches up in the order of arrival', async () => {
  const page = openPage({ token: 'token' });
  await page.connect([aMessage('1')]);

  page.emit({ type: 'socket.closed' });
  await page.write('3');
  await page.send.resolve(aMessage('3'));
  await page.clock.advance(1_500);
  expect(page.isOffline()).toBe(false);
  await page.history.reject(new ShopError({ kind: 'network' }));
  expect(page.isOffline()).toBe(true);

  await page.connect([aMessage('1'), aMessage('2'), aMessage('3')]);
  expect(page.isOffline()).toBe(false);
  expect(page.shown()).toEqual(['1', '2', '3']);
});

test('shows the history and replies while its socket hangs', async () => {
  const page = openPage({ token: 'token' });
  await page.clock.advance(1_500);
  await page.history.resolve([aMessage('1')]);
  await page.clock.advance(2_000);
  await page.history.resolve([aMessage('1'), aMessage('2', { author: 'operator' })]);

  expect([page.shown(), page.isOffline()]).toEqual([['1', '2'], false]);
});

test('after a restore, drops what the shop lost and shows new messages under used ids', async () => {
  const page = openPage({ token: 'token' });
  await page.connect([aMessage('1'), aMessage('2')]);
  page.emit({ type: 'live.changed', message: aMessage('3') });
  page.emit({ type: 'live.changed', message: aMessage('4') });
  page.emit({ type: 'socket.closed' });
  await page.clock.advance(500);

  page.emit({ type: 'socket.opened' });
  page.emit({ type: 'live.changed', message: aMessage('2', { content: 'новое' }) });
  await page.history.resolve([aMessage('1')]);
  page.emit({ type: 'live.changed', message: aMessage('3', { content: 'ещё' }) });

  const { messages } = page.visit.getSnapshot().context;
  expect(messages.map(({ content }) => content)).toEqual(['1', 'новое', 'ещё']);
});

test('pauses longer after each failure, up to five seconds', async () => {
  const page = openPage({ token: 'token' });
  for (const pause of [500, 1000, 2000, 4000, 5000, 5000]) {
    page.emit({ type: 'socket.closed' });
    await page.clock.advance(pause - 1);
    expect(page.sockets.at(-1)!.isOpen).toBe(false);
    await page.clock.advance(1);
    expect(page.sockets.at(-1)!.isOpen).toBe(true);
  }
});

test('follows the network without waiting', async () => {
  const page = openPage({ token: 'token' });
  await page.connect();
  page.network('network.lost');
  page.network('network.found');

  expect(page.sockets.map(({ isOpen }) => isOpen)).toEqual([false, true]);
});

test('trusts a socket only while its heartbeats come', async () => {
  const page = openPage({ token: 'token' });
  await page.connect();
  for (let beat = 0; beat < 5; beat++) {
    await page.clock.advance(HEARTBEAT_MS);
    page.emit({ type: 'socket.pulsed' });
  }
  expect(page.isOffline()).toBe(false);

  await page.clock.advance(3 * HEARTBEAT_MS);
  expect(page.isOffline()).toBe(true);
});

test('gives up on a handshake that hangs', async () => {
  const page = openPage({ token: 'token' });
  await page.clock.advance(10_500);

  expect(page.sockets.map(({ isOpen }) => isOpen)).toEqual([false, true]);
});

test.each([
  ['network', 'known'],
  ['unknownVisitor', 'stranger'],
] as const)('after a history that fails as %s the visitor is %s', async (kind, visitor) => {
  const page = openPage({ token: 'token' });
  page.emit({ type: 'socket.opened' });
  await page.history.reject(new ShopError({ kind }));

  expect(page.visitor.getSnapshot().matches(visitor)).toBe(true);
  expect(page.sockets[0].isOpen).toBe(false);
});
