import { aChat, aPage, noReply } from '../../../../support/client/builders';
import type { Setting } from '../../../../support/client/fake-ports';
import { startApp } from '../../../../support/client/start-app';

function startSearch(setting: Setting = 'extended') {
  const app = startApp(setting);
  const actor = app.inbox().chatSearch;
  const results = () => actor.getSnapshot().children.results!;
  return {
    ...app,
    actor,
    state: () => actor.getSnapshot().value,
    more: () => results().send({ type: 'list.more' }),
    ids: () =>
      results()
        .getSnapshot()
        .context.list.items.map(({ id }) => id),
    type(query: string, pause = 200) {
      actor.send({ type: 'query.change', query });
      return app.clock.advance(pause);
    },
  };
}

it('only filters where the server cannot search, and rests on a blank query', async () => {
  const { type, state } = startSearch('basic');
  await type('роз');
  expect(state()).toBe('filtering');
  await type('  ');
  expect(state()).toBe('idle');
});

it('asks the server once, after a pause in typing', async () => {
  const { type, server } = startSearch();
  await type('р', 199);
  await type('ро', 199);
  await type(' роз ');
  expect(server.find.args()).toEqual([['роз', null]]);
});

it('ignores a late reply to an earlier query', async () => {
  const { type, server, ids } = startSearch();
  await type('розы');
  await type('пионы');
  await server.find.resolve(aPage([aChat({ id: 'peonies' })]));
  await server.find.all[0]!.resolve(aPage([aChat({ id: 'roses' })]));
  expect(ids()).toEqual(['peonies']);
});

it('pages its results, and starts over on a retry after a failure', async () => {
  const { actor, more, type, server, state, ids } = startSearch();
  await type('а');
  await server.find.resolve(aPage([aChat()], 'second'));
  more();
  await server.find.resolve(aPage([aChat({ id: 'b' })], 'third'));
  expect(ids()).toEqual(['a', 'b']);
  more();
  await server.find.reject(noReply());
  expect(state()).toEqual({ asking: 'failed' });
  actor.send({ type: 'search.retry' });
  expect(server.find.args().map(([, page]) => page)).toEqual([null, 'second', 'third', null]);
});

it('keeps its results current, and takes in only the chats that match', async () => {
  const { socket, type, server, ids } = startSearch();
  await type('розы');
  await server.find.resolve(aPage([aChat({ id: 'gone', position: 2 }), aChat({ position: 1 })]));
  socket.push({
    chats: [
      { remove: 'gone' },
      { put: aChat({ id: 'other', position: 3 }) },
      { put: aChat({ id: 'match', name: 'Розы оптом', position: 4 }) },
      { put: aChat({ position: 5 }) },
    ],
  });
  expect(ids()).toEqual(['a', 'match']);
});
