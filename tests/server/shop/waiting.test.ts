import type { WireAnalytics } from '../../../src/contract/analytics';
import type { WireChat } from '../../../src/contract/chat';
import { PAUSE_MS } from '../../../src/server/shop/chats/chat-life.rules';
import {
  ABOUT_DELIVERY,
  anAssistantShop,
  DELIVERY,
  until,
} from '../../support/server/assistant-shop';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  nextPageOf,
} from '../../support/server/test-server';

const WAITING = '/api/chats?waiting=true';
const namesOf = (chats: WireChat[]) => chats.map(({ name }) => name);

async function aQueue(names: string[], stepMs = 1_000) {
  const server = await aServer({ newChatAi: false });
  const chats = [];
  for (const name of names) {
    chats.push(await server.aChat({ name }));
    server.now += stepMs;
  }
  return { server, chats };
}

describe('the waiting list', () => {
  it('holds unanswered chats, longest wait first, however often they write', async () => {
    const { server, chats } = await aQueue(['Аня', 'Боря', 'Вера']);
    await chats[0]!.write('Вы тут?');
    await server.reply(chats[1]!.id, 'Добрый день');

    expect(namesOf(await bodyOf(server.get(WAITING)))).toEqual(['Аня', 'Вера']);
    expect(await bodyOf(server.get('/api/chats?waiting=false'))).toHaveLength(3);
  });

  it('pages through waits that began at the same moment', async () => {
    const { server } = await aQueue(['А', 'Б', 'В', 'Г', 'Д'], 0);
    const pages = await allPages<WireChat>(server, `${WAITING}&limit=2`);

    expect(pages.map((page) => page.length)).toEqual([2, 2, 1]);
    expect(namesOf(pages.flat()).sort()).toEqual(['А', 'Б', 'В', 'Г', 'Д']);
  });

  it('keeps its place when chats of the first page leave or write again', async () => {
    const { server, chats } = await aQueue(['Аня', 'Боря', 'Вера']);
    const next = nextPageOf(await server.get(`${WAITING}&limit=2`))!;
    await server.reply(chats[0]!.id, 'Добрый день');
    await chats[1]!.write('Вы тут?');

    expect(namesOf(await bodyOf(server.get(next)))).toEqual(['Вера']);
  });

  it.each([
    ['waiting=yes', /«waiting»/],
    ['waiting=true&q=аня', /«waiting»/],
    ['waiting=true&before=3', /«waiting»/],
    ['waiting=true&after=3', /«after»/],
    ['after=3-abc', /«after»/],
  ])('refuses %s', async (query, field) => {
    const server = await aServer();
    expectFailure(await server.get(`/api/chats?${query}`), 400, 'invalid_request', field);
  });
});

describe('dismissing a wait', () => {
  it('clears the wait, the reason and the draft, and sends nothing', async () => {
    const { server, asks } = await anAssistantShop();
    const customer = await asks('Позовите человека');
    await customer.say(ABOUT_DELIVERY);
    expect(await customer.state()).toMatchObject({ suggested_sources: ['delivery'] });
    const before = await customer.messages();

    const chat = await bodyOf(server.post(`/api/chats/${customer.id}/dismiss`));

    expect(chat).toMatchObject({
      waiting_since: null,
      handoff_reason: null,
      suggested_sources: [],
      assistant_pause: 'handoff',
    });
    expect(await bodyOf(server.get(WAITING))).toEqual([]);
    expect(await customer.messages()).toEqual(before);
    expect(await bodyOf(server.post(`/api/chats/${customer.id}/dismiss`))).toEqual(chat);
  });

  it('lets the pause run out, and counts no late reply', async () => {
    const { server, asks } = await anAssistantShop();
    const customer = await asks('Позовите человека');
    await server.post(`/api/chats/${customer.id}/dismiss`);
    server.now += PAUSE_MS;
    await customer.say(ABOUT_DELIVERY);

    expect((await customer.heard()).at(-1)).toBe(DELIVERY);
    const { firstReply } = await bodyOf<WireAnalytics>(server.get('/api/analytics'));
    expect(firstReply).toMatchObject({ count: 1, medianSeconds: 0 });
  });

  it('drops a draft that was still to be made', async () => {
    const { server, aCustomer } = await anAssistantShop({
      newChatAi: false,
      assistantDelayMs: 3_600_000,
    });
    const customer = await aCustomer(ABOUT_DELIVERY);
    await server.post(`/api/chats/${customer.id}/dismiss`);
    await server.restart({ assistantDelayMs: 0 });
    const owed = () =>
      server.db.selectFrom('chats').select('id').where('assistant_task', 'is not', null);
    await until(async () => !(await owed().executeTakeFirst()));

    expect(await customer.state()).toMatchObject({ suggested_sources: [] });
  });

  it('refuses an unknown chat', async () => {
    const server = await aServer();
    expectFailure(await server.post('/api/chats/none/dismiss'), 404, 'chat_not_found');
  });
});
