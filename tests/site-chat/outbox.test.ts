import { ShopError } from '../../src/site-chat/model/ports';
import { settled } from '../support/client/fake-requests';
import { aMessage, openPage } from './support/open-page';

const unreachable = new ShopError({ kind: 'network' });
const offline = new ShopError({ kind: 'offline' });
const unknownVisitor = new ShopError({ kind: 'unknownVisitor' });
const tooFast = new ShopError({ kind: 'refused', reason: 'Подождите немного.' });

test('creates one visitor with the first message, then sends in order', async () => {
  const page = openPage();
  page.visitor.send({ type: 'name.change', name: 'Алёна' });
  expect(page.register.all).toEqual([]);

  await page.write('один');
  await page.write('два');
  await page.register.resolve('token');
  expect(page.send.args()).toMatchObject([['token', { content: 'один' }]]);

  await page.send.resolve(aMessage('1'));
  await page.send.resolve(aMessage('2'));
  expect(page.register.args()).toEqual([['Алёна', expect.any(String)]]);
  expect(page.send.args()[1]).toMatchObject(['token', { content: 'два' }]);
  expect(page.shown()).toEqual(['1', '2']);
  expect(page.sockets).toMatchObject([{ token: 'token', isOpen: true }]);
  expect(openPage({ storage: page.storage }).unsent()).toEqual([]);
});

test('joins the conversation that another tab began', async () => {
  const page = openPage();
  openPage({ storage: page.storage, token: 'theirs' });
  await page.write('один');

  expect(page.register.all).toEqual([]);
  expect(page.send.args()[0][0]).toBe('theirs');
});

test('keeps the text when the visitor cannot be created', async () => {
  const page = openPage();
  await page.write('один');
  await page.register.reject(tooFast);

  expect(page.outbox.getSnapshot()).toMatchObject({
    value: 'refused',
    context: { failure: tooFast.failure },
  });
  expect(page.unsent()).toEqual(['один']);
});

test('retries under the same clientId', async () => {
  const page = openPage({ token: 'token' });
  await page.write('один');
  await page.send.reject(unreachable);
  page.outbox.send({ type: 'outbox.retry' });
  await settled();

  expect(page.send.args()[1][1].clientId).toBe(page.send.args()[0][1].clientId);
});

test('sends what a reload interrupted, in order and under the same clientId', async () => {
  const page = openPage({ token: 'token' });
  await page.write('один');
  await page.write('два');

  const reloaded = openPage({ storage: page.storage });
  expect(reloaded.unsent()).toEqual(['один', 'два']);
  await reloaded.connect([aMessage('1')]);
  expect(reloaded.send.args()).toMatchObject([
    ['token', { clientId: page.send.args()[0][1].clientId }],
  ]);

  await reloaded.send.resolve(aMessage('1'));
  expect(reloaded.shown()).toEqual(['1']);
});

test('does not repeat a refused message merely because the connection is back', async () => {
  const page = openPage({ token: 'token' });
  await page.write('один');
  await page.send.reject(tooFast);
  await page.connect();

  expect(page.send.all).toHaveLength(1);
});

test('lets no new message overtake a failed one', async () => {
  const page = openPage({ token: 'token' });
  await page.write('один');
  await page.send.reject(unreachable);
  await page.write('два');

  expect(page.send.args().map(([, { content }]) => content)).toEqual(['один', 'один']);
});

test('discards a failed message for good, but not one under way', async () => {
  const page = openPage({ token: 'token' });
  await page.write('один');
  const discard = { type: 'outbox.discard', clientId: page.send.args()[0][1].clientId } as const;
  expect(page.outbox.getSnapshot().can(discard)).toBe(false);

  await page.send.reject(tooFast);
  page.outbox.send(discard);
  expect(page.outbox.getSnapshot().value).toBe('empty');
  expect(openPage({ storage: page.storage }).unsent()).toEqual([]);
});

test('starts afresh when the shop does not know the token, and still sends the text', async () => {
  const page = openPage({ token: 'old' });
  await page.connect([aMessage('past')]);
  await page.write('один');
  await page.send.reject(unknownVisitor);
  await page.register.resolve('new');
  await page.send.resolve(aMessage('1'));

  expect(page.send.args()[1]).toMatchObject(['new', { content: 'один' }]);
  expect(page.shown()).toEqual(['1']);
  expect(page.sockets).toMatchObject([
    { token: 'old', isOpen: false },
    { token: 'new', isOpen: true },
  ]);
});

