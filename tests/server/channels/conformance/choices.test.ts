import { requireChat } from '../../../../src/server/shop/chats/store';
import { appendMessage } from '../../../../src/server/shop/messages/store';
import { startFakeVk } from '../../../support/messengers/fake-vk';
import { aConnectedShop, aPicture, TAKEN, text, vera } from './connected-shop';
import { max, telegram, vk, whatsApp, type Subject } from './fakes';
import { eventually } from './operator';

const SHORT = ['Доставка', 'Самовывоз'];
const LONG = [
  'Букет «Нежность» из пятнадцати белых роз с эвкалиптом, 60 см, в крафте — 4 500 ₽',
  'Букет «Нежность» из пятнадцати белых роз с эвкалиптом, 70 см, в крафте — 5 200 ₽',
  'Пионы',
  'Тюльпаны 🌷',
  'Позвать сотрудника',
];
const listOf = (choices: string[]) => choices.map((it, index) => `${index + 1}. ${it}`).join('\n');

async function aShopThatAsks(subject: Subject) {
  const shop = await aConnectedShop(subject);
  const { id: chatId } = await shop.hears(vera, text('Хочу букет'));
  async function ask(content: string, choices: string[], uploadIds?: string[]) {
    const question = { author: 'assistant', content, offer: { choices }, uploadIds } as const;
    const stored = await shop.server.write(async (tx) =>
      appendMessage(tx, await requireChat(tx.db, chatId), question, { type: 'time.passed' }),
    );
    expect(await shop.outcomeOf(stored)).toMatchObject({ status: TAKEN, content, choices });
  }
  const reply = async (content: string) =>
    shop.outcomeOf(await shop.operator.reply(chatId, content));
  return { ...shop, chatId, ask, reply };
}

describe.each([telegram, max, vk, whatsApp])('$title', (subject) => {
  test('shows choices as buttons, and a press is a message with the whole label', async () => {
    const { fake, operator, chatId, ask, chatOf, received } = await aShopThatAsks(subject);
    await ask('Как получите?', SHORT);
    expect([received(vera), fake.buttonsOf(vera)]).toEqual([['Как получите?'], SHORT]);
    fake.press(vera, 1);
    await chatOf(vera);

    const photo = await operator.upload(chatId, await aPicture());
    await ask('Какой?', LONG, [photo.id]);
    expect(received(vera).at(-1)).toBe(`Какой?\n\n${listOf(LONG)}`);
    expect(fake.delivered.filter((each) => each.photos)).toHaveLength(1);
    await eventually(() => expect(fake.buttonsOf(vera)).toHaveLength(LONG.length));
    fake.press(vera, 1);

    const { texts } = await chatOf(vera);
    expect(texts).toEqual(['Хочу букет', 'Как получите?', 'Самовывоз', 'Какой?', LONG[1]]);
  });
});

test.each([telegram, max, vk])(
  '$title takes the buttons away with the next reply, even after a restart',
  async (subject) => {
    const { fake, ask, reply, restart } = await aShopThatAsks(subject);
    await ask('Как получите?', SHORT);
    await restart();
    await reply('Здравствуйте, это Анна');

    await eventually(() => expect(fake.buttonsOf(vera)).toEqual([]));
  },
);

test('Telegram takes the buttons away with an album’s words, since the album cannot', async () => {
  const { fake, operator, chatId, ask, outcomeOf } = await aShopThatAsks(telegram);
  await ask('Как получите?', SHORT);
  const upload = async () => (await operator.upload(chatId, await aPicture())).id;
  const attachmentIds = [await upload(), await upload()];
  await outcomeOf(await operator.reply(chatId, 'Вот такие', { attachmentIds }));

  expect(fake.delivered.slice(1)).toMatchObject([{ photos: { length: 2 } }, { text: 'Вот такие' }]);
  expect(fake.buttonsOf(vera)).toEqual([]);
});

test('WhatsApp puts the buttons under the end of a text that is too long for them', async () => {
  const { fake, ask, received } = await aShopThatAsks(whatsApp);
  await ask(`${'я'.repeat(1_020)}\n\nКак получите?`, SHORT);

  expect(received(vera)).toEqual(['я'.repeat(1_020), 'Как получите?']);
  expect(fake.buttonsOf(vera)).toEqual(SHORT);
});

test('VK lists the choices in the text while the bot features are off', async () => {
  const fake = await startFakeVk();
  const { ask, reply, received } = await aShopThatAsks({ ...vk, start: async () => fake });
  fake.settings.bots_capabilities = '0';
  await ask('Как получите?', SHORT);
  await ask('Какой?', LONG);
  await reply('Здравствуйте');

  expect(received(vera)).toEqual([
    `Как получите?\n\n${listOf(SHORT)}`,
    `Какой?\n\n${listOf(LONG)}`,
    'Здравствуйте',
  ]);
});
