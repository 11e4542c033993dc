import { createOutboxMachine } from '../../../../../src/client/features/inbox/outbox/outbox.machine';
import {
  aMessage,
  anUnsent,
  httpError,
  noReply,
  offline,
} from '../../../../support/client/builders';
import type { FakeBrowser } from '../../../../support/client/fake-browser';
import { fakePorts, type Setting } from '../../../../support/client/fake-ports';
import { settled } from '../../../../support/client/fake-requests';
import { start } from '../../../../support/client/start';
import { startApp } from '../../../../support/client/start-app';

const FAILED = { stuck: 'failed' };
const UNKNOWN = { stuck: 'unknown' };

function startOutbox(setting: Setting, browser?: FakeBrowser) {
  const app = startApp(setting, browser);
  const actor = app.inbox().outbox;
  const reports: object[] = [];
  actor.on('delivery.attempted', (event) => void reports.push(event));
  const outbox = { ...app, actor, reports, state: () => actor.getSnapshot().value };
  const deliveries = () => outbox.pending().map(({ delivery }) => delivery);
  return {
    ...outbox,
    states: () => deliveries().map((delivery) => delivery.getSnapshot().value),
    sentIds: () => outbox.server.send.args().map(([{ clientId }]) => clientId),
    send(clientId = 'one', chatId = 'a') {
      outbox.actor.send({ type: 'message.send', message: anUnsent({ clientId, chatId }) });
      return settled();
    },
    press(type: 'message.retry' | 'message.discard') {
      deliveries()[0]!.send({ type });
      return settled();
    },
    reconnect() {
      // Basic has no connection to lose, and its messages must stay put even if it had.
      deliveries().forEach((one) => setting === 'basic' && one.send({ type: 'queue.resume' }));
      if (setting === 'extended') {
        app.socket.close();
        app.page.emit('network.found');
        app.socket.push();
      }
      return settled();
    },
  };
}

async function failedOutbox(setting: Setting, error: unknown) {
  const outbox = startOutbox(setting);
  await outbox.send();
  await outbox.server.send.reject(error);
  return outbox;
}

it('stores a message before sending it, and forgets it once acknowledged', async () => {
  const { actor, send, server, ports, state, reports, toasts } = startOutbox('extended');
  const sending = send();
  expect([ports.unsent.all().length, server.send.all.length]).toEqual([1, 0]);
  await sending;
  await server.send.resolve(aMessage());
  expect(reports).toEqual([
    { type: 'delivery.attempted', clientId: 'one', chatId: 'a', message: aMessage() },
  ]);
  expect([state(), ports.unsent.all(), toasts]).toEqual(['empty', [], []]);
  expect(Object.keys(actor.getSnapshot().children)).toEqual(['otherTabs', 'news']);
});

it("sends one chat's messages in turn without holding up another's", async () => {
  const { send, server, sentIds } = startOutbox('basic');
  await send('first');
  await send('second');
  await send('elsewhere', 'b');
  expect(sentIds()).toEqual(['first', 'elsewhere']);
  await server.send.reject(httpError());
  expect(sentIds()).toEqual(['first', 'elsewhere', 'second']);
});

it.each([
  ['basic', 'a refusal', httpError(400), FAILED],
  ['basic', 'being offline', offline(), FAILED],
  ['basic', 'a lost reply', noReply(), UNKNOWN],
  ['basic', "a proxy's timeout", httpError(504), UNKNOWN],
  ['extended', 'being offline', offline(), FAILED],
  ['extended', 'a lost reply', noReply(), UNKNOWN],
  ['extended', "a CDN's timeout", httpError(524), UNKNOWN],
] as const)('in %s, keeps the message and toasts after %s', async (setting, _, error, state) => {
  const { states, toasts } = await failedOutbox(setting, error);
  expect(states()).toEqual([state]);
  expect(toasts).toMatchObject([{ tone: 'negative', title: 'Ошибка отправки сообщения' }]);
});

it("passes on our server's own sentence", async () => {
  const { toasts } = await failedOutbox('extended', httpError(404, 'Чат не найден.', 'not_found'));
  expect(toasts[0]?.text).toBe('Чат не найден.');
});

it('retries a lost reply under the same clientId', async () => {
  const { press, sentIds } = await failedOutbox('extended', noReply());
  await press('message.retry');
  await press('message.retry');
  expect(sentIds()).toEqual(['one', 'one']);
});

it('stays in doubt when a retry of a doubtful message plainly fails', async () => {
  const { press, server, states } = await failedOutbox('basic', noReply());
  await press('message.retry');
  await server.send.reject(offline());
  expect(states()).toEqual([UNKNOWN]);
});

it('discards a message for good', async () => {
  const { press, state, ports } = await failedOutbox('basic', offline());
  await press('message.discard');
  expect([state(), ports.unsent.all()]).toEqual(['empty', []]);
});

it.each([
  ['resends after an outage where the server deduplicates', 'extended', noReply(), 2],
  ['does not resend what the server refused', 'extended', httpError(400), 1],
  ['resends nothing unasked in Basic', 'basic', offline(), 1],
] as const)('%s', async (_, setting, error, requests) => {
  const { reconnect, server } = await failedOutbox(setting, error);
  await reconnect();
  expect(server.send.all).toHaveLength(requests);
});

it('keeps the message when the lock is refused', async () => {
  const fakes = fakePorts();
  fakes.ports.withLock = () => Promise.reject(new Error('denied'));
  const { actor, context, toasts } = start(createOutboxMachine, {}, fakes);
  actor.send({ type: 'message.send', message: anUnsent() });
  await settled();
  expect(context().pending[0]?.delivery.getSnapshot().value).toEqual(FAILED);
  expect(toasts).toHaveLength(1);
});

