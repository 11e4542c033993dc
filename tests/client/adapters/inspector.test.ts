import { createInspector, type StatelyInspectionEvent } from '@statelyai/inspect';
import { createActor, createMachine, type InspectionEvent } from 'xstate';
import { fullView } from '../../../src/client/adapters/inspector/full-view';
import { openInspector } from '../../../src/client/adapters/inspector/open-inspector';
import { relayTo } from '../../../src/client/adapters/inspector/relay';
import { createAppMachine } from '../../../src/client/app/app.machine';
import { aChat, aMessage, aPage, httpError } from '../../support/client/builders';
import { fakePorts } from '../../support/client/fake-ports';
import { settled } from '../../support/client/fake-requests';

/** Each takes a different way into the actor tree. */
const secret = {
  chatId: '79990001122',
  name: 'SECRET-name',
  phone: '79990003344',
  preview: 'SECRET-preview',
  message: 'SECRET-message',
  draft: 'SECRET-draft',
  reply: 'SECRET-reply',
  query: 'SECRET-query',
  error: 'SECRET-error',
};

// The failed toggle is logged.
beforeEach(() => jest.spyOn(console, 'error').mockImplementation(() => {}));

afterEach(() => {
  jest.restoreAllMocks();
  Reflect.deleteProperty(globalThis, 'window');
});

/** Everything that is posted to the inspector's window during a spell of an operator's work. */
async function postedIn(mode: string) {
  const posted: StatelyInspectionEvent[] = [];
  const listeners: ((event: object) => void)[] = [];
  Reflect.set(globalThis, 'window', {
    open: () => ({ postMessage: (message: never) => posted.push(structuredClone(message)) }),
    addEventListener: (_: string, listener: () => void) => listeners.push(listener),
  });
  const { ports, server, clock } = fakePorts();
  const inspect = openInspector(mode);
  const app = createActor(createAppMachine(ports), { id: 'app', clock, inspect }).start();
  const inbox = () => app.getSnapshot().context.inbox.getSnapshot().context;

  const { chatId, name, phone } = secret;
  const lastMessage = { content: secret.preview, timestamp: 0 };
  const chat = aChat({ id: chatId, name, phone, lastMessage });
  await server.list.resolve(aPage([chat, aChat({ id: 'other' })]));
  // The page connects late: what came before is replayed, and the rest is live.
  listeners.forEach((listener) => listener({ data: { type: '@statelyai.connected' } }));

  inbox().chatSearch.send({ type: 'query.change', query: secret.query });
  inbox().chatSelection.send({ type: 'chat.select', chatId });
  await server.details.resolve(chat);
  await server.messages.resolve(aPage([aMessage({ content: secret.message })]));
  const composer = inbox().open?.getSnapshot().context.composer;
  composer?.send({ type: 'draft.change', text: secret.draft });
  composer?.send({ type: 'draft.change', text: secret.reply });
  composer?.send({ type: 'draft.submit' });
  await settled();
  await server.send.reject(httpError(500, secret.error));
  inbox().store.send({ type: 'ai.set', chatId, aiEnabled: false });
  await server.setAi.reject(httpError(500, secret.error));
  inbox().chatSelection.send({ type: 'chat.select', chatId: 'other' });
  await server.details.reject(new Error(secret.error));
  app.stop();
  await settled();

  const text = JSON.stringify(posted);
  return {
    text,
    secrets: Object.values(secret).filter((value) => text.includes(value)),
    names: posted.flatMap((message) => ('name' in message ? message.name : [])),
    events: posted.flatMap((message) => ('event' in message ? message.event : [])),
    snapshots: posted.flatMap((message) => ('snapshot' in message ? message.snapshot : [])),
  };
}

test.each(['', 'true'])('?inspect=%s sends no text, name, phone or chat id', async (mode) => {
  const { secrets, events } = await postedIn(mode);
  expect(secrets).toEqual([]);
  expect(new Set(events.flatMap(Object.keys))).toEqual(new Set(['type']));
});

test('?inspect shows the tree by readable names, with states, event types and counts', async () => {
  const { names, events, snapshots } = await postedIn('');
  expect(names).toEqual(
    expect.arrayContaining([
      ...['app', 'inbox', 'guide', 'chatList', 'composer', 'loadDetails'],
      ...['conversation 1', 'conversation 2', 'delivery 1', 'aiToggle 1'],
    ]),
  );
  expect(events).toContainEqual({ type: 'draft.submit' });
  expect(events).toContainEqual({ type: 'xstate.done.actor.aiToggle 1' });
  expect(events).toContainEqual({ type: 'xstate.error.actor.loadDetails' });
  expect(snapshots).toContainEqual({
    status: 'active',
    value: 'holding',
    context: { pending: { count: 1 } },
  });
});

test('?inspect=full shows everything, Maps and actors included', async () => {
  const { secrets, text } = await postedIn('full');
  expect(secrets).toEqual(Object.values(secret));
  expect(text).toContain(`"${secret.chatId}":"[actor conversation:${secret.chatId}]"`);
});

test('messages have the fields and the version of the library’s own', async () => {
  const ours: StatelyInspectionEvent[] = [];
  const theirs: StatelyInspectionEvent[] = [];
  const relay = relayTo({ send: (message) => ours.push(message) }, fullView);
  const library = createInspector({ send: (message) => theirs.push(message) });
  const inspect = (event: InspectionEvent) => {
    relay(event);
    library.inspect.next?.(event);
  };
  createActor(createMachine({ id: 'lamp' }), { id: 'lamp', inspect }).start();
  // The library sends on zero timers, which fire in order.
  await new Promise((resolve) => setTimeout(resolve));

  const envelope = (message: object) => ({ ...message, createdAt: 0, snapshot: 0 });
  expect(ours).toHaveLength(3);
  expect(ours.map(envelope)).toEqual(theirs.map(envelope));
});
