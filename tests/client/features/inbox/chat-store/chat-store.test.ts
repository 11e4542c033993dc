import { aChat, aPage, noReply, NOW } from '../../../../support/client/builders';
import { startApp } from '../../../../support/client/start-app';

const anna = (version: number, fields = {}) =>
  aChat({ position: 1, version, name: `Анна ${version}`, ...fields });

async function withAnna(chat = anna(5)) {
  const app = startApp('extended');
  await app.server.list.resolve(aPage([chat]));
  return {
    ...app,
    held: () => [...app.inbox().store.getSnapshot().context.entries.keys()].sort(),
    async search(query: string, found: ReturnType<typeof aChat>[]) {
      app.inbox().chatSearch.send({ type: 'query.change', query });
      await app.clock.advance(200);
      await app.server.find.resolve(aPage(found));
    },
  };
}

it('lets no push, page, search or details bring an older version back', async () => {
  const { socket, server, clock, open, search, chat } = await withAnna();
  const before = chat('a');
  socket.push({ chats: [{ put: anna(4) }] });
  await server.waiting.resolve(aPage([anna(3)]));
  await search('Анна', [anna(2)]);
  open('a');
  await server.details.resolve(anna(1));
  await clock.advance(30_000);
  await server.list.resolve(aPage([anna(4)]));
  expect(chat('a')).toBe(before);
});

it('keeps a chat’s identity when a push repeats it or a search finds it', async () => {
  const { socket, search, chat } = await withAnna();
  const before = chat('a');
  socket.push({ chats: [{ put: anna(5) }] });
  await search('розы', [anna(5, { match: { messageId: 'm1', excerpt: 'розы' } })]);
  expect(chat('a')).toBe(before);
});

it('takes lower versions from a server that was restored from a backup', async () => {
  const { socket, server, rows } = await withAnna();
  socket.reset();
  await server.list.resolve(aPage([anna(2)]));
  expect(rows()).toEqual([anna(2)]);
});

it('shows in every list the change that one of them fetched', async () => {
  const waiting = anna(5, { waitingSince: NOW });
  const { server, search, inbox, rows } = await withAnna(waiting);
  await server.waiting.resolve(aPage([waiting]));
  await search('Анна', [anna(6)]);
  expect(rows()).toEqual([anna(6)]);
  const line = inbox()
    .team?.waitingList.getSnapshot()
    .context.list.getSnapshot()
    .context.rows.getSnapshot().context.list;
  expect(line?.items).toEqual([]);
});

it('does not let a slow reply bring an erased chat back', async () => {
  const { socket, inbox, rows, chat } = await withAnna();
  socket.push({ chats: [{ remove: 'a' }] });
  inbox().store.send({ type: 'chat.updated', chat: anna(6) });
  expect([chat('a'), rows()]).toEqual([undefined, []]);
});

it('drops within two minutes the chats that no list or conversation shows', async () => {
  const { server, socket, clock, search, open, back, inbox, held } = await withAnna();
  await server.waiting.resolve(aPage([aChat({ id: 'waits', version: 1, waitingSince: NOW })]));
  await search(
    'розы',
    ['found', 'opened'].map((id) => aChat({ id, version: 1 })),
  );
  open('opened');
  socket.push({ chats: [{ remove: 'erased' }] });
  await clock.advance(120_000);
  expect(held()).toEqual(['a', 'found', 'opened', 'waits']);

  inbox().chatSearch.send({ type: 'query.change', query: '' });
  await clock.advance(120_000);
  expect(held()).toEqual(['a', 'opened', 'waits']);
  back();
  await clock.advance(300_000 + 120_000);
  expect(held()).toEqual(['a', 'waits']);
});

it('keeps a chat that was pushed during a request, however long the reply takes', async () => {
  const { server, socket, clock, rows } = startApp('extended');
  await server.list.resolve(aPage([anna(1, { position: 9 })], 'older'));
  socket.reset();
  socket.push({ chats: [{ put: aChat({ id: 'b', position: 2, version: 2 }) }] });
  await clock.advance(300_000);
  await server.list.resolve(aPage([anna(1, { position: 9 })]));
  expect(rows().map(({ id }) => id)).toEqual(['a', 'b']);
});

it('in Basic, is not flipped back by a retry that began before the toggle', async () => {
  const { server, clock, inbox, setAi, chat } = startApp();
  await server.list.resolve(aPage([aChat()]));
  await clock.advance(30_000);
  await server.list.reject(noReply());
  inbox().chatList.send({ type: 'list.retry' });
  const [retry] = server.list.open();
  setAi('a', false);
  await server.setAi.resolve(null);
  await retry!.resolve(aPage([aChat()]));
  expect(chat('a')?.aiEnabled).toBe(false);
});