it('says that there is no real API in a demo chat', async () => {
  const { send, server, toasts } = startOutbox('basic');
  await send('one', 'demo-1');
  expect(server.send.all).toEqual([]);
  expect(toasts).toMatchObject([
    { title: 'Сообщение отправлено', text: expect.stringContaining('реального API нет') },
  ]);
});

it.each([
  [noReply(), 'Сообщение могло дойти'],
  [offline(), 'Ошибка отправки сообщения'],
])('warns on a discard only if the message may arrive (%#)', async (error, title) => {
  const { press, toasts, ports } = await failedOutbox('extended', error);
  await press('message.discard');
  expect([toasts.at(-1)?.title, ports.unsent.all()]).toEqual([title, []]);
});

describe('in Extended, a reply typed after one that is stuck', () => {
  it.each([offline(), noReply(), httpError(500), httpError(429)])(
    'goes after it (%#)',
    async (error) => {
      const { send, server, sentIds } = await failedOutbox('extended', error);
      await send('two');
      await server.send.resolve(aMessage());
      await settled();
      expect(sentIds()).toEqual(['one', 'one', 'two']);
    },
  );

  it('goes after it from another tab, even with the clock set back', async () => {
    const one = startOutbox('extended');
    const other = startOutbox('extended', one.browser);
    await one.send();
    await one.server.send.reject(noReply());
    one.stop();
    other.actor.send({
      type: 'message.send',
      message: anUnsent({ clientId: 'two', createdAt: 1 }),
    });
    await settled();
    await other.server.send.resolve(aMessage());
    await settled();
    expect(other.sentIds()).toEqual(['one', 'two']);
  });

  it('waits untried, and goes once the first is deleted', async () => {
    const { send, server, sentIds, states, press } = await failedOutbox('extended', noReply());
    await send('two');
    await server.send.reject(noReply());
    await settled();
    expect(states()).toEqual([UNKNOWN, 'waiting']);
    await press('message.discard');
    expect(sentIds()).toEqual(['one', 'one', 'two']);
  });

  it('does not wait for one that the server has refused', async () => {
    const { send, sentIds } = await failedOutbox('extended', httpError(400));
    await send('two');
    expect(sentIds()).toEqual(['one', 'two']);
  });
});

it.each([
  ['extended', 3],
  ['basic', 1],
] as const)('in %s, makes %i tries in 20 s, with one toast', async (setting, tries) => {
  const { server, clock, toasts } = await failedOutbox(setting, httpError(502));
  for (let round = 0; round < 2; round++) {
    await clock.advance(10_000);
    await server.send.open()[0]?.reject(httpError(502));
  }
  expect([server.send.all.length, toasts.length]).toEqual([tries, 1]);
});

describe('after a reload', () => {
  it.each([
    ['basic', 'being offline', offline(), FAILED],
    ['extended', 'a refusal', httpError(400), FAILED],
    ['extended', 'being offline', offline(), 'sending'],
    ['extended', 'a lost reply', noReply(), 'sending'],
  ] as const)(
    'in %s, a message stopped by %s is taken up as it should be',
    async (setting, _, error, state) => {
      const before = await failedOutbox(setting, error);
      before.stop();
      const { states, server } = startOutbox(setting, before.browser);
      await settled();
      expect([states(), server.send.all.length]).toEqual([[state], state === FAILED ? 0 : 1]);
    },
  );

  it.each([
    ['extended', ['sending', 'sending'], ['one']],
    ['basic', [UNKNOWN, FAILED], []],
  ] as const)('in %s, messages cut off on their way are %j', async (setting, expected, sent) => {
    const before = startOutbox(setting);
    await before.send('one');
    await before.send('two');
    before.stop();
    const { states, sentIds } = startOutbox(setting, before.browser);
    await settled();
    expect([states(), sentIds()]).toEqual([expected, sent]);
  });
});

describe('two tabs that hold the same message', () => {
  it.each(['basic', 'extended'] as const)(
    'send it once in %s, though both retry',
    async (setting) => {
      const one = await failedOutbox(setting, httpError(400));
      const other = startOutbox(setting, one.browser);
      await one.press('message.retry');
      await other.press('message.retry');
      await one.server.send.resolve(null);
      expect([one.state(), other.state(), other.sentIds()]).toEqual(['empty', 'empty', []]);
    },
  );

  it('warn before repeating one whose reply was lost in the other tab', async () => {
    const one = await failedOutbox('basic', offline());
    const other = startOutbox('basic', one.browser);
    void one.press('message.retry');
    await other.press('message.retry');
    await one.server.send.reject(noReply());
    await settled();
    expect([other.states(), other.sentIds()]).toEqual([[UNKNOWN], []]);
    await other.press('message.retry');
    expect(other.sentIds()).toEqual(['one']);
  });

  it('both doubt it once either has lost a reply', async () => {
    const one = await failedOutbox('extended', httpError(400));
    const other = startOutbox('extended', one.browser);
    await one.press('message.retry');
    await one.server.send.reject(noReply());
    expect(other.states()).toEqual([UNKNOWN]);
  });

  it('both drop it when one discards it', async () => {
    const one = await failedOutbox('basic', offline());
    const other = startOutbox('basic', one.browser);
    await one.press('message.discard');
    expect(other.state()).toBe('empty');
  });
});
