import { HEARTBEAT_MS, liveFrame, type LiveFrame } from '../../../src/contract/live';
import { replay } from '../../../src/server/live/kinds';
import { Journal, LOG_LENGTH } from '../../../src/server/platform/journal';
import { announceShop } from '../../../src/server/shop/settings/store';
import { afterTest } from '../../support/server/cleanup';
import { aServer, type TestServer } from '../../support/server/test-server';

const seqOf = (frame: LiveFrame) => ('seq' in frame ? frame.seq : NaN);
const changesOf = (frame: LiveFrame) => ('changes' in frame ? frame.changes : []);
const textsOf = (frame: LiveFrame) =>
  changesOf(frame).flatMap((change) => ('message' in change ? change.message.content : []));

async function firstFrame(server: TestServer, since?: number) {
  const live = await server.connect(since === undefined ? '/api/live' : `/api/live?since=${since}`);
  const frame = liveFrame.parse(await live.next());
  live.socket.close();
  return frame;
}

describe('a connected tab', () => {
  test('hears of each change as the API would show it, in eight tabs at once', async () => {
    const server = await aServer();
    const tabs = await Promise.all(Array.from({ length: 8 }, () => server.connect('/api/live')));
    for (const tab of tabs) expect(await tab.next()).toEqual({ type: 'reset', seq: 0 });

    const { id } = await server.aChat();
    const [[chat], [message]] = [await server.chats(), await server.messages(id)];
    const changes = [
      { kind: 'chat', chat },
      { kind: 'message', message },
    ];
    for (const tab of tabs) expect(await tab.next()).toEqual({ type: 'changes', seq: 1, changes });
  });

  test('hears of a toggle and of reading, but not of a repeat', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    const message = await chat.write('Есть пионы?', 'a');
    const tab = await server.connect('/api/live');
    await tab.next();

    await chat.write('Есть пионы?', 'a');
    await server.patch(`/api/chats/${chat.id}`, { aiEnabled: false });
    await server.post(`/api/chats/${chat.id}/read`, { messageId: message.id });

    expect(changesOf(await tab.next())).toMatchObject([{ chat: { ai_enabled: false } }]);
    expect(changesOf(await tab.next())).toMatchObject([{ chat: { unread_count: 0 } }]);
  });
});

