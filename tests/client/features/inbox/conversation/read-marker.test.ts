import { aChat, aMessage, aPage, noReply } from '../../../../support/client/builders';
import type { Setting } from '../../../../support/client/fake-ports';
import { startApp } from '../../../../support/client/start-app';

const said = (position: number) => aMessage({ id: `m${position}`, position });
const unread = (unreadCount: number, version = 1) => aChat({ unreadCount, version });

async function openChat(count: number, latest: number | null, setting: Setting = 'extended') {
  const app = startApp(setting);
  await app.server.list.resolve(aPage([unread(count)]));
  app.open('a');
  if (latest !== null) await app.server.messages.resolve(aPage([said(latest)]));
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
  const { inbox } = await begin();
  const marker = inbox().open?.getSnapshot().children.readMarker;
  expect(marker?.getSnapshot()).toMatchObject({ value: 'watching' });
});

it('marks up to the latest message shown, once, and stores the chat', async () => {
  const { server, clock, chat } = await openChat(2, 2);
  await server.markRead.resolve(unread(0, 2));
  await clock.advance(0);
  expect(server.markRead.args()).toEqual([['a', 'm2']]);
  expect(chat('a')).toEqual(unread(0, 2));
});

it('acts on a pushed count only once its message is on the screen', async () => {
  const { server, clock, push } = await openChat(0, 1);
  push(2, 1);
  await clock.advance(0);
  expect(server.markRead.args()).toEqual([['a', 'm2']]);
});

it('follows with a message that arrived during the request', async () => {
  const { server, clock, push } = await openChat(1, 1);
  push(2, 2);
  await server.markRead.resolve(unread(1, 3));
  await clock.advance(0);
  expect(server.markRead.args()).toEqual([
    ['a', 'm1'],
    ['a', 'm2'],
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
