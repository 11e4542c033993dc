import { MAX_CONVERSATIONS } from '../../../src/client/features/inbox/inbox.machine';
import {
  aChat,
  aMessage,
  aPage,
  aShop,
  httpError,
  noReply,
  NOW,
  offline,
} from '../../support/client/builders';
import { fakeBrowser, type FakeBrowser } from '../../support/client/fake-browser';
import type { Setting } from '../../support/client/fake-ports';
import { settled } from '../../support/client/fake-requests';
import { startApp } from '../../support/client/start-app';

const greeting = aMessage({ position: 1 });
const rowA = aChat({ position: 1 });
const arrival = (position: number, fields = {}) => ({
  chatId: 'a',
  message: aMessage({ id: `m${position}`, position, content: `№${position}`, ...fields }),
});

/** Chats `a` and `b` are listed, and `a` is open with one message. */
async function inChat(setting: Setting, browser?: FakeBrowser) {
  const app = startApp(setting, browser);
  await app.server.list.resolve(aPage([rowA, aChat({ id: 'b', position: 0 })]));
  app.open('a');
  await app.server.messages.resolve(aPage([greeting]));
  return app;
}

describe('moving between chats', () => {
  it("brings back A's draft after a reload, and leaves B's composer empty", async () => {
    const before = await inChat('basic');
    before.type('Черновик');
    before.open('b');
    before.stop();
    const app = startApp('basic', before.browser);
    app.open('b');
    expect(app.draft()).toBe('');
    app.open('a');
    expect(app.draft()).toBe('Черновик');
  });

  it('shows only B when a slow reply for A arrives after B was opened', async () => {
    const { server, open, texts } = startApp();
    open('a');
    open('b');
    await server.messages.all[1]!.resolve(aPage([aMessage({ content: 'Б' })]));
    await server.messages.all[0]!.resolve(aPage([aMessage({ content: 'А' })]));
    expect(texts()).toEqual(['Б']);
    open('a');
    expect(texts()).toEqual(['А']);
  });

  it('keeps sending after the operator opens another chat and the first expires', async () => {
    const { say, open, clock, server, inbox, unsent } = await inChat('basic');
    await say('Готово');
    open('b');
    await clock.advance(300_000);
    expect([...inbox().conversations.keys()]).toEqual(['b']);
    await server.send.reject(httpError());
    expect(unsent()).toEqual([['Готово', { stuck: 'failed' }]]);
  });

  it('stops the conversation closed longest ago once the cache is full', () => {
    const { open, inbox, conversation } = startApp();
    open('oldest');
    const { history } = conversation();
    for (let chat = 0; chat < MAX_CONVERSATIONS; chat++) open(`c${chat}`);
    expect(inbox().conversations.size).toBe(MAX_CONVERSATIONS);
    expect(history.getSnapshot().status).toBe('stopped');
  });
});

