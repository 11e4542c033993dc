import { createConversationMachine } from '../../../../src/client/features/inbox/conversation/conversation.machine';
import { knownChat } from '../../../../src/client/features/inbox/conversation/known-chat';
import { aChat, aMessage, aPage, httpError, noReply, NOW } from '../../../support/client/builders';
import { start } from '../../../support/client/start';

function startConversation() {
  const conversation = start(createConversationMachine, { chatId: 'a', row: aChat() });
  const { actor, context, clock } = conversation;
  const history = () => context().history.getSnapshot();
  return {
    ...conversation,
    history,
    ids: () => history().context.list.items.map(({ id }) => id),
    async reopenAfter(ms: number) {
      actor.send({ type: 'conversation.close' });
      await clock.advance(ms);
      actor.send({ type: 'conversation.open' });
    },
    poll: (content: string, timestamp: number) =>
      actor.send({ type: 'row.polled', row: aChat({ lastMessage: { content, timestamp } }) }),
  };
}

async function loadedConversation(page = aPage([aMessage()])) {
  const conversation = startConversation();
  await conversation.server.details.resolve({ contactName: 'Аня', aiEnabled: true });
  await conversation.server.messages.resolve(page);
  return conversation;
}

it('adds the details to the row, whose switch it follows', async () => {
  const { actor, context } = await loadedConversation();
  actor.send({ type: 'row.changed', row: aChat({ aiEnabled: false }) });
  expect(knownChat(context())).toMatchObject({
    name: 'Анна',
    contactName: 'Аня',
    aiEnabled: false,
  });
});

it('shows the newer of the row and the details, whichever comes last', async () => {
  const { actor, server, context } = startConversation();
  actor.send({ type: 'row.changed', row: aChat({ name: 'Новое', version: 3 }) });
  actor.send({ type: 'row.changed', row: aChat({ name: 'Старое', version: 1 }) });
  await server.details.resolve(aChat({ name: 'Старое', version: 2 }));
  expect(knownChat(context()).name).toBe('Новое');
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
    const { actor, clock, state, reports, reopenAfter } = await loadedConversation();
    await reopenAfter(299_999);
    await clock.advance(600_000);
    actor.send({ type: 'conversation.close' });
    await clock.advance(299_999);
    expect(state()).toBe('cached');
    await clock.advance(1);
    expect(reports.at(-1)).toEqual({ type: 'conversation.expired', chatId: 'a' });
  });

  it('fetches missed changes only when the chat is opened again', async () => {
    const { actor, server } = await loadedConversation();
    actor.send({ type: 'conversation.close' });
    actor.send({ type: 'conversation.resync' });
    expect(server.messages.all).toHaveLength(1);
    actor.send({ type: 'conversation.open' });
    expect(server.messages.all).toHaveLength(2);
  });
});

describe('a failure', () => {
  it('leaves the row and no messages, and is retried only when asked', async () => {
    const { actor, server, clock, state, context, history, ids } = startConversation();
    await server.details.reject(noReply());
    await server.messages.reject(noReply());
    await clock.advance(120_000);
    expect([state(), history().value]).toEqual([{ open: 'detailsFailed' }, 'failed']);
    expect([knownChat(context()).name, ids()]).toEqual(['Анна', []]);
    expect(server.messages.all).toHaveLength(1);
    actor.send({ type: 'conversation.retry' });
    expect([server.details.all.length, server.messages.all.length]).toEqual([2, 2]);
  });

  it('keeps the cached messages', async () => {
    const { server, reopenAfter, history, ids } = await loadedConversation();
    await reopenAfter(10_000);
    await server.messages.reject(httpError());
    expect([history().value, ids()]).toEqual(['failed', ['m1']]);
  });

  it.each([
    ['chat_not_found', 'missing'],
    [null, 'detailsFailed'],
  ])('reads a 404 with code %s as %s', async (code, open) => {
    const { server, state } = startConversation();
    await server.details.reject(httpError(404, '', code));
    expect(state()).toEqual({ open });
  });
});

describe('the messages', () => {
  const at = (position: number) =>
    aMessage({ id: `m${position}`, position, timestamp: NOW - position });

  it('stand in the order of arrival, whatever their clocks say', async () => {
    const { actor, server, ids } = startConversation();
    actor.send({ type: 'messages.arrived', messages: [at(3), at(2)] });
    await server.messages.resolve(aPage([at(2), at(1)]));
    expect(ids()).toEqual(['m3', 'm2', 'm1']);
  });

  it('page backwards while new ones arrive', async () => {
    const { actor, server, context, ids } = await loadedConversation(aPage([at(2)], 'older'));
    context().history.send({ type: 'history.more' });
    actor.send({ type: 'messages.arrived', messages: [at(3)] });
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
    const { server, poll } = await loadedConversation();
    for (let polls = 0; polls < 3; polls++) poll(content, timestamp);
    expect(server.messages.all).toHaveLength(1 + refetches);
  });

  it('costs no refetch when its last message is already shown', async () => {
    const latest = aMessage({ content: 'Вы тут?', timestamp: NOW + 1 });
    const { server, poll } = await loadedConversation(aPage([latest]));
    poll('Вы тут?', NOW + 1);
    expect(server.messages.all).toHaveLength(1);
  });
});
