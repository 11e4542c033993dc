import { detachOtherBots, MAX_PENDING } from '../../../../src/server/channels/personal-accounts';
import { requireChat } from '../../../../src/server/shop/chats/store';
import { appendMessage } from '../../../../src/server/shop/messages/store';
import { aPicture, oleg, text, vera, WITH_ASSISTANT } from './connected-shop';
import { eventually } from './operator';
import { anna, aPersonalShop } from './personal-shop';

const APPROVED = { approval: 'approved' } as const;
const DAY_MS = 86_400_000;

test('nothing of an account is stored until it is approved, or after it is revoked', async () => {
  const { fake, account, operator, accounts, decide, hears, chatOf } = await aPersonalShop();
  const early = account.write(vera, text('До разрешения'));
  account.staffWrites(vera, text('Личное'));
  expect(await accounts()).toEqual([
    {
      id: account.id,
      name: anna.name,
      username: 'anna_flowers',
      approval: 'pending',
      access: 'reply',
      aiEnabled: false,
    },
  ]);
  expect(await operator.chats()).toEqual([]);

  await decide(APPROVED);
  const { id } = await hears(vera, text('После'));
  account.edit(early, 'До разрешения, исправлено');
  account.remove(vera, early);
  // A namesake gains nothing by her approval.
  const stranger = fake.accountOf({ ...anna, id: 91 });
  stranger.attach();
  stranger.write(oleg, text('Чужое'));
  await accounts();

  await decide({ approval: 'declined' });
  account.write(vera, text('После отзыва'));
  const chat = await chatOf(vera);
  expect([chat.texts, await operator.chats()]).toMatchObject([['После'], [{ id }]]);
  expect(chat.personal_account?.obstacle).toContain('отозван');
  expect(await operator.reply(id, 'Да')).toMatchObject({ status: 'failed' });
  expect(fake.attempts).toEqual([]);
  await expect(decide(APPROVED, '5')).rejects.toThrow('404');
});

test('its chat is apart from the bot’s, and replies, files and quotes go in her name', async () => {
  const shop = await aPersonalShop(APPROVED, { NEW_CHAT_AI: 'on', ASSISTANT_DELAY_MS: '600000' });
  const { fake, operator, hears, outcomeOf, confirmed, server } = shop;
  const { id, messages, ...chat } = await hears(vera, text('Анна, пионы есть?'));
  expect(chat).toMatchObject({ personal_account: { name: anna.name }, ai_enabled: false });
  fake.write(vera, text('Бот, пионы есть?'));
  await confirmed();
  const bots = (await operator.chats()).find((other) => other.id !== id)!;
  expect([bots.personal_account, bots.reply_until, bots.ai_enabled]).toEqual([
    undefined,
    undefined,
    true,
  ]);

  const files = [await aPicture(), await aPicture()].map((bytes) => operator.upload(id, bytes));
  files.push(operator.upload(id, Buffer.from('%PDF-1.4\n%%EOF'), 'счёт.pdf'));
  const attachmentIds = (await Promise.all(files)).map((file) => file.id);
  await outcomeOf(await operator.reply(id, 'Вот', { attachmentIds, replyTo: messages[0]!.id }));
  const question = {
    author: 'assistant',
    content: 'Как получите?',
    offer: { choices: ['Доставка', 'Самовывоз'] },
  } satisfies Parameters<typeof appendMessage>[2];
  await outcomeOf(
    await server.write(async (tx) =>
      appendMessage(tx, await requireChat(tx.db, id), question, null),
    ),
  );
  await outcomeOf(await operator.reply(id, 'Жду'));
  await outcomeOf(await operator.reply(bots.id, 'От бота'));

  expect(fake.delivered.map(({ text, from, quote }) => [text, from, quote])).toEqual([
    ['', anna.name, 'Анна, пионы есть?'],
    ['Вот', anna.name, undefined],
    ['Как получите?\n\n1. Доставка\n2. Самовывоз', anna.name, undefined],
    ['Жду', anna.name, undefined],
    ['От бота', undefined, undefined],
  ]);
  await confirmed();
  expect(await operator.messages(id)).toHaveLength(4);
});

