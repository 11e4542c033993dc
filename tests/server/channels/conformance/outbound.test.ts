import sharp from 'sharp';
import { startFakeWhatsApp } from '../../../support/messengers/fake-whatsapp';
import { aConnectedShop, aPicture, oleg, RUSSIAN, TAKEN, text, vera } from './connected-shop';
import { subjects, whatsApp, type Subject } from './fakes';
import { eventually } from './operator';

async function aShopThatVeraWroteTo(subject: Subject) {
  const shop = await aConnectedShop(subject);
  const { id: chatId } = await shop.hears(vera, text('Здравствуйте'));
  const reply = (content: string, fields?: object) => shop.operator.reply(chatId, content, fields);
  const send = async (content: string, fields?: object) =>
    shop.outcomeOf(await reply(content, fields));
  async function sendInto(trouble: 'serverError' | 'timeout', content: string) {
    shop.fake.spoilSends(vera, trouble);
    const message = await reply(content);
    if (trouble === 'timeout') {
      await eventually(() => expect(shop.received(vera)).toEqual([content]));
      shop.timeOutSends();
    }
    return shop.outcomeOf(message);
  }
  return { ...shop, chatId, reply, send, sendInto };
}

describe.each(subjects)('$title', (subject) => {
  test('splits a long reply in order, never inside an emoji', async () => {
    const { send, received } = await aShopThatVeraWroteTo(subject);
    const family = '👨‍👩‍👧';
    const before = 'я'.repeat(subject.textLength - 3);
    const after = 'ю'.repeat(Math.max(0, 4_097 - before.length - family.length));

    expect(await send(before + family + after)).toMatchObject({ status: TAKEN });
    expect(received(vera)).toEqual([before, family + after]);
  });

  test('uploads the bytes of a photo, with its caption', async () => {
    const { fake, operator, chatId, send } = await aShopThatVeraWroteTo(subject);
    const { id: attachmentId } = await operator.upload(chatId, await aPicture(64, 48));

    expect(await send('Ваш букет', { attachmentId })).toMatchObject({ status: TAKEN });
    expect(fake.delivered).toMatchObject([{ customerId: vera.id, text: 'Ваш букет' }]);
    const photo = await sharp(fake.delivered[0]!.photos![0]).metadata();
    expect(photo).toMatchObject({ width: 64, height: 48 });
  });

  test('waits when told that it is too fast, and keeps the order', async () => {
    const { fake, reply, send, received, attemptsAt } = await aShopThatVeraWroteTo(subject);
    fake.spoilSends(vera, 'throttle');
    await reply('Первое');
    await reply('Второе');

    expect(await send('Третье')).toMatchObject({ status: TAKEN });
    expect(received(vera)).toEqual(['Первое', 'Второе', 'Третье']);
    const [refused, repeated] = attemptsAt(vera);
    // A slow machine only lengthens the wait. Timers may fire a millisecond early.
    expect(repeated! - refused!).toBeGreaterThan(990);
  });

  test('a stuck chat delays no other', async () => {
    const { fake, operator, hears, reply, outcomeOf, received, attemptsAt } =
      await aShopThatVeraWroteTo(subject);
    const other = await hears(oleg, text('Добрый день'));
    fake.spoilSends(vera, 'throttle', 1_000);
    const stuck = await reply('Вере');
    await eventually(() => expect(attemptsAt(vera)).not.toEqual([]));

    const free = await outcomeOf(await operator.reply(other.id, 'Олегу'));
    expect([free.status, received(oleg)]).toEqual([TAKEN, ['Олегу']]);
    expect((await operator.messages(stuck.chatId)).at(-1)).toMatchObject({ status: 'queued' });
  });

  test('a queued reply outlives a restart', async () => {
    const { fake, reply, restart, outcomeOf, received } = await aShopThatVeraWroteTo(subject);
    fake.spoilSends(vera, 'throttle');
    await reply('Первое');
    const last = await reply('Второе');
    await restart();

    expect(await outcomeOf(last)).toMatchObject({ status: TAKEN });
    expect(received(vera)).toEqual(['Первое', 'Второе']);
  });

  test('a refusal gives its reason in Russian, holds up nothing, and can be retried', async () => {
    const { fake, operator, send, outcomeOf, received } = await aShopThatVeraWroteTo(subject);
    fake.spoilSends(vera, 'refuse');
    const refused = await send('Первое');
    expect(refused).toMatchObject({ status: 'failed', statusReason: RUSSIAN });
    await send('Второе');

    const retried = await outcomeOf(await operator.retry(refused));
    expect(retried).toMatchObject({ id: refused.id, status: TAKEN });
    expect(retried).not.toHaveProperty('statusReason');
    expect(received(vera)).toEqual(['Второе', 'Первое']);
  });
});

describe.each(subjects.filter(({ deduplicates }) => !deduplicates))('$title', (subject) => {
  test.each([
    ['serverError', ['Второе']],
    ['timeout', ['Первое', 'Второе']],
  ] as const)('after a %s, a reply is unknown and never repeated', async (trouble, arrived) => {
    const { send, sendInto, restart, received, attemptsAt } = await aShopThatVeraWroteTo(subject);
    expect(await sendInto(trouble, 'Первое')).toMatchObject({
      status: 'unknown',
      statusReason: RUSSIAN,
    });
    await restart();
    await send('Второе');

    expect(received(vera)).toEqual(arrived);
    expect(attemptsAt(vera)).toHaveLength(2);
  });
});

describe.each(subjects.filter(({ deduplicates }) => deduplicates))('$title', (subject) => {
  test.each(['serverError', 'timeout'] as const)(
    'after a %s, a reply is repeated and arrives once',
    async (trouble) => {
      const { sendInto, received, attemptsAt } = await aShopThatVeraWroteTo(subject);

      expect(await sendInto(trouble, 'Первое')).toMatchObject({ status: TAKEN });
      expect(received(vera)).toEqual(['Первое']);
      expect(attemptsAt(vera).length).toBeGreaterThan(1);
    },
  );
});

test('WhatsApp refuses in a later status, and a status never moves backwards', async () => {
  const fake = await startFakeWhatsApp();
  const shop = await aShopThatVeraWroteTo({ ...whatsApp, start: async () => fake });
  const lastReply = async () => (await shop.chatOf(vera)).messages.at(-1)!;
  expect(await shop.send('Букет готов')).toMatchObject({ status: 'sent' });

  fake.pushStatus(0, 'failed');
  const refused = await lastReply();
  expect(refused).toMatchObject({ status: 'failed', statusReason: RUSSIAN });

  await shop.outcomeOf(await shop.operator.retry(refused));
  fake.pushStatus(1, 'read');
  fake.pushStatus(1, 'delivered');
  fake.pushStatus(0, 'failed');
  expect(await lastReply()).toMatchObject({ id: refused.id, status: 'read' });
});
