import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { ABOUT_DELIVERY, DELIVERY } from '../../../support/server/assistant-shop';
import { HEIC, MP4 } from '../../../support/server/media';
import { aConnectedShop, aPicture, oleg, text, vera, WITH_ASSISTANT } from './connected-shop';
import { max, subjects, telegram, vk, whatsApp } from './fakes';
import { eventually } from './operator';

const NINE_HOURS_MS = 9 * 3_600_000;

describe.each(subjects)('$title', (subject) => {
  test('a quote leads to its message, of either side', async () => {
    const { fake, operator, hears, chatOf, outcomeOf } = await aConnectedShop(subject);
    const [photoId] = fake.write(vera, { kind: 'photo', bytes: await aPicture() });
    const chat = await chatOf(vera);
    const offer = await outcomeOf(await operator.reply(chat.id, 'Вариант 2: пионы'));
    const { messages } = await hears(
      vera,
      { ...text('Беру этот'), quotes: fake.lastReplyId() },
      { ...text('И вот этот'), quotes: photoId },
    );

    const thumbnailUrl = chat.attachments[0]!.image!.thumbnailUrl;
    expect(messages.slice(2).map(({ content, quote }) => [content, quote])).toEqual([
      ['Беру этот', { messageId: offer.id, author: 'operator', content: 'Вариант 2: пионы' }],
      [
        'И вот этот',
        { messageId: messages[0]!.id, author: 'customer', content: 'Фото', thumbnailUrl },
      ],
    ]);
  });

  test('a forward says that it is one, and from whom if that is told', async () => {
    const { hears } = await aConnectedShop(subject);
    const { messages } = await hears(vera, { ...text('Садовая, 5'), forwardedFrom: oleg });

    expect(messages).toMatchObject([{ content: 'Садовая, 5', attachments: [] }]);
    expect(messages[0]!.forwarded).toEqual(subject === whatsApp ? {} : { from: oleg.name });
  });

  test('a late message keeps its send time, and its place of arrival', async () => {
    const { hears } = await aConnectedShop(subject);
    const sentAt = Math.floor(Date.now() / 1000) * 1000 - NINE_HOURS_MS;
    const { messages, texts } = await hears(vera, text('Новое'), { ...text('Старое'), sentAt });

    expect(texts).toEqual(['Новое', 'Старое']);
    expect(messages[1]!.sentAt).toBe(new Date(sentAt).toISOString());
    expect(messages[1]!.timestamp >= messages[0]!.timestamp).toBe(true);
  });

  test('an album brings every photo, in order', async () => {
    const { fake, chatOf } = await aConnectedShop(subject);
    const widths = [10, 20, 30, 40, 50, 60];
    fake.sendAlbum(vera, await Promise.all(widths.map((width) => aPicture(width))));
    const { attachments, messages } = await chatOf(vera);

    expect(attachments.map(({ image }) => image?.width)).toEqual(widths);
    expect(new Set(messages.map(({ id, album }) => album ?? id)).size).toBe(1);
  });

  test('an edit fetches a new photo and keeps the old, but not for a new caption', async () => {
    const { fake, chatOf } = await aConnectedShop(subject);
    const [id] = fake.write(vera, { kind: 'photo', bytes: await aPicture(40) });
    fake.edit(vera, id!, 'Такой');
    expect(await chatOf(vera)).toMatchObject({
      texts: ['Такой'],
      attachments: [{ label: 'Фото' }],
    });

    fake.replacePhoto(vera, id!, await aPicture(50));
    const { attachments } = await chatOf(vera);
    expect(attachments.map(({ image, isReplaced }) => [image?.width, isReplaced])).toEqual([
      [40, true],
      [50, undefined],
    ]);
  });

  test('the start by a link shows its label, and is greeted', async () => {
    const { fake, chatOf, received } = await aConnectedShop(subject, WITH_ASSISTANT);
    fake.start(vera, 'order_1042');

    await eventually(() => expect(received(vera)).toEqual([STOCK_PHRASES.greeting]));
    const chat = await chatOf(vera);
    expect(chat.messages[0]!.origin?.detail).toBe('order_1042');
    expect(chat.waiting_since).toBeNull();
  });

  test('a sticker after an answer is shown, and asks for nothing', async () => {
    const { fake, operator, hears, received } = await aConnectedShop(subject, WITH_ASSISTANT);
    await operator.call('/knowledge', { title: 'Стоимость доставки', content: DELIVERY });
    fake.write(vera, text(ABOUT_DELIVERY));
    await eventually(() => expect(received(vera)).toHaveLength(1));
    const calm = { waiting_since: null, unread_count: 0, handoff_reason: null };
    expect(await hears(vera, { kind: 'sticker' })).toMatchObject({
      ...calm,
      last_message: 'Стикер',
    });

    // Nor is it taken for an attachment of the next question.
    await hears(vera, text('Спасибо'));
    await eventually(() => expect(received(vera).slice(1)).toEqual([STOCK_PHRASES.thanks]));
  });

  test("an iPhone's HEIC is a photo, even when it is sent as a file", async () => {
    const { hears } = await aConnectedShop(subject);
    const { attachments } = await hears(vera, { kind: 'file', bytes: HEIC, name: 'IMG_1.HEIC' });

    expect(attachments).toMatchObject([{ kind: 'image', label: 'Фото', image: { width: 96 } }]);
  });
});

