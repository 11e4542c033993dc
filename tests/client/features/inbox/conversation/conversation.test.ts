import { detailsIn } from '../../../../../src/client/features/inbox/chat-store/chat-store.machine';
import {
  aChat,
  aMessage,
  aPage,
  httpError,
  noReply,
  NOW,
} from '../../../../support/client/builders';
import type { Setting } from '../../../../support/client/fake-ports';
import { startApp } from '../../../../support/client/start-app';

async function startConversation(setting: Setting = 'extended') {
  const app = startApp(setting);
  await app.server.list.resolve(aPage([aChat()]));
  app.open('a');
  const actor = app.inbox().open!;
  const { history, store } = app.conversation();
  const messages = app.messages();
  return {
    ...app,
    actor,
    state: () => actor.getSnapshot().value,
    history: () => history.getSnapshot().value.messages,
    known: () => detailsIn(store.getSnapshot(), 'a'),
    ids: () => messages.getSnapshot().context.list.items.map(({ id }) => id),
    arrive: (...arrived: ReturnType<typeof aMessage>[]) =>
      app.socket.push({ messages: arrived.map((message) => ({ chatId: 'a', message })) }),
    async reopenAfter(ms: number) {
      app.back();
      await app.clock.advance(ms);
      app.open('a');
    },
    async poll(content: string, timestamp: number) {
      await app.clock.advance(30_000);
      await app.server.list.resolve(aPage([aChat({ lastMessage: { content, timestamp } })]));
    },
  };
}

async function loadedConversation(page = aPage([aMessage()]), setting?: Setting) {
  const conversation = await startConversation(setting);
  await conversation.server.details.resolve({ contactName: 'Аня', aiEnabled: true });
  await conversation.server.messages.resolve(page);
  return conversation;
}

it('adds the details to the row, whose switch it follows', async () => {
  const { socket, known } = await loadedConversation();
  socket.push({ chats: [{ put: aChat({ aiEnabled: false }) }] });
  expect(known()).toMatchObject({
    name: 'Анна',
    contactName: 'Аня',
    aiEnabled: false,
  });
});

it('shows the newer of the row and the details, whichever comes last', async () => {
  const { socket, known, server } = await startConversation();
  socket.push({ chats: [{ put: aChat({ name: 'Новое', version: 3 }) }] });
  socket.push({ chats: [{ put: aChat({ name: 'Старое', version: 1 }) }] });
  await server.details.resolve(aChat({ name: 'Старое', version: 2 }));
  expect(known().name).toBe('Новое');
});

describe('the cache', () => {
  it('holds messages fresh for 10 s', async () => {
    const { server, reopenAfter } = await loadedConversation();
    await reopenAfter(9_999);
    expect(server.messages.all).toHaveLength(1);
  });

  it('shows stale messages while fetching them anew', async () => {
    const { server, reopenAfter, ids } = await loadedConversation();
    await reopenAfter(10_000);
    expect(server.messages.open()).toHaveLength(1);
    expect(ids()).toEqual(['m1']);
  });

  it('expires 5 minutes after the last closing, and never while open', async () => {
    const { back, inbox, clock, state, reopenAfter } = await loadedConversation();
    await reopenAfter(299_999);
    await clock.advance(600_000);
    back();
    await clock.advance(299_999);
    expect(state()).toBe('cached');
    await clock.advance(1);
    expect([state(), inbox().conversations.size]).toEqual(['expired', 0]);
  });

  it('fetches missed changes only when the chat is opened again', async () => {
    const { socket, back, open, server } = await loadedConversation();
    back();
    socket.reset();
    expect(server.messages.all).toHaveLength(1);
    open('a');
    expect(server.messages.all).toHaveLength(2);
  });
});

describe('a failure', () => {
  it('leaves the row and no messages, and is retried only when asked', async () => {
    const { actor, known, server, clock, state, history, ids } = await startConversation();
    await server.details.reject(noReply());
    await server.messages.reject(noReply());
    await clock.advance(120_000);
    expect([state(), history()]).toEqual([{ open: 'detailsFailed' }, 'failed']);
    expect([known().name, ids()]).toEqual(['Анна', []]);
    expect(server.messages.all).toHaveLength(1);
    actor.send({ type: 'conversation.retry' });
    expect([server.details.all.length, server.messages.all.length]).toEqual([2, 2]);
  });

  it('keeps the cached messages', async () => {
    const { server, reopenAfter, history, ids } = await loadedConversation();
    await reopenAfter(10_000);
    await server.messages.reject(httpError());
    expect([history(), ids()]).toEqual(['failed', ['m1']]);
  });

  it.each([
    ['chat_not_found', 'missing'],
    [null, 'detailsFailed'],
  ])('reads a 404 with code %s as %s', async (code, open) => {
    const { server, state } = await startConversation();
    await server.details.reject(httpError(404, '', code));
    expect(state()).toEqual({ open });
  });
});

describe('the messages', () => {
  const at = (position: number) =>
    aMessage({ id: `m${position}`, position, timestamp: NOW - position });

  it('stand in the order of arrival, whatever their clocks say', async () => {
    const { arrive, server, ids } = await startConversation();
    arrive(at(3), at(2));
    await server.messages.resolve(aPage([at(2), at(1)]));
    expect(ids()).toEqual(['m3', 'm2', 'm1']);
  });

  it('page backwards while new ones arrive', async () => {
    const { arrive, messages, server, ids } = await loadedConversation(aPage([at(2)], 'older'));
    messages().send({ type: 'list.more' });
    arrive(at(3));
    await server.messages.resolve(aPage([at(1)]));
    expect(server.messages.args().at(-1)).toEqual(['a', 'older']);
    expect(ids()).toEqual(['m3', 'm2', 'm1']);
  });
});

describe('a polled row', () => {
  it.each([
    ['is unchanged', 'Здравствуйте!', NOW, 0],
    ['has another last message', 'Вы тут?', NOW + 1, 1],
    ['has only a later time, as when a customer repeats themselves', 'Здравствуйте!', NOW + 1, 1],
  ])('that %s costs at most one refetch', async (_, content, timestamp, refetches) => {
    const { server, poll } = await loadedConversation(undefined, 'basic');
    for (let polls = 0; polls < 3; polls++) await poll(content, timestamp);
    expect(server.messages.all).toHaveLength(1 + refetches);
  });

  it('costs no refetch when its last message is already shown', async () => {
    const latest = aMessage({ content: 'Вы тут?', timestamp: NOW + 1 });
    const { server, poll } = await loadedConversation(aPage([latest]), 'basic');
    await poll('Вы тут?', NOW + 1);
    expect(server.messages.all).toHaveLength(1);
  });
});

describe('a chat that is about to be opened', () => {
  async function expectChat(setting: Setting) {
    const app = startApp(setting);
    await app.server.list.resolve(aPage([aChat({ unreadCount: 1 })]));
    app.context().inbox.send({ type: 'chat.expect', chatId: 'a' });
    return app;
  }

  it('has its messages by then, and until then is neither open nor read', async () => {
    const app = await expectChat('extended');
    await app.server.messages.resolve(aPage([aMessage()]));
    await app.clock.advance(100);
    expect([app.inbox().open, app.server.markRead.all]).toEqual([null, []]);

    app.open('a');
    expect(app.messages().getSnapshot().context.list.items).toHaveLength(1);
    app.see();
    await app.clock.advance(0);
    expect([app.server.messages.all.length, app.server.markRead.all.length]).toEqual([1, 1]);
  });

  it("costs another's server no request", async () => {
    expect((await expectChat('basic')).server.messages.all).toEqual([]);
  });
});
