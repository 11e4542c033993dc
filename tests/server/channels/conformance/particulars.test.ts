// What only one messenger has, in that messenger's own fields.
import type { WireShop } from '../../../../src/contract/shop';
import type { FakeMax } from '../../../support/messengers/fake-max';
import type { FakeVk } from '../../../support/messengers/fake-vk';
import type { FakeWhatsApp } from '../../../support/messengers/fake-whatsapp';
import { MP4 } from '../../../support/server/media';
import { aConnectedShop, aPicture, text, vera } from './connected-shop';
import { max, telegram, vk, whatsApp, type Subject } from './fakes';
import { eventually, type Operator } from './operator';

const OFFER = 'Вариант 2: пионы';
const told = (label: string, detail: string) => ({
  attachments: [{ kind: 'other', label, detail }],
});
const vkAttached = (type: string, body: object) => ({ attachments: [{ type, [type]: body }] });
const gapsOf = async (operator: Operator) => (await operator.call<WireShop>('/shop')).gaps;

const CASES: [Subject, Record<string, [wire: Record<string, unknown>, shown: object]>][] = [
  [
    telegram,
    {
      'a quote of what the inbox does not hold': [
        { text: 'Беру', reply_to_message: { message_id: 905, text: OFFER } },
        { quote: { content: OFFER } },
      ],
      'a quoted passage': [
        {
          text: 'Эти',
          reply_to_message: { message_id: 905, text: OFFER },
          quote: { text: 'пионы' },
        },
        { quote: { content: 'пионы' } },
      ],
      'a quote from a channel': [
        { text: 'Эти', external_reply: { photo: [{ file_id: 'a' }] } },
        { quote: { content: 'Фото' } },
      ],
      'a forward from a hidden account': [
        {
          text: 'Садовая, 5',
          forward_origin: { type: 'hidden_user', sender_user_name: 'Тётя Оля' },
        },
        { forwarded: { from: 'Тётя Оля' } },
      ],
      'a forward from a channel': [
        { text: 'Скидки', forward_origin: { type: 'channel', chat: { title: 'Цветы' } } },
        { forwarded: { from: 'Цветы' } },
      ],
      'a rich message': [
        {
          rich_message: {
            blocks: [
              { type: 'paragraph', text: ['Нужно ', { type: 'bold', text: '25 роз' }] },
              {
                type: 'list',
                items: [{ label: '1.', blocks: [{ type: 'paragraph', text: 'Лента' }] }],
              },
              { type: 'table', cells: [[{ text: 'Розы' }, { text: '25' }]] },
              { type: 'footer', text: { type: 'url', text: 'Вот', url: 'https://shop.example' } },
              { type: 'map', location: { latitude: 55, longitude: 37 } },
            ],
          },
        },
        {
          content: 'Нужно 25 роз\n1. Лента\nРозы | 25\nВот (https://shop.example)',
          attachments: [{ kind: 'location' }],
        },
      ],
      'a checklist': [
        {
          checklist: {
            title: 'Заказ',
            tasks: [
              { id: 1, text: '25 роз' },
              { id: 2, text: 'Открытка', completion_date: 5 },
            ],
          },
        },
        told('Список задач', 'Заказ\n☐ 25 роз\n☑ Открытка'),
      ],
      'a poll': [
        { poll: { question: 'Какие?', options: [{ text: 'Розы' }, { text: 'Пионы' }] } },
        told('Опрос', 'Какие?\n• Розы\n• Пионы'),
      ],
    },
  ],
  [
    max,
    {
      'a quote of what the inbox does not hold': [
        { text: 'Беру', link: { type: 'reply', message: { mid: 'x', text: OFFER } } },
        { quote: { content: OFFER } },
      ],
      'a shared page': [
        { attachments: [{ type: 'share', title: 'Пионы', payload: { url: 'https://a.example' } }] },
        told('Ссылка', 'Пионы\nhttps://a.example'),
      ],
    },
  ],
  [
    vk,
    {
      'a quote of what the inbox does not hold': [
        { text: 'Беру', reply_message: { from_id: -77, text: OFFER } },
        { quote: { content: OFFER } },
      ],
      'a post': [
        vkAttached('wall', {
          id: 5,
          owner_id: -77,
          text: 'Букет недели',
          attachments: [{ type: 'gift' }],
        }),
        {
          attachments: [
            { label: 'Запись со стены', detail: 'https://vk.ru/wall-77_5\nБукет недели' },
            { label: 'Подарок' },
          ],
        },
      ],
      'a transfer': [
        vkAttached('money_transfer', { id: 1, amount: { amount: '490000', text: '4 900 ₽' } }),
        told('Денежный перевод', '4 900 ₽'),
      ],
      'a product': [
        vkAttached('market', { id: 3, owner_id: -77, title: 'Пионы', price: { text: '900 ₽' } }),
        told('Товар', 'https://vk.ru/product-77_3\nПионы\n900 ₽'),
      ],
      'a video, whose file a community cannot fetch': [
        vkAttached('video', { id: 5, owner_id: 7, title: 'Распаковка' }),
        told('Видео', 'https://vk.ru/video7_5\nРаспаковка'),
      ],
    },
  ],
  [
    whatsApp,
    {
      'a cart': [
        {
          type: 'order',
          order: {
            product_items: [
              { product_retailer_id: 'rose-51', quantity: 2, item_price: 4900, currency: 'RUB' },
            ],
          },
        },
        told('Заказ из каталога', 'rose-51: 2 шт. по 4\u00a0900 ₽'),
      ],
      'a question about a product': [
        {
          text: { body: 'Сколько стоит?' },
          context: { id: 'wamid.X', referred_product: { product_retailer_id: 'peony-15' } },
        },
        { content: 'Сколько стоит?', ...told('Товар из каталога', 'peony-15') },
      ],
      'an advertisement': [
        { text: { body: 'Подробнее?' }, referral: { source_type: 'ad', headline: 'Пионы недели' } },
        { origin: { kind: 'ad', detail: 'Пионы недели' } },
      ],
      'a quote of what the inbox does not hold': [
        { text: { body: 'Беру' }, context: { id: 'wamid.X' } },
        { quote: { content: 'Сообщение, которого нет в этом чате' } },
      ],
      'a reaction to what the inbox does not hold': [
        { type: 'reaction', reaction: { message_id: 'wamid.X', emoji: '❤️' } },
        told('Реакция', '❤️'),
      ],
      'a change of number': [
        { type: 'system', system: { type: 'user_changed_number', wa_id: '79001112233' } },
        told('Клиент сменил номер', '+79001112233'),
      ],
    },
  ],
];

