import type { FakeVk } from '../../../support/messengers/fake-vk';
import { ABOUT_DELIVERY, DELIVERY } from '../../../support/server/assistant-shop';
import {
  aConnectedShop,
  aPicture,
  oleg,
  TAKEN,
  text,
  vera,
  WITH_ASSISTANT,
} from './connected-shop';
import { vk } from './fakes';
import { eventually } from './operator';
import { anna, aPersonalShop } from './personal-shop';

/** The assistant is on, and has not yet taken its turn. */
const THINKING = { NEW_CHAT_AI: 'on', ASSISTANT_DELAY_MS: '600000' };

async function inVk(env?: Record<string, string>) {
  const shop = await aConnectedShop(vk, env);
  const staff = shop.fake as FakeVk;
  await eventually(() => expect(staff.settings.message_reply).toBe('1'));
  return { ...shop, staff };
}

async function inTelegram(env?: Record<string, string>) {
  const aiEnabled = env?.NEW_CHAT_AI === 'on';
  const shop = await aPersonalShop({ approval: 'approved', aiEnabled }, env);
  return { ...shop, staff: shop.account };
}

describe.each([
  { title: 'VK', aShop: inVk },
  { title: 'Telegram Business', aShop: inTelegram },
])('$title', ({ aShop }) => {
  test('a reply written in the messenger is shown once, not sent, and ends the wait', async () => {
    const { staff, fake, operator, hears, chatOf, outcomeOf } = await aShop();
    expect((await hears(vera, text('Пионы есть?'))).waiting_since).not.toBeNull();
    const id = staff.staffWrites(vera, text('Есть, по 350'));
    staff.repeatStaff(id);
    staff.staffWrites(vera, { kind: 'photo', bytes: await aPicture() });

    const chat = await chatOf(vera);
    const hers = { author: 'operator', external: 'person', authorName: anna.name, status: 'sent' };
    expect(chat).toMatchObject({ waiting_since: null, unread_count: 0 });
    expect(chat.messages.slice(1)).toMatchObject([
      { ...hers, content: 'Есть, по 350' },
      { ...hers, attachments: [{ kind: 'image', state: 'ready' }] },
    ]);
    expect(chat.messages[1]!.clientId).toBeUndefined();

    // It can be quoted from either side, and its edit asks nothing of anyone.
    const replyTo = chat.messages[1]!.id;
    await outcomeOf(await operator.reply(chat.id, 'Уточню цену', { replyTo }));
    expect(fake.delivered).toMatchObject([{ text: 'Уточню цену', quote: 'Есть, по 350' }]);
    staff.staffEdits(id, 'Есть, по 300');
    const edited = await chatOf(vera);
    expect(edited).toMatchObject({ waiting_since: null, unread_count: 0 });
    expect(edited.messages[1]).toMatchObject({
      content: 'Есть, по 300',
      earlierContents: ['Есть, по 350'],
    });
    const { messages } = await hears(vera, { ...text('Беру'), quotes: id });
    expect(messages.at(-1)!.quote).toMatchObject({ messageId: replyTo, author: 'operator' });
  });

  test('it pauses the assistant, even in a chat that it opens', async () => {
    const { staff, hears, chatOf } = await aShop(THINKING);
    await hears(vera, text('Сколько стоит доставка?'));
    staff.staffWrites(vera, text('Вам бесплатно'));
    staff.staffWrites(oleg, text('Ваш букет готов'));

    const paused = { ai_enabled: true, assistant_pause: 'operator', waiting_since: null };
    expect([await chatOf(vera), await chatOf(oleg)]).toMatchObject([paused, paused]);
    expect((await hears(oleg, text('Спасибо!'))).waiting_since).not.toBeNull();
  });

  test('an automatic message is shown, answers nothing and opens no chat', async () => {
    const { staff, operator, hears, chatOf } = await aShop();
    const { waiting_since } = await hears(vera, text('Вы работаете?'));
    staff.autoReplies(vera, 'Ответим утром');
    staff.autoReplies(oleg, 'Скидки недели');

    const chat = await chatOf(vera);
    expect(chat).toMatchObject({ waiting_since, unread_count: 1 });
    expect(chat.messages[1]).toMatchObject({ content: 'Ответим утром', external: 'automatic' });
    expect(await operator.chats()).toHaveLength(1);
    const { operators } = await operator.call<{ operators: { replies: number }[] }>('/analytics');
    expect(operators.map(({ replies }) => replies)).toEqual([0]);
  });

  test('the assistant’s own answer comes back, and neither doubles nor pauses it', async () => {
    const { operator, hears, chatOf, received } = await aShop(WITH_ASSISTANT);
    await operator.call('/knowledge', { title: 'Доставка', content: DELIVERY });
    await hears(vera, text(ABOUT_DELIVERY));
    await eventually(() => expect(received(vera)).toHaveLength(1));

    const chat = await chatOf(vera);
    expect(chat.messages.map(({ author }) => author)).toEqual(['customer', 'assistant']);
    expect(chat.assistant_pause).toBeNull();
  });

  test('a reply that comes back before its request is answered is not doubled', async () => {
    const { fake, operator, hears, chatOf, received, timeOutSends, outcomeOf } = await aShop();
    const { id } = await hears(vera, text('Пионы есть?'));
    fake.spoilSends(vera, 'timeout');
    const reply = await operator.reply(id, 'Есть');
    await eventually(() => expect(received(vera)).toEqual(['Есть']));
    expect((await chatOf(vera)).texts).toEqual(['Пионы есть?', 'Есть']);

    timeOutSends();
    expect((await outcomeOf(reply)).status).toEqual(fake.name === 'vk' ? TAKEN : 'unknown');
    expect((await chatOf(vera)).texts).toEqual(['Пионы есть?', 'Есть']);
  });
});
