import { aChat, aMessage, aPage, noReply, offline } from '../../../../support/client/builders';
import type { Setting } from '../../../../support/client/fake-ports';
import { startApp } from '../../../../support/client/start-app';

const said = (position: number) => aMessage({ id: `m${position}`, position });
const upTo = (seenUpTo: string, seenEdit = 0) => ({ seenUpTo, seenEdit });
const unread = (unreadCount: number, version = 1) => aChat({ unreadCount, version });

async function openChat(count: number, latest: number | null, setting: Setting = 'extended') {
  const app = startApp(setting);
  await app.server.list.resolve(aPage([unread(count)]));
  app.open('a');
  if (latest !== null) await app.server.messages.resolve(aPage([said(latest)]));
  app.see();
  await app.clock.advance(0);
  const push = (position: number, count: number) =>
    app.socket.push({
      messages: [{ chatId: 'a', message: said(position) }],
      chats: [{ put: unread(count, position) }],
    });
  return { ...app, push };
}

it.each([
  ['nothing is unread', () => openChat(0, 1)],
  ['no message is on the screen yet', () => openChat(2, null)],
  ['the server keeps no unread counts', () => openChat(2, 1, 'basic')],
])('asks nothing when %s', async (_, begin) => {
  const { conversation } = await begin();
  expect(conversation().readMarker.getSnapshot().value.mark).toBe('watching');
});

it('marks up to the latest message shown, once, and stores the chat', async () => {
  const { server, clock, chat } = await openChat(2, 2);
  await server.markRead.resolve(unread(0, 2));
  await clock.advance(0);
  expect(server.markRead.args()).toEqual([['a', upTo('m2')]]);
  expect(chat('a')).toEqual(unread(0, 2));
});

it('leaves a pushed message unread until it is on the screen', async () => {
  const { server, clock, push, see } = await openChat(1, 1);
  await server.markRead.resolve(unread(0, 2));
  push(3, 1);
  await clock.advance(0);
  expect(server.markRead.all).toHaveLength(1);
  see();
  await clock.advance(0);
  expect(server.markRead.args()[1]).toEqual(['a', upTo('m3')]);
});

it('follows with a message that arrived during the request', async () => {
  const { server, clock, push, see } = await openChat(1, 1);
  push(2, 2);
  see();
  await server.markRead.resolve(unread(1, 3));
  await clock.advance(0);
  expect(server.markRead.args()).toEqual([
    ['a', upTo('m1')],
    ['a', upTo('m2')],
  ]);
});

it('tries again after a pause, without a toast', async () => {
  const { server, clock, toasts } = await openChat(1, 1);
  await server.markRead.reject(noReply());
  await clock.advance(4_999);
  expect(server.markRead.all).toHaveLength(1);
  await clock.advance(2);
  expect(server.markRead.all).toHaveLength(2);
  expect(toasts).toEqual([]);
});

it('fixes what a reply saw as it is typed, through an outage and a reload', async () => {
  const before = await openChat(0, 1);
  await before.say('В 12:00');
  await before.server.send.reject(offline());
  before.push(2, 1);
  before.see();
  before.stop();
  const { server, clock } = startApp('extended', before.browser);
  await clock.advance(0);
  expect(server.send.args()).toMatchObject([[{ seen: upTo('m1') }]]);
});

it('dismisses a wait only for what was on the screen', async () => {
  const { server, push, conversation } = await openChat(0, 1);
  push(2, 1);
  conversation().chatCommand.send({ type: 'command.run', name: 'dismissWait', id: 'a' });
  expect(server.dismissWait.args()).toEqual([['a', upTo('m1')]]);
});

it("does not take the operator's own reply as proof of what came before it", async () => {
  const { server, say, see } = await openChat(0, 1);
  await say('Первое');
  await server.send.resolve(aMessage({ id: 'm3', position: 3, author: 'operator' }));
  see();
  await say('Второе');
  expect(server.send.args()[1]).toMatchObject([{ seen: upTo('m1') }]);
});

describe('a chat with an edit', () => {
  const edited = (position: number, version: number) => ({
    ...said(position),
    version,
    earlierContents: ['Было'],
  });
  const chat = { ...unread(1, 20), editedMessageId: 'm1' };

  it.each(['listed', 'opened by its address'])('%s, pages back to the edit', async (how) => {
    const { server, open, messages } = startApp('extended');
    if (how === 'listed') await server.list.resolve(aPage([chat]));
    open('a');
    await server.messages.resolve(aPage([said(9)], 'older'));
    await server.details.resolve(chat);
    await server.manyMessages.resolve(aPage([edited(1, 20)], 'older still'));
    expect(messages().getSnapshot()).toMatchObject({
      value: 'loaded',
      context: { sought: { id: 'm1' } },
    });
  });

  it('has it seen only when every edit from there down has been on the screen', async () => {
    const { server, open, see, conversation } = startApp('extended');
    const reading = () => conversation().readMarker.getSnapshot().context;
    await server.list.resolve(aPage([chat]));
    open('a');
    await server.messages.resolve(aPage([said(9), edited(5, 10), edited(1, 20)]));
    see([said(9)]);
    expect(reading()).toMatchObject({ seen: upTo('m9'), unseenEditId: 'm1' });
    see([edited(1, 20)]);
    expect(reading()).toMatchObject({ seen: upTo('m9'), unseenEditId: 'm5' });
    see([edited(5, 10)]);
    expect(reading()).toMatchObject({ seen: upTo('m9', 20), unseenEditId: null });
  });
});
