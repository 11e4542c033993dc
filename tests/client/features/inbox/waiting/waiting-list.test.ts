import { waitingRowsOf } from '../../../../../src/client/features/inbox/waiting/waiting-list.machine';
import { waitingText } from '../../../../../src/client/features/inbox/waiting/waiting.text';
import { aChat, aPage, noReply, NOW } from '../../../../support/client/builders';
import { startApp } from '../../../../support/client/start-app';

const waits = (id: string, minutes: number, version = 1) =>
  aChat({ id, version, waitingSince: NOW - minutes * 60_000 });
const answered = (id: string, version: number) => aChat({ id, version });

function startLine() {
  const app = startApp('extended');
  const { waitingList } = app.inbox().team!;
  const rows = waitingRowsOf(waitingList);
  const begun: string[] = [];
  waitingList.on('wait.began', ({ chat }) => void begun.push(chat.id));
  return {
    ...app,
    more: () => rows.send({ type: 'list.more' }),
    ids: () => rows.getSnapshot().context.list.items.map(({ id }) => id),
    begun: () => begun,
    push: (...chats: ReturnType<typeof aChat>[]) =>
      app.socket.push({ chats: chats.map((put) => ({ put })) }),
  };
}

test('keeps the longest wait first, and reports each wait once as it begins', async () => {
  const { server, push, ids, begun } = startLine();
  await server.waiting.resolve(aPage([waits('a', 9), waits('b', 3)]));
  push(waits('c', 0), waits('d', 5), waits('b', 3, 2), answered('e', 1));
  push(waits('c', 0, 2), answered('a', 2));

  expect(ids()).toEqual(['d', 'b', 'c']);
  expect(begun()).toEqual(['c', 'd']);
});

test('a load begun before a push neither undoes it nor makes an old wait news', async () => {
  const { server, push, ids, begun } = startLine();
  push(answered('a', 2), waits('b', 3, 2), waits('c', 0));
  await server.waiting.resolve(aPage([waits('a', 9), waits('b', 3)]));

  expect(ids()).toEqual(['b', 'c']);
  expect(begun()).toEqual(['c']);
});

test('a slow reply neither brings back a wait nor ends a newer one', async () => {
  const { socket, server, push, ids, begun } = startLine();
  await server.waiting.resolve(aPage([waits('a', 9), waits('b', 5), waits('c', 3, 5)]));
  push(answered('a', 3));
  socket.push({ chats: [{ remove: 'b' }] });
  push(waits('a', 9, 2), waits('b', 5, 2), answered('c', 4));

  expect(ids()).toEqual(['c']);
  expect(begun()).toEqual([]);
});

test('a wait that began and ended within one push is no news', async () => {
  const { server, push, ids, begun } = startLine();
  await server.waiting.resolve(aPage());
  push(waits('a', 0), answered('a', 2));
  expect([ids(), begun()]).toEqual([[], []]);
});

test('a wait that begins beyond the loaded pages is reported', async () => {
  const { server, push, ids, begun } = startLine();
  await server.waiting.resolve(aPage([waits('a', 9)], 'more'));
  push(waits('old', 5), waits('new', 0));
  expect([ids(), begun()]).toEqual([['a'], ['new']]);
});

test('polls every 30 s, keeping its rows through a failure', async () => {
  const { server, clock, ids } = startLine();
  await server.waiting.resolve(aPage([waits('a', 9)]));
  await clock.advance(29_999);
  expect(server.waiting.open()).toEqual([]);
  await clock.advance(1);
  await server.waiting.reject(noReply());
  expect(ids()).toEqual(['a']);

  await clock.advance(30_000);
  await server.waiting.resolve(aPage([waits('b', 1)]));
  expect(ids()).toEqual(['b']);
});

test('later pages outlast a poll, but not missed changes', async () => {
  const { socket, more, server, clock, ids } = startLine();
  const first = aPage([waits('a', 9)], 'more');
  await server.waiting.resolve(first);
  more();
  await server.waiting.resolve(aPage([waits('b', 3)]));
  await clock.advance(30_000);
  await server.waiting.resolve(first);
  expect(ids()).toEqual(['a', 'b']);

  socket.reset();
  await server.waiting.resolve(first);
  expect(ids()).toEqual(['a']);
});

test.each([
  [-5, '0 с'],
  [59, '59 с'],
  [60, '1 мин'],
  [3_660, '1 ч 1 мин'],
  [90_000, '1 дн 1 ч'],
])('%i seconds read «%s»', (seconds, text) => {
  expect(waitingText.duration(seconds * 1000)).toBe(text);
});
