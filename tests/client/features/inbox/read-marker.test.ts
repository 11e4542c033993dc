import { createReadMarkerMachine } from '../../../../src/client/features/inbox/conversation/read-marker.machine';
import { aChat, noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const startMarker = (count: number, latestId: string | null, fakes = fakePorts('extended')) =>
  start(createReadMarkerMachine, { chatId: 'a', unread: { count, latestId } }, fakes);

it.each([
  ['nothing is unread', () => startMarker(0, 'm1')],
  ['no message is on the screen yet', () => startMarker(2, null)],
  ['the server keeps no unread counts', () => startMarker(2, 'm1', fakePorts('basic'))],
])('asks nothing when %s', (_, begin) => {
  expect(begin().state()).toBe('watching');
});

it('marks up to the latest message shown, once, and reports the chat', async () => {
  const { server, reports } = startMarker(2, 'm2');
  await server.markRead.resolve(aChat());
  expect(server.markRead.args()).toEqual([['a', 'm2']]);
  expect(reports).toEqual([{ type: 'chat.updated', chat: aChat() }]);
});

it('follows with a message that arrived during the request', async () => {
  const { actor, server } = startMarker(1, 'm1');
  actor.send({ type: 'unread.changed', unread: { count: 2, latestId: 'm2' } });
  await server.markRead.resolve(aChat());
  expect(server.markRead.args()).toEqual([
    ['a', 'm1'],
    ['a', 'm2'],
  ]);
});

it('tries again after a pause, without a toast', async () => {
  const { server, clock, toasts } = startMarker(1, 'm1');
  await server.markRead.reject(noReply());
  await clock.advance(4_999);
  expect(server.markRead.all).toHaveLength(1);
  await clock.advance(1);
  expect(server.markRead.all).toHaveLength(2);
  expect(toasts).toEqual([]);
});