describe('after a gap', () => {
  test('300 missed messages arrive in order, across a restart', async () => {
    const server = await aServer({ rateLimits: false });
    const chat = await server.aChat();
    const since = seqOf(await firstFrame(server));
    const texts = Array.from({ length: 300 }, (_, index) => `Сообщение ${index}`);
    for (const text of texts) await chat.write(text);
    await server.restart();

    const frame = await firstFrame(server, since);
    expect(textsOf(frame)).toEqual(texts);
    expect(changesOf(frame).filter(({ kind }) => kind === 'chat')).toMatchObject([
      { chat: { unread_count: 301 } },
    ]);
    expect(await firstFrame(server, seqOf(frame))).toEqual({ ...frame, changes: [] });
  });

  test('nothing is missed or doubled when writes race the catch-up', async () => {
    const server = await aServer();
    const journal = new Journal(server.db, () => server.now);
    const heard: number[][] = [[], [], [], []];

    await Promise.all(
      heard.flatMap((seqs) => [
        journal.write(announceShop),
        journal.follow(
          (seq) => seqs.push(seq),
          new AbortController().signal,
          async () => void seqs.push(seqOf(await replay(server.db, 0, ['shop']))),
        ),
      ]),
    );
    expect(heard).toEqual([[1, 2, 3, 4], [2, 3, 4], [3, 4], [4]]);
  });

  test('a socket gets only the kinds that it names, and may name unknown ones', async () => {
    const server = await aServer();
    const chat = await server.aChat();
    const tab = await server.connect('/api/live?since=0&kinds=message,bouquet');
    await chat.write('Ещё вопрос');

    expect(await tab.next()).toMatchObject({ changes: [{ kind: 'message' }] });
    expect(await tab.next()).toMatchObject({ changes: [{ kind: 'message' }] });
  });

  test('deletions and the shop are caught up on too', async () => {
    const server = await aServer({ sampleData: true });
    const samples = await server.chats();
    const entries = await server.db.selectFrom('guide_entries').select('id').execute();
    await server.removeSamples();

    const changes = changesOf(await firstFrame(server, 0));
    expect(changes).toHaveLength(samples.length + entries.length + 1);
    expect(changes).toEqual(
      expect.arrayContaining([
        ...samples.map(({ id }) => ({ kind: 'chat.deleted', id })),
        ...entries.map(({ id }) => ({ kind: 'entry.deleted', id })),
        { kind: 'shop', shop: expect.objectContaining({ hasSamples: false }) },
      ]),
    );
  });

  test('a tab ahead of the server is reset', async () => {
    const server = await aServer();
    await server.aChat();

    expect(await firstFrame(server, 2)).toEqual({ type: 'reset', seq: 1 });
  });

  test('a tab further back than the log is reset', async () => {
    const server = await aServer();
    const log = Array.from({ length: LOG_LENGTH }, (_, index) => ({
      seq: index + 1,
      kind: 'shop' as const,
      entity_id: '',
    }));
    await server.db.insertInto('changes').values(log).execute();
    await server.aChat({ content: 'Последнее' });

    expect(await firstFrame(server, 0)).toEqual({ type: 'reset', seq: LOG_LENGTH + 1 });
    expect(textsOf(await firstFrame(server, 1))).toEqual(['Последнее']);
  });

  test('a wrong number is refused', async () => {
    const server = await aServer();

    await expect(server.connect('/api/live?since=x')).rejects.toThrow('400');
  });
});

describe('a connection', () => {
  test('that stops reading is dropped, and reset if it missed megabytes', async () => {
    const server = await aServer();
    const { id } = await server.aChat();
    const tab = await server.connect('/api/live');
    const since = seqOf(await tab.next());
    tab.socket.pause();

    const { clients } = server.app.websocketServer;
    // JSON spells a control character in six bytes, which fills the buffers sooner.
    for (let sent = 0; sent < 500 && clients.size > 0; sent++) {
      await server.reply(id, '\u0001'.repeat(16_000));
    }
    expect(clients.size).toBe(0);
    expect(await firstFrame(server, since)).toMatchObject({ type: 'reset' });
  });

  test('gets heartbeats, and is dropped when its other end is gone', async () => {
    const server = await aServer();
    await server.address();
    const intervals = jest.spyOn(globalThis, 'setInterval');
    afterTest(() => intervals.mockRestore());
    const [alive, gone] = [
      await server.connect('/api/live'),
      await server.connect('/api/live', { autoPong: false }),
    ];
    await Promise.all([alive.next(), gone.next()]);
    const beat = () => intervals.mock.calls.forEach(([tick, ms]) => ms === HEARTBEAT_MS && tick());

    const [serverSide] = server.app.websocketServer.clients;
    const answered = new Promise((resolve) => serverSide!.once('pong', resolve));
    beat();
    expect(await alive.next()).toEqual({ type: 'heartbeat' });
    await answered;
    beat();

    expect(await gone.closeCode).toBe(1006);
    expect(await alive.next()).toEqual({ type: 'heartbeat' });
  });
});

test('a poll gets what a socket’s first frame would', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  await chat.write('Есть пионы?');
  const poll = async (query: string) =>
    (await server.get(`/api/changes${query}`)).json<LiveFrame>();

  expect(await poll('')).toEqual({ type: 'reset', seq: 2 });
  expect(await poll('?since=1')).toEqual(await firstFrame(server, 1));
  expect(changesOf(await poll('?since=1&kinds=chat,later'))).toMatchObject([{ kind: 'chat' }]);
  expect(await poll('?since=2')).toEqual({ type: 'changes', seq: 2, changes: [] });
});