test('the assistant takes an order by typed numbers, past an away message', async () => {
  const shop = await aPersonalShop({ ...APPROVED, aiEnabled: true }, WITH_ASSISTANT);
  const { account, operator, received } = shop;
  await operator.call('/products', { name: 'Роза', price: 190 });
  await operator.call('/shop', { takesOrders: true }, 'PATCH');
  account.write(vera, text('Хочу заказать 15 роз'));
  await eventually(() => expect(received(vera)[0]).toMatch(/1\. Доставка\n2\. Самовывоз$/));
  account.autoReplies(vera, 'Отвечу утром');
  account.write(vera, text('2'));

  await eventually(() => expect(received(vera)).toHaveLength(2));
  expect((await shop.chatOf(vera)).messages.at(-1)).toMatchObject({ asks: 'when' });
});

test('a lost right or connection is told before sending, and a new one keeps the chats', async () => {
  const { fake, account, operator, server, hears, chatOf, outcomeOf } =
    await aPersonalShop(APPROVED);
  const { id } = await hears(vera, text('Пионы есть?'));
  const obstacle = async () => (await chatOf(vera)).personal_account!.obstacle;

  account.change({ canReply: false });
  expect(await obstacle()).toContain('не разрешено отвечать');
  const reply = await operator.reply(id, 'Есть');
  expect(reply).toMatchObject({ status: 'failed', statusReason: await obstacle() });
  account.change({ isEnabled: false });
  expect(await obstacle()).toContain('Бот отключён');
  expect(fake.attempts).toEqual([]);

  account.attach();
  expect(await obstacle()).toBeUndefined();
  expect(await outcomeOf(await operator.retry(reply))).toMatchObject({ status: 'sent' });
  expect(await hears(vera, text('Беру'))).toMatchObject({
    id,
    texts: ['Пионы есть?', 'Есть', 'Беру'],
  });

  account.change({ canReply: false }, false);
  const refused = await outcomeOf(await operator.reply(id, 'Хорошо'));
  expect(refused.statusReason).toContain('Telegram не разрешает боту');
  await server.write((tx) => detachOtherBots(tx, 'telegram', 'another bot'));
  expect(await obstacle()).toContain('Бот отключён');
});

test('the window closes a day after the customer’s message, whatever she writes', async () => {
  const { account, operator, hears, chatOf } = await aPersonalShop(APPROVED);
  const sentAt = Math.floor(Date.now() / 1000) * 1000 - DAY_MS - 1000;
  await hears(vera, { ...text('Вчера'), sentAt });
  account.staffWrites(vera, text('Сегодня'));

  const { id, reply_until } = await chatOf(vera);
  expect(reply_until).toBe(new Date(sentAt + DAY_MS).toISOString());
  expect((await operator.reply(id, 'Ещё')).statusReason).toContain('больше 24 ч');
});

test('edits and deletions of either side are shown, also after a restart', async () => {
  const { account, restart, chatOf } = await aPersonalShop(APPROVED);
  const ids = [account.write(vera, text('К пяти')), account.staffWrites(vera, text('Хорошо'))];
  await chatOf(vera);
  await restart(() => {
    account.edit(ids[0]!, 'К шести');
    account.remove(vera, ...ids);
  });

  expect((await chatOf(vera)).messages).toMatchObject([
    { content: 'К шести', earlierContents: ['К пяти'], isDeleted: true },
    { content: 'Хорошо', isDeleted: true },
  ]);
});

test('Telegram’s own codes and her notes to herself stay out', async () => {
  const { account, operator, confirmed } = await aPersonalShop(APPROVED);
  const telegram = { id: 777_000, first_name: 'Telegram', type: 'private' };
  account.write(vera, {
    ...text('Код для входа: 12345'),
    wire: { chat: telegram, from: telegram },
  });
  account.write(anna, text('Купить хлеб'));
  await confirmed();

  expect(await operator.chats()).toEqual([]);
});

test('strangers cannot fill the list, and an account that gave way returns as it writes', async () => {
  const { fake, account, accounts } = await aPersonalShop();
  const strangers = Array.from({ length: MAX_PENDING + 1 }, (_, index) =>
    fake.accountOf({ id: 100 + index, name: 'Чужой' }),
  );
  for (const stranger of strangers) stranger.attach();
  const names = async () => (await accounts()).map(({ name }) => name);
  expect(await names()).toEqual(Array(MAX_PENDING).fill('Чужой'));

  account.write(vera, text('Пионы есть?'));
  for (const stranger of strangers) stranger.change({ isEnabled: false });
  expect(await names()).toEqual([anna.name]);
});