describe('sending', () => {
  it("carries the switch's position, or true if nothing has said", async () => {
    const { say, open, setAi, server } = await inChat('basic');
    setAi('a', false);
    await say('Да');
    open('unlisted');
    await say('Да');
    expect(server.send.args()).toMatchObject([[{ aiEnabled: false }], [{ aiEnabled: true }]]);
  });

  it('in Basic shows the message throughout, and refetches the messages once', async () => {
    const { say, server, clock, texts, unsent } = await inChat('basic');
    await say('Готово');
    expect(unsent()).toEqual([['Готово', 'sending']]);
    await server.send.resolve(null);
    expect([texts(), unsent()]).toEqual([['Здравствуйте!', 'Готово'], []]);

    const rows = aPage([aChat({ lastMessage: { content: 'Готово', timestamp: NOW + 9 } })]);
    await server.list.resolve(rows);
    await server.messages.resolve(
      aPage([aMessage({ id: 'm2', content: 'Готово', author: null }), greeting]),
    );
    await clock.advance(30_000);
    await server.list.resolve(rows);
    expect(texts()).toEqual(['Здравствуйте!', 'Готово']);
    expect(server.messages.all).toHaveLength(2);
  });

  it('clears the input and refetches after a failure too', async () => {
    const { say, server, draft, conversation } = await inChat('basic');
    await say('Готово');
    await server.send.reject(httpError());
    expect([draft(), conversation().composer.getSnapshot().value]).toEqual([
      '',
      { draft: 'empty', reply: 'idle' },
    ]);
    expect(server.messages.open()).toHaveLength(1);
  });

  it('shows one message and no error when the pushed copy comes and the reply is lost', async () => {
    const { say, server, socket, texts, unsent, toasts, ports } = await inChat('extended');
    await say('Готово');
    socket.push({ messages: [arrival(2, { content: 'Готово', clientId: 'id-1' })] });
    await server.send.reject(noReply());
    expect(texts()).toEqual(['Здравствуйте!', 'Готово']);
    expect([unsent(), ports.unsent.all(), toasts]).toEqual([[], [], []]);
  });

  it('drops «Неизвестно» when the refetch shows that the message did arrive', async () => {
    const { say, server, unsent } = await inChat('extended');
    await say('Готово');
    await server.send.reject(noReply());
    await server.messages.resolve(aPage([arrival(2, { clientId: 'id-1' }).message, greeting]));
    expect(unsent()).toEqual([]);
  });

  it('fetches a message that another tab has sent', async () => {
    const one = await inChat('basic');
    await one.say('Готово');
    await one.server.send.reject(offline());
    const other = await inChat('basic', one.browser);
    await one.retry();
    await one.server.send.resolve(null);
    expect([other.unsent(), other.server.messages.open().length]).toEqual([[], 1]);
  });

  it('works in eight tabs, of which one resumes an interrupted message', async () => {
    const browser = fakeBrowser();
    const closed = await inChat('extended', browser);
    await closed.say('Прервано');
    closed.stop();
    const tabs = Array.from({ length: 8 }, () => startApp('extended', browser));
    await settled();
    await tabs[0]!.server.send.resolve(aMessage());
    for (const tab of tabs) {
      tab.open('a');
      await tab.say('Ещё');
      await tab.server.send.resolve(aMessage());
    }
    expect(tabs.map(({ server }) => server.send.all.length)).toEqual([2, 1, 1, 1, 1, 1, 1, 1]);
    expect(tabs.flatMap(({ unsent }) => unsent())).toEqual([]);
  });
});

it('shows what the refetch after a toggle brings', async () => {
  const { server, setAi, rows } = await inChat('basic');
  setAi('a', false);
  await server.setAi.resolve(null);
  const fresh = aChat({
    aiEnabled: false,
    lastMessage: { content: 'Вы тут?', timestamp: NOW + 1 },
  });
  await server.list.resolve(aPage([fresh]));
  expect(rows()).toEqual([fresh]);
});

it('runs a demo chat with no request but the list', async () => {
  const { server, open, say, texts, rows } = startApp();
  await server.list.reject(noReply());
  open('demo-1');
  await settled();
  await say('Успеем');
  await server.list.reject(noReply());
  expect(texts().slice(-2)).toEqual(['Успеете привезти завтра к 10 утра?', 'Успеем']);
  expect(rows()[0]).toMatchObject({ lastMessage: { content: 'Успеем' }, unreadCount: 0 });
  expect([server.details.all, server.messages.all, server.send.all]).toEqual([[], [], []]);
});