test('stops when the new token is turned down too', async () => {
  const page = openPage({ token: 'old' });
  await page.write('один');
  await page.send.reject(unknownVisitor);
  await page.register.resolve('new');
  await page.send.reject(unknownVisitor);

  expect(page.register.all).toHaveLength(1);
  expect(page.outbox.getSnapshot().value).toBe('refused');
});

test('hides the pending copy only when its own push outruns the reply', async () => {
  const page = openPage({ token: 'token' });
  await page.connect([aMessage('1', { content: 'да' })]);
  await page.write('да');
  const isHiddenAfter = (message) => {
    page.emit({ type: 'live.changed', message });
    return page.fates().length === 0;
  };

  expect(isHiddenAfter(aMessage('1', { content: 'да' }))).toBe(false);
  expect(isHiddenAfter(aMessage('2', { content: 'да', author: 'operator' }))).toBe(false);
  expect(isHiddenAfter(aMessage('3', { content: 'из другой вкладки' }))).toBe(false);
  expect(isHiddenAfter(aMessage('4', { content: 'да' }))).toBe(true);
  await page.send.resolve(aMessage('4', { content: 'да' }));
  expect(page.shown()).toEqual(['1', '2', '3', '4']);
});

describe('what is said of a message', () => {
  test.each([
    ['no reply', [unreachable], 'unknown'],
    ['no network', [offline], 'failed'],
    ['a refusal', [tooFast], 'failed'],
    ['no reply, then no network', [unreachable, offline], 'unknown'],
    ['no reply, then a refusal', [unreachable, tooFast], 'unknown'],
  ])('after %s', async (_, errors, fate) => {
    const page = openPage({ token: 'token' });
    await page.write('один');
    await page.write('два');
    for (const error of errors) {
      page.outbox.send({ type: 'outbox.retry' });
      await settled();
      await page.send.reject(error);
    }

    expect(page.fates()).toEqual([fate, 'failed']);
  });

  test('is unknown if the page closed during its request, or a release stored it', async () => {
    const page = openPage({ token: 'token' });
    await page.write('один');
    page.storage.setItem('prilavok.site.unsent.a', '{"clientId":"a","content":"два","time":9e12}');
    const reloaded = openPage({ storage: page.storage });
    await settled();
    await reloaded.send.reject(offline);

    expect(reloaded.fates()).toEqual(['unknown', 'unknown']);
  });

  test('is not «failed» while it is tried again', async () => {
    const page = openPage({ token: 'token' });
    await page.write('один');
    await page.send.reject(offline);
    page.network('network.found');

    expect(page.fates()).toEqual(['sending']);
  });

  test('is nothing once the conversation shows it, though its reply was lost', async () => {
    const page = openPage({ token: 'token' });
    await page.connect();
    await page.write('один');
    await page.send.reject(unreachable);
    page.emit({ type: 'socket.closed' });
    await page.clock.advance(1_500);
    await page.history.resolve([aMessage('1', { content: 'один' })]);
    expect([page.shown(), page.fates()]).toEqual([['1'], []]);

    await page.send.resolve(aMessage('1', { content: 'один' }));
    expect([page.shown(), page.unsent()]).toEqual([['1'], []]);
  });
});

test('retries a first message unasked, even after a reload, as the same visitor', async () => {
  const page = openPage();
  await page.write('один');
  await page.register.reject(offline);
  page.network('network.found');
  await page.register.reject(unreachable);
  expect(page.fates()).toEqual(['failed']);
  await page.clock.advance(5_000);
  page.visit.stop();

  const reloaded = openPage({ storage: page.storage });
  await reloaded.register.resolve('token');

  const asked = [...page.register.args(), ...reloaded.register.args()];
  expect(asked).toEqual(Array(4).fill(asked[0]));
  expect(reloaded.send.args()).toMatchObject([['token', { content: 'один' }]]);
  expect(reloaded.store.read('secret')).toBe('');
});

test('sends first what another tab typed earlier', async () => {
  const page = openPage({ token: 'token' });
  const other = openPage({ storage: page.storage });
  await page.write('один');
  await page.send.reject(unreachable);
  await other.write('два');
  await other.send.resolve(aMessage('1'));
  await other.send.resolve(aMessage('2'));
  await page.clock.advance(5_000);

  expect(other.send.args().map(([, { content }]) => content)).toEqual(['один', 'два']);
  expect([page.unsent(), page.send.all.length]).toEqual([[], 1]);
});