test.each([telegram, max])('$title writes out a hidden link', async (subject) => {
  const { hears } = await aConnectedShop(subject);
  const link = { words: 'вот такой', url: 'https://shop.example/b/17' };
  const { texts } = await hears(vera, { ...text('🌷 Хочу вот такой букет'), link });

  expect(texts).toEqual(['🌷 Хочу вот такой (https://shop.example/b/17) букет']);
});

test.each([telegram, vk, whatsApp])(
  '$title shows a reaction until it is taken off',
  async (subject) => {
    const { fake, operator, hears, chatOf, outcomeOf } = await aConnectedShop(subject);
    const [ownId] = fake.write(vera, text('Нужны розы'));
    await outcomeOf(await operator.reply((await hears(vera, text('Есть?'))).id, 'Есть'));
    const replyId = fake.lastReplyId();
    const reactions = async () => (await chatOf(vera)).messages.map((message) => message.reactions);

    fake.like!(vera, replyId, true);
    fake.like!(vera, ownId!, true);
    expect(await reactions()).toEqual([['👍'], undefined, ['👍']]);
    expect(await chatOf(vera)).toMatchObject({ waiting_since: null, unread_count: 0 });
    fake.like!(vera, replyId, false);
    expect(await reactions()).toEqual([['👍'], undefined, undefined]);
  },
);

test.each(subjects.filter((it) => it !== telegram && it !== vk))(
  '$title marks a deleted message, and keeps its words',
  async (subject) => {
    const { fake, chatOf } = await aConnectedShop(subject);
    const [id] = fake.write(vera, text('Везите на Садовую, 5'));
    await chatOf(vera);
    fake.remove!(vera, id!);

    const { messages } = await chatOf(vera);
    expect(messages).toMatchObject([{ content: 'Везите на Садовую, 5', isDeleted: true }]);
  },
);

test.each([telegram, max, whatsApp])(
  "$title's video plays, and has a proper name",
  async (subject) => {
    const { operator, hears } = await aConnectedShop(subject);
    const { attachments } = await hears(vera, { kind: 'video', size: MP4.length, bytes: MP4 });
    const { headers, bytes } = await operator.download(attachments[0]!.url);

    expect(attachments).toMatchObject([{ label: 'Видео', isVideo: true }]);
    expect(bytes).toEqual(MP4);
    expect(headers.get('content-type')).toBe('video/mp4');
    expect(decodeURIComponent(headers.get('content-disposition')!)).toMatch(
      /^inline.+''Видео\.mp4$/,
    );
  },
);
