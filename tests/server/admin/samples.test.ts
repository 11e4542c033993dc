import { STOCK_PHRASES } from '../../../src/contract/phrases';
import { aServer, TestServer } from '../../support/server/test-server';

const guideOf = (server: TestServer) => server.db.selectFrom('guide_entries').selectAll().execute();
const shopOf = async (server: TestServer) => (await server.get('/api/shop')).json();

describe('the first start', () => {
  test('fills in labelled chats from several channels, two of them waiting', async () => {
    const server = await aServer({ sampleData: true });
    const chats = await server.chats();

    expect(await shopOf(server)).toMatchObject({
      hasSamples: true,
      assistantEnabled: true,
      channels: [],
    });
    expect(chats.map((chat) => chat.is_sample)).toEqual(Array(8).fill(true));
    expect(new Set(chats.map((chat) => chat.channel)).size).toBe(5);
    expect(chats.filter((chat) => chat.waiting_since).map((chat) => chat.unread_count)).toEqual([
      2, 1,
    ]);
  });

  test('shows two hand-offs, one with a draft', async () => {
    const server = await aServer({ sampleData: true });
    const range = (await guideOf(server)).find(({ subject }) => subject === 'Цветы и цены')!;

    expect((await server.chats()).filter((chat) => chat.assistant_pause)).toMatchObject([
      { handoff_reason: 'unknown', suggested_sources: [range.id] },
      { handoff_reason: 'order', suggested_sources: [] },
    ]);
  });

  test.each(['2026-03-07T21:01:00Z', '2026-03-07T20:59:00Z'])(
    'at %s dates every chat in order within the past week',
    async (time) => {
      const server = new TestServer();
      server.now = Date.parse(time);
      await server.start({ sampleData: true });
      const times = (await server.chats()).map((chat) => Date.parse(chat.updated_at));
      await server.stop();

      expect(times).toEqual(times.toSorted((a, b) => b - a));
      expect(times[0]).toBeLessThan(server.now);
      expect(times.at(-1)).toBeGreaterThan(server.now - 7 * 86_400_000);
    },
  );

  test('has the assistant quote the Guide, whose seeds disagree on the hours', async () => {
    const server = await aServer({ sampleData: true });
    const guide = await guideOf(server);
    const chats = await server.chats();
    const messages = (await Promise.all(chats.map(({ id }) => server.messages(id)))).flat();
    const answers = messages.filter(
      ({ author, content }) =>
        author === 'assistant' && !Object.values(STOCK_PHRASES).includes(content),
    );

    expect(answers.length).toBeGreaterThan(0);
    for (const { content, sources } of answers) {
      expect(guide.filter(({ id }) => sources.includes(id))).toMatchObject([{ body: content }]);
    }
    expect(guide.filter(({ body }) => body.includes('с понедельника'))).toMatchObject([
      { kind: 'record', body: expect.stringMatching(/9:00 до 21:00.+10:00 до 20:00/) },
      { kind: 'example', body: expect.stringMatching(/9:00 до 20:00.+10:00 до 18:00/) },
    ]);
  });

  test('is the only one that adds anything', async () => {
    const server = await aServer({ sampleData: true });
    const chats = await server.chats();
    await server.restart();

    expect(await server.chats()).toEqual(chats);
  });

  test('without samples leaves the shop empty for good', async () => {
    const server = await aServer({ sampleData: false });
    await server.restart({ sampleData: true });

    expect([await server.chats(), await guideOf(server)]).toEqual([[], []]);
    expect(await shopOf(server)).toMatchObject({
      hasSamples: false,
      assistantEnabled: true,
      channels: [],
    });
  });
});

describe('removing the samples', () => {
  test('takes them all, read or not, and they never return', async () => {
    const server = await aServer({ sampleData: true });
    const { id } = (await server.chats())[0]!;
    const messageId = (await server.messages(id)).at(-1)!.id;
    expect((await server.post(`/api/chats/${id}/read`, { messageId })).statusCode).toBe(200);

    expect(await server.removeSamples()).toMatchObject({
      hasSamples: false,
      assistantEnabled: true,
      channels: [],
    });
    await server.restart();

    expect([await server.chats(), await guideOf(server)]).toEqual([[], []]);
    expect(await server.db.selectFrom('messages').select('id').execute()).toEqual([]);
    expect(await server.removeSamples()).toMatchObject({
      hasSamples: false,
      assistantEnabled: true,
      channels: [],
    });
  });

  test('spares real chats and the samples that the operator changed', async () => {
    const server = await aServer({ sampleData: true });
    const [answered, toggled] = await server.chats();
    await server.reply(answered!.id, 'Соберём');
    await server.patch(`/api/chats/${toggled!.id}`, { aiEnabled: false });
    const real = await server.aChat();
    const history = await server.messages(answered!.id);

    expect(await server.removeSamples()).toMatchObject({
      hasSamples: false,
      assistantEnabled: true,
      channels: [],
    });
    expect(await server.chats()).toMatchObject([
      { id: real.id, is_sample: false },
      { id: answered!.id, is_sample: true },
      { id: toggled!.id, is_sample: true },
    ]);
    expect(await server.messages(answered!.id)).toEqual(history);
  });
});
