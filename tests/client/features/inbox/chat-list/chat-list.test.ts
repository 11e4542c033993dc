import { aiEnabledIn } from '../../../../../src/client/features/inbox/chat-store/chat-store.machine';
import { RequestError } from '../../../../../src/client/model/failure';
import { aChat, aPage, httpError, noReply } from '../../../../support/client/builders';
import type { Setting } from '../../../../support/client/fake-ports';
import { settled } from '../../../../support/client/fake-requests';
import { startApp } from '../../../../support/client/start-app';

function startList(setting: Setting = 'basic') {
  const app = startApp(setting);
  const { chatList, store } = app.inbox();
  return {
    ...app,
    actor: chatList,
    store,
    state: () => chatList.getSnapshot().value,
    more: () => chatList.getSnapshot().context.rows.send({ type: 'list.more' }),
    ids: () => app.rows().map(({ id }) => id),
    titles: () => app.toasts.map(({ title }) => title),
    setAi: (aiEnabled: boolean, chatId = 'a') => app.setAi(chatId, aiEnabled),
    switchOf: (chatId: string) => aiEnabledIn(store.getSnapshot(), chatId),
  };
}

async function loadedList(setting: Setting = 'basic', page = aPage([aChat()])) {
  const list = startList(setting);
  await list.server.list.resolve(page);
  return list;
}

const chatAt = (position: number, id = `c${position}`) =>
  aChat({ id, position, version: position });

describe('loading', () => {
  it('shows the rows once they come', async () => {
    const { state, server, ids } = startList();
    expect(state()).toEqual({ loading: 'current' });
    await server.list.resolve(aPage([aChat({ id: 'b' }), aChat()]));
    expect(state()).toEqual('loaded');
    expect(ids()).toEqual(['b', 'a']);
  });

  it('is empty until the first chat is pushed, and again after the last is removed', async () => {
    const { socket, state } = await loadedList('extended', aPage());
    expect(state()).toEqual('empty');
    socket.push({ chats: [{ put: chatAt(1) }] });
    expect(state()).toEqual('loaded');
    socket.push({ chats: [{ remove: 'c1' }] });
    expect(state()).toEqual('empty');
  });

  it('lets the first request finish before a refresh asked for meanwhile', async () => {
    const { socket, server, ids } = startList('extended');
    socket.reset();
    expect(server.list.all).toHaveLength(1);
    await server.list.resolve(aPage([chatAt(1)]));
    expect(ids()).toEqual(['c1']);
    expect(server.list.open()).toHaveLength(1);
  });

  it('goes on refreshing when a chat is pushed into an empty list', async () => {
    const { socket, server, ids } = await loadedList('extended', aPage());
    socket.reset();
    socket.push({ chats: [{ put: chatAt(2) }] });
    await server.list.resolve(aPage([chatAt(2), chatAt(1)]));
    expect(ids()).toEqual(['c2', 'c1']);
  });
});

describe('the poll', () => {
  it.each([
    ['loaded', aPage([aChat()])],
    ['empty', aPage([])],
  ])('asks again every 30 s while %s', async (_, page) => {
    const { server, clock } = await loadedList('basic', page);
    for (const requests of [1, 2]) {
      await clock.advance(29_999);
      expect(server.list.all).toHaveLength(requests);
      await clock.advance(1);
      await server.list.resolve(page);
    }
  });

  it('keeps the identity of unchanged rows', async () => {
    const { server, clock, rows } = await loadedList();
    const [before] = rows();
    await clock.advance(30_000);
    await server.list.resolve(aPage([aChat({ id: 'b' }), aChat()]));
    expect(rows()[1]).toBe(before);
  });
});

describe('a failure with no list on screen', () => {
  it.each([
    [noReply(), 'Неизвестная ошибка сети'],
    [httpError(500, 'Сбой'), 'Ошибка запроса: 500 Error. Сбой'],
    [new RequestError({ kind: 'malformed' }), 'Неверный формат данных от API'],
    [new TypeError('a fault of ours'), 'Не удалось загрузить список чатов'],
  ])('toasts %s, and never offers demo chats in Extended', async (error, text) => {
    const { actor, server, state, toasts, rows } = startList('extended');
    await server.list.reject(error);
    expect(state()).toEqual('error');
    expect(toasts).toEqual([{ tone: 'negative', title: 'Ошибка загрузки', text }]);
    expect(rows()).toEqual([]);
    expect(actor.getSnapshot().can({ type: 'demo.show' })).toBe(false);
  });

  it('toasts even if a chat was pushed while the first request ran', async () => {
    const { socket, server, titles } = startList('extended');
    socket.push({ chats: [{ put: chatAt(1) }] });
    await server.list.reject(httpError());
    expect(titles()).toEqual(['Ошибка загрузки']);
  });

  it('shows three demo chats under the error when no reply came, until a server answers', async () => {
    const { server, clock, state, rows, ids } = startList();
    await server.list.reject(noReply());
    expect(state()).toEqual('error');
    expect(rows().map(({ origin }) => origin)).toEqual(['demo', 'demo', 'demo']);
    await clock.advance(30_000);
    await server.list.resolve(aPage([aChat()]));
    expect(ids()).toEqual(['a']);
  });

  it('only offers the demo chats after any other failure', async () => {
    const { actor, server, rows } = startList();
    await server.list.reject(httpError());
    expect(rows()).toEqual([]);
    actor.send({ type: 'demo.show' });
    expect(rows()).toHaveLength(3);
    expect(actor.getSnapshot().can({ type: 'demo.show' })).toBe(false);
  });

  it('announces a retry, and its failure', async () => {
    const { actor, server, toasts, titles } = startList();
    await server.list.reject(httpError());
    actor.send({ type: 'list.retry' });
    expect(toasts.at(-1)?.text).toBe('Пытаемся загрузить данные снова...');
    await server.list.reject(httpError());
    expect(titles()).toEqual(['Ошибка загрузки', 'Повторная загрузка', 'Ошибка загрузки']);
  });
});