describe.each(CASES.map(([subject, cases]) => ({ ...subject, cases })))('$title', (subject) => {
  test.each(Object.entries(subject.cases))('shows %s', async (_, [wire, shown]) => {
    const { hears } = await aConnectedShop(subject);
    expect((await hears(vera, { ...text(''), wire })).messages).toMatchObject([shown]);
  });

  test('tells the operators of a message that names no sender', async () => {
    const { fake, operator } = await aConnectedShop(subject);
    fake.writeGarbage();

    const gap = { channel: fake.name, cause: 'unreadable' };
    await eventually(async () => expect(await gapsOf(operator)).toMatchObject([gap]));
  });
});

test("Telegram's video note is an .mp4, and an invisible name gives way to the username", async () => {
  const { fake, operator, chatOf } = await aConnectedShop(telegram);
  const chat = { id: 7_100_000_001, type: 'private', first_name: '\u3164', username: 'vera' };
  const wire = { chat, video: undefined, video_note: { file_id: 'file-1' } };
  fake.write(vera, { kind: 'video', size: MP4.length, bytes: MP4, wire });
  const { attachments } = await chatOf({ ...vera, name: '@vera' });
  const { headers } = await operator.download(attachments[0]!.url);

  expect(decodeURIComponent(headers.get('content-disposition')!)).toMatch(/Видеосообщение\.mp4$/);
});

test('MAX announces a message and gives none: the notice stays until it is dismissed', async () => {
  const { fake, operator, confirmed, restart } = await aConnectedShop(max);
  (fake as FakeMax).emit({ update_type: 'message_created', timestamp: 1, user_locale: 'ru' });
  await confirmed();
  await restart();
  const [gap] = (await gapsOf(operator))!;
  expect(gap).toMatchObject({ channel: 'max', cause: 'unreadable' });

  await operator.call('/shop/gaps/dismiss', { ...gap, noticedAt: new Date(0).toISOString() });
  expect(await gapsOf(operator)).toEqual([gap]);
  await operator.call('/shop/gaps/dismiss', gap);
  expect(await gapsOf(operator)).toBeUndefined();
});

test('WhatsApp gives a phone, then both ids, then a user id: one chat, answered by phone', async () => {
  const { fake, operator, hears, outcomeOf } = await aConnectedShop(whatsApp);
  await hears({ ...vera, hides: 'user_id' }, text('Раз'));
  await hears(vera, text('Два'));
  const chat = await hears({ ...vera, hides: 'wa_id' }, text('Три'));
  await outcomeOf(await operator.reply(chat.id, 'Слушаю'));

  expect(chat.texts).toEqual(['Раз', 'Два', 'Три']);
  expect((fake as FakeWhatsApp).addressees).toEqual(['79000000001']);
});

describe('VK', () => {
  test("fetches a post's photo", async () => {
    const { fake, chatOf } = await aConnectedShop(vk);
    const photo = (fake as FakeVk).fieldsOf({ kind: 'photo', bytes: await aPicture() });
    const wire = vkAttached('wall', { ...photo, id: 5, owner_id: -77, text: 'Букет недели' });
    fake.write(vera, { ...text('Сколько стоит?'), wire });

    const { attachments } = await chatOf(vera);
    expect(attachments).toMatchObject([{ label: 'Запись со стены' }, { image: { width: 64 } }]);
  });

  test.each([15, 10])('says that an album is cut if the rest gets error %i', async (code) => {
    const { fake, chatOf } = await aConnectedShop(vk);
    (fake as FakeVk).failMethod('messages.getByConversationMessageId', code);
    fake.sendAlbum(vera, [await aPicture(), await aPicture()]);

    const { attachments } = await chatOf(vera);
    expect(attachments.map(({ label }) => label)).toEqual(['Фото', 'Сообщение пришло не целиком']);
  });

  test('tells the operators that it has lost history', async () => {
    const { fake, operator, hears } = await aConnectedShop(vk);
    await hears(vera, text('До'));
    (fake as FakeVk).failPoll(1);

    const gap = { channel: 'vk', cause: 'lost' };
    await eventually(async () => expect(await gapsOf(operator)).toMatchObject([gap]));
  });
});