describe('live updates', () => {
  it('mark a message in the open chat read only once the tab is visible', async () => {
    const { server, socket, page, clock, rows, see } = await inChat('extended');
    page.emit('page.hidden');
    socket.push({
      messages: [arrival(2)],
      chats: [{ put: aChat({ position: 2, version: 2, unreadCount: 1 }) }],
    });
    see();
    await clock.advance(0);
    expect(server.markRead.all).toEqual([]);
    page.emit('page.shown');
    await clock.advance(0);
    await server.markRead.resolve(aChat({ position: 2, version: 3 }));
    expect(server.markRead.args()).toEqual([['a', { seenUpTo: 'm2', seenEdit: 0 }]]);
    expect(rows()[0]?.unreadCount).toBe(0);
  });

  it('leave a closed chat unread', async () => {
    const { server, socket, clock, back } = await inChat('extended');
    back();
    socket.push({
      messages: [arrival(2)],
      chats: [{ put: aChat({ version: 2, unreadCount: 1 }) }],
    });
    await clock.advance(0);
    expect(server.markRead.all).toEqual([]);
  });

  it('bring a notice, then all 300 messages that came in two minutes offline', async () => {
    const { socket, page, clock, context, texts } = await inChat('extended');
    const isOffline = () => context().connection?.getSnapshot().hasTag('offline');
    socket.push();
    page.emit('network.lost');
    await clock.advance(120_000);
    expect(isOffline()).toBe(true);

    page.emit('network.found');
    const missed = Array.from({ length: 300 }, (_, index) => arrival(index + 2));
    socket.push({ messages: missed });
    expect([isOffline(), socket.connections.at(-1)]).toEqual([false, 1]);
    expect(texts().slice(1)).toEqual(missed.map(({ message }) => message.content));
  });

  it('fetch anew when the server cannot tell what was missed', async () => {
    const { server, socket, texts } = await inChat('extended');
    socket.reset();
    await server.messages.resolve(aPage([arrival(301).message], 'older'));
    expect([texts(), server.list.open().length]).toEqual([['№301'], 1]);
  });

  it('resend what failed in the outage once it ends', async () => {
    const { say, server, socket, clock } = await inChat('extended');
    socket.close();
    await say('Готово');
    await server.send.reject(offline());
    await clock.advance(500);
    socket.push();
    await settled();
    expect(server.send.args()).toMatchObject([[{ clientId: 'id-1' }], [{ clientId: 'id-1' }]]);
  });

  it('close a chat that was removed with the samples', async () => {
    const { server, socket, inbox, context, rows } = await inChat('extended');
    await server.readShop.resolve(aShop({ hasSamples: true }));
    socket.push({ chats: [{ remove: 'a' }], shop: aShop() });
    expect([inbox().open, inbox().chatSelection.getSnapshot().value]).toEqual([null, 'none']);
    expect(rows().map(({ id }) => id)).toEqual(['b']);
    expect(context().shop?.getSnapshot().context.shop?.hasSamples).toBe(false);
  });
});

it('leaves nothing listening or in flight once stopped', async () => {
  const { open, stop, socket, page, server } = await inChat('extended');
  open('b');
  stop();
  expect([socket.isOpen(), page.listeners.size]).toEqual([false, 0]);
  expect([server.messages.open(), server.details.open()]).toEqual([[], []]);
});

test('an unsent message can still be retried after site data was cleared', async () => {
  const app = startApp();
  await app.server.list.resolve(aPage([aChat()]));
  app.open('a');
  await app.say('Букет готов');
  await app.server.send.reject(httpError());
  app.ports.unsent.remove(app.pending()[0]!.message.clientId);

  await app.retry();
  expect(app.server.send.open()).toHaveLength(1);
});

test('older chats are fetched when every loaded one is deleted', async () => {
  const app = startApp('extended');
  await app.server.list.resolve(aPage([aChat({ position: 2 })], 'older'));
  app.socket.push({ chats: [{ remove: 'a' }] });

  await app.server.list.resolve(aPage([aChat({ id: 'b', position: 1 })]));
  expect(app.rows().map(({ id }) => id)).toEqual(['b']);
});

test('a search is made again when changes were missed', async () => {
  const app = startApp('extended');
  app.inbox().chatSearch.send({ type: 'query.change', query: 'розы' });
  await app.clock.advance(200);
  await app.server.find.resolve(aPage());

  app.socket.reset();
  expect(app.server.find.open()).toHaveLength(1);
});

test('in Basic, an accepted message stays until the server lists it', async () => {
  const app = startApp();
  await app.server.list.resolve(aPage([aChat()]));
  app.open('a');
  await app.server.messages.resolve(aPage([aMessage()]));
  await app.say('Букет готов');
  await app.server.send.resolve(null);
  await app.server.messages.resolve(aPage([aMessage()]));
  expect(app.texts()).toEqual(['Здравствуйте!', 'Букет готов']);

  app.messages().send({ type: 'list.refresh' });
  await app.server.messages.resolve(
    aPage([aMessage({ id: 'm2', author: null, content: 'Букет готов' }), aMessage()]),
  );
  expect(app.texts()).toEqual(['Здравствуйте!', 'Букет готов']);
});

test('Analytics and the insights are fetched only while the route shows them', async () => {
  const { server, router, state } = startApp('extended');
  const asking = () => [server.insights.open().length, server.analytics.open().length];
  expect(asking()).toEqual([0, 0]);
  router.show('guide');
  expect([state(), asking()]).toEqual([{ signedIn: 'guide' }, [1, 0]]);
  router.show('analytics');
  router.show('analytics');
  expect([asking(), server.analytics.all.length]).toEqual([[0, 1], 1]);
  router.show('notFound');
  expect([state(), asking()]).toEqual([{ signedIn: 'notFound' }, [0, 0]]);
});