describe('a failure with a list on screen', () => {
  it('keeps the rows, shows no demo chats, and toasts once per outage', async () => {
    const { actor, server, clock, state, ids, titles } = await loadedList();
    const failPoll = async () => {
      await clock.advance(30_000);
      await server.list.reject(noReply());
    };
    await failPoll();
    await failPoll();
    actor.send({ type: 'list.retry' });
    await server.list.reject(noReply());
    expect(state()).toEqual('error');
    expect(ids()).toEqual(['a']);
    expect(titles()).toEqual(['Ошибка загрузки', 'Повторная загрузка']);

    await clock.advance(30_000);
    await server.list.resolve(aPage([aChat()]));
    expect(state()).toEqual('loaded');
    await failPoll();
    expect(titles()).toEqual(['Ошибка загрузки', 'Повторная загрузка', 'Ошибка загрузки']);
  });
});

describe('paging', () => {
  async function twoPages() {
    const list = await loadedList('extended', aPage([chatAt(3), chatAt(2)], 'before=2'));
    list.more();
    list.more();
    await list.server.list.resolve(aPage([chatAt(1)]));
    return list;
  }

  it('asks for each page once, and stops at the last', async () => {
    const { more, server, ids } = await twoPages();
    more();
    expect(server.list.args()).toEqual([[null], ['before=2']]);
    expect(ids()).toEqual(['c3', 'c2', 'c1']);
  });

  it.each([
    ['keeps older pages through a refresh', false, ['c3', 'c2', 'c1']],
    ['drops older pages after changes were missed', true, ['c3', 'c2']],
  ] as const)('%s', async (_, wereMissed, expected) => {
    const { socket, clock, server, ids } = await twoPages();
    await (wereMissed ? socket.reset() : clock.advance(30_000));
    await server.list.resolve(aPage([chatAt(3), chatAt(2)], 'before=2'));
    expect(ids()).toEqual(expected);
  });

  it('shows the error above the rows it has when a page fails', async () => {
    const { more, server, state, ids } = await loadedList('extended', aPage([chatAt(2)], 'more'));
    more();
    await server.list.reject(httpError());
    expect(state()).toEqual('error');
    expect(ids()).toEqual(['c2']);
  });
});

describe('the AI switch', () => {
  beforeEach(() => jest.spyOn(console, 'error').mockImplementation(() => {}));
  afterEach(() => jest.restoreAllMocks());

  it('moves at once, then toasts and refetches the list', async () => {
    const { store, server, setAi, switchOf, titles } = await loadedList();
    setAi(false);
    expect(switchOf('a')).toBe(false);
    await server.setAi.resolve(null);
    expect(server.setAi.args()).toEqual([['a', false]]);
    expect(switchOf('a')).toBe(false);
    expect(titles()).toEqual(['AI выключен']);
    expect(server.list.open()).toHaveLength(1);
    expect(Object.keys(store.getSnapshot().children)).toEqual(['news']);
  });

  it('goes back and says so when saving fails', async () => {
    const { server, setAi, switchOf, toasts } = await loadedList();
    setAi(false);
    await server.setAi.reject(httpError());
    expect(switchOf('a')).toBe(true);
    expect(toasts).toEqual([
      { tone: 'negative', title: 'Ошибка', text: 'Не удалось изменить настройки AI' },
    ]);
    expect(console.error).toHaveBeenCalledWith('Ошибка обновления статуса AI', 'http');
  });

  it.each(['before', 'after'])(
    'is not flipped back by an earlier refresh that arrives %s it is saved',
    async (when) => {
      const { server, clock, setAi, switchOf } = await loadedList();
      await clock.advance(30_000);
      const [poll] = server.list.open();
      setAi(false);
      if (when === 'after') await server.setAi.resolve(null);
      await poll!.resolve(aPage([aChat({ aiEnabled: true })]));
      expect(switchOf('a')).toBe(false);
    },
  );

  it('leaves the server on the last of several quick flips, one request at a time', async () => {
    const { server, setAi, switchOf, titles } = await loadedList();
    [false, true, false, true].forEach((position) => setAi(position));
    expect(server.setAi.all).toHaveLength(1);
    await server.setAi.resolve(null);
    await server.setAi.resolve(null);
    expect(server.setAi.args()).toEqual([
      ['a', false],
      ['a', true],
    ]);
    expect(switchOf('a')).toBe(true);
    expect(titles()).toEqual(['AI включен']);
  });

  it('ends where the server is when only the first of two flips is saved', async () => {
    const { server, setAi, switchOf } = await loadedList();
    setAi(false);
    setAi(true);
    await server.setAi.resolve(null);
    await server.setAi.reject(httpError());
    expect(switchOf('a')).toBe(false);
  });

  it('works in a demo chat with no request', async () => {
    const { server, setAi, switchOf } = startList();
    await server.list.reject(noReply());
    setAi(false, 'demo-1');
    await settled();
    await server.list.reject(noReply());
    expect(switchOf('demo-1')).toBe(false);
    expect(server.setAi.all).toEqual([]);
  });
});
