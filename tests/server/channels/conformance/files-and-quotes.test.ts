import sharp from 'sharp';
import { startFakeTelegram } from '../../../support/messengers/fake-telegram';
import { startFakeVk } from '../../../support/messengers/fake-vk';
import { startFakeWhatsApp } from '../../../support/messengers/fake-whatsapp';
import { aConnectedShop, aPicture, TAKEN, text, vera } from './connected-shop';
import { max, telegram, vk, whatsApp, type Subject } from './fakes';
import { eventually } from './operator';

const invoice = { name: 'Счёт № 7 (розы).pdf', bytes: Buffer.from('%PDF-1.7\n%%EOF') };

async function aShopThatVeraAsked(subject: Subject, fake?: Awaited<ReturnType<Subject['start']>>) {
  const shop = await aConnectedShop(fake ? { ...subject, start: async () => fake } : subject);
  const [externalId] = shop.fake.write(vera, text('Сколько стоит?'), text('И ещё'));
  const { id: chatId, messages } = await shop.chatOf(vera);
  return {
    ...shop,
    question: { id: messages[0]!.id, externalId: externalId! },
    upload: async (bytes: Buffer, name?: string) =>
      (await shop.operator.upload(chatId, bytes, name)).id,
    reply: (content: string, fields?: object) => shop.operator.reply(chatId, content, fields),
    send: async (content: string, fields?: object) =>
      shop.outcomeOf(await shop.operator.reply(chatId, content, fields)),
  };
}

describe.each([telegram, max, vk, whatsApp])('$title', (subject) => {
  test('carries ten photos in the order named, a document, and their quotes', async () => {
    const { fake, question, upload, reply, send } = await aShopThatVeraAsked(subject);
    const widths = [20, 21, 22, 23, 24, 25, 26, 27, 28, 29];
    const attachmentIds: string[] = [];
    for (const width of widths.toReversed())
      attachmentIds.unshift(await upload(await aPicture(width)));

    const album = await send('Вот такие', { attachmentIds, replyTo: question.id });
    expect(album).toMatchObject({ status: TAKEN, quote: { content: 'Сколько стоит?' } });
    const count = subject === whatsApp ? 10 : 1;
    const photos = fake.delivered.flatMap((each) => each.photos ?? []);
    const shapes = await Promise.all(photos.map((photo) => sharp(photo).metadata()));
    expect([fake.delivered.length, shapes.map(({ width }) => width)]).toEqual([count, widths]);
    expect(fake.delivered.flatMap((each) => each.text || [])).toEqual(['Вот такие']);
    expect(fake.delivered.flatMap((each) => each.quote ?? [])).toEqual(['Сколько стоит?']);

    // The quoted reply is still in the queue, and has no id in the messenger yet.
    const attachmentId = await upload(invoice.bytes, invoice.name);
    fake.spoilSends(vera, 'throttle');
    const sum = await reply('Итого 4 500 ₽');
    await send('Счёт', { attachmentId, replyTo: sum.id });
    expect(fake.delivered.slice(count + 1)).toEqual([
      { customerId: vera.id, text: 'Счёт', document: invoice, quote: 'Итого 4 500 ₽' },
    ]);
  });

  test('says so when only a part has gone, and a retry sends just the rest', async () => {
    const { fake, upload, reply, operator, outcomeOf } = await aShopThatVeraAsked(subject);
    const attachmentIds: string[] = [];
    for (const name of ['1.pdf', '2.pdf', '3.pdf']) {
      attachmentIds.push(await upload(invoice.bytes, name));
    }
    fake.spoilSends(vera, 'refuse', 1, 1);
    const message = await reply('Счета', { attachmentIds });
    expect(await outcomeOf(message)).toMatchObject({
      status: 'failed',
      statusReason: expect.stringContaining('Часть сообщения уже ушла'),
    });
    await operator.call(`/messages/${message.id}/retry`, {});

    expect(await outcomeOf(message)).toMatchObject({ status: TAKEN });
    expect(fake.delivered.map(({ document }) => document?.name)).toEqual([
      '1.pdf',
      '2.pdf',
      '3.pdf',
    ]);
  });
});

test('a file that Telegram calls temporarily unavailable is asked for again', async () => {
  const fake = await startFakeTelegram();
  const { hears } = await aShopThatVeraAsked(telegram, fake);
  fake.withholdFiles(1);
  const { attachments } = await hears(vera, { kind: 'photo', bytes: await aPicture() });

  expect(attachments).toMatchObject([{ kind: 'image', state: 'ready' }]);
});

test('a file that the messenger would refuse is refused at its upload, with the reason', async () => {
  const table = Buffer.from('роза;150');
  const [inWhatsApp, inTelegram] = [
    await aShopThatVeraAsked(whatsApp),
    await aShopThatVeraAsked(telegram),
  ];

  await expect(inWhatsApp.upload(table, 'цены.csv')).rejects.toThrow(/415.+только документы PDF/);
  await expect(inTelegram.upload(await aPicture(420, 20))).rejects.toThrow(/415.+в 20 раз/);
  const attachmentIds = [
    await inTelegram.upload(await aPicture(400, 20)),
    await inTelegram.upload(table, 'цены.csv'),
  ];
  await inTelegram.send('Цены', { attachmentIds });
  expect(inTelegram.fake.delivered).toMatchObject([
    { text: '', photos: { length: 1 } },
    { text: 'Цены', document: { name: 'цены.csv' } },
  ]);
});

describe('VK', () => {
  test('tries a failed upload again, and in the end says what is wrong', async () => {
    const fake = await startFakeVk();
    const { upload, send } = await aShopThatVeraAsked(vk, fake);
    fake.spoilUploads(1);
    expect(await send('', { attachmentId: await upload(await aPicture()) })).toMatchObject({
      status: TAKEN,
    });

    fake.rights.delete('docs');
    const attachmentId = await upload(invoice.bytes, invoice.name);
    expect(await send('', { attachmentId })).toMatchObject({
      status: 'failed',
      statusReason: expect.stringContaining('не разрешены документы'),
    });
    expect(fake.delivered).toHaveLength(1);
  });

  test('sends a reply to a deleted message without its quote', async () => {
    const fake = await startFakeVk();
    const { question, send } = await aShopThatVeraAsked(vk, fake);
    fake.forget(question.externalId);
    await send('4 500 ₽', { replyTo: question.id });

    expect(fake.delivered).toEqual([{ customerId: vera.id, text: '4 500 ₽' }]);
  });

  test.each([32, 36, 43])('tries again after error %i', async (code) => {
    const fake = await startFakeVk();
    const { reply, outcomeOf, received } = await aShopThatVeraAsked(vk, fake);
    fake.failMethod('messages.send', code);
    const message = await reply('Да');
    await eventually(() => expect(fake.calls).toContain('messages.send'));
    fake.failMethod('messages.send', null);

    expect(await outcomeOf(message)).toMatchObject({ status: TAKEN });
    expect(received(vera)).toEqual(['Да']);
  });
});

test('WhatsApp’s maintenance is waited out, whether the call or a later status tells of it', async () => {
  const fake = await startFakeWhatsApp();
  const { send, chatOf } = await aShopThatVeraAsked(whatsApp, fake);
  fake.failSend(131057);
  expect(await send('Да')).toMatchObject({ status: 'sent' });

  fake.pushStatus(0, 'failed', 131057);
  await eventually(() => expect(fake.delivered).toHaveLength(2));
  fake.pushStatus(0, 'failed', 131057);
  fake.pushStatus(1, 'delivered');
  expect((await chatOf(vera)).messages.at(-1)).toMatchObject({ status: 'delivered' });
});
