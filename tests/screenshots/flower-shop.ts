// A made-up florist's week before 8 March. Every line of the assistant's is its own.
import { SETTING_IDS } from '../../src/contract/guide-settings';
import type { WireOrder } from '../../src/contract/order';
import type { NewOrder } from '../../src/contract/order-requests';
import { byWeekday } from '../../src/contract/shop-settings';
import { SAMPLE_GUIDE } from '../../src/server/admin/samples/sample-guide';
import { SAMPLE_PRODUCTS } from '../../src/server/admin/samples/sample-products';
import type { MessengerName } from '../../src/server/channels/messenger';
import { CHANNELS, type Stage } from './stage';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const at = (time: string, daysAgo = 0) => Date.parse(`2026-03-05T${time}+03:00`) - daysAgo * DAY;

export const OPENED = at('09:00', 7);
export const NOW = at('14:20');

/** A customer's words, or what the florist does. */
type Line = string | { reply: string } | { note: string } | { order: NewOrder };
type Talk = [began: number, channel: MessengerName, name: string, lines: Line[]];

const EVERYDAY: Line[][] = [
  ['Почём эустома?', 'Давайте 7 на завтра к 15:00, заберу сама', '8 900 000-01-11', 'Да'],
  ['Сколько стоит доставка?'],
  ['Вы проводите мастер-классы?', { reply: 'Пока нет, но думаем об этом.' }],
  ['Как можно оплатить заказ?'],
  ['Хочу 11 белых роз на завтра к 12:00', 'Лесная, 8, кв. 41', '8 900 000-01-12', 'Да'],
  ['До скольки вы работаете?'],
  [
    'Позовите сотрудника',
    { reply: 'Здравствуйте! Слушаю вас.' },
    'Нужна корзина на юбилей',
    { order: { items: [{ name: 'Корзина цветов', price: 5_400, quantity: 1 }] } },
    { reply: 'Записали, всё сделаем.' },
  ],
  ['Можно добавить к букету открытку?'],
];
/** The hours at which customers came, from six days ago to yesterday. */
const VISITS = [
  [11, 13, 18],
  [10, 12, 17, 18, 19],
  [12, 18],
  [9, 13, 18, 19],
  [10, 12, 14, 17, 18, 20],
  [11, 12, 13, 16, 18, 19, 20],
];
const FIRST_NAMES = ['Ольга', 'Ирина', 'Светлана', 'Наталья', 'Юлия', 'Ксения', 'Дарья'];
const SURNAMES = ['Белова', 'Зайцева', 'Крылова', 'Лебедева'];

const PAST = VISITS.flatMap((hours, day) =>
  hours.map((hour) => at('00:10', VISITS.length - day) + hour * 60 * MINUTE),
).map((began, index): Talk => [
  began,
  CHANNELS[(index % 7) % CHANNELS.length]!,
  `${FIRST_NAMES[index % FIRST_NAMES.length]} ${SURNAMES[index % SURNAMES.length]}`,
  EVERYDAY[index % EVERYDAY.length]!,
]);

const TODAY: Talk[] = [
  [at('02:10'), 'max', 'Игорь Титов', ['Почём тюльпаны?', 'А в шляпную коробку упакуете?']],
  [
    at('09:40'),
    'whatsapp',
    'Сергей Волков',
    ['Нужно 15 белых роз на завтра к 10:00', 'Полевая, 14, кв. 7', '8 900 000-01-07', 'Да'],
  ],
  [
    at('11:05'),
    'telegram',
    'Дмитрий Орлов',
    ['Хочу 25 тюльпанов на завтра к 18:00, самовывоз', '8 900 000-01-05', 'Да'],
  ],
  [at('12:30'), 'telegram', 'Павел Егоров', ['У вас есть подарочные сертификаты?']],
  [
    at('13:35'),
    'vk',
    'Марина Соколова',
    [
      'Здравствуйте! Поможете подобрать цветы на свадьбу в апреле?',
      { reply: 'Здравствуйте, Марина! Конечно. Какие оттенки вам нравятся?' },
      { note: 'У невесты аллергия на лилии, не предлагать.' },
      'Пудровый и сливочный. Сколько будет стоить букет?',
    ],
  ],
  [
    at('14:14'),
    'telegram',
    'Алёна Морозова',
    [
      'Здравствуйте! Почём эустома?',
      'Давайте 9 штук на завтра к 15:00\nРечная, 5, кв. 12, телефон 8 900 000-01-08',
      'Да',
    ],
  ],
];

async function setUp({ owner }: Stage) {
  await owner.call('PATCH', '/shop', {
    name: 'Цветы на Садовой',
    timezone: 'Europe/Moscow',
    hours: byWeekday(() => ({ from: '09:00', to: '21:00' })),
    delivery: { price: 350, freeFrom: 5_000 },
    isChecklistHidden: true,
  });
  for (const product of SAMPLE_PRODUCTS) await owner.call('POST', '/products', product);
  const { care, pickup, paymentExample, postcardExample } = SAMPLE_GUIDE;
  for (const example of [paymentExample, postcardExample]) {
    await owner.call('POST', '/examples', example);
  }
  const holiday = {
    title: 'Доставка в праздники',
    content: 'Доставка стоит 600 рублей. Привозим в течение трёх часов, без точного времени.',
    tags: ['Доставка'],
    valid_from: '2026-03-07',
    valid_to: '2026-03-08',
    replaces: [SETTING_IDS.delivery],
  };
  for (const record of [care, pickup, holiday]) await owner.call('POST', '/knowledge', record);
}

async function play(stage: Stage, [began, channel, name, lines]: Talk) {
  const { clock, florist } = stage;
  let isWithFlorist = false;
  clock.now = began;
  for (const line of lines) {
    clock.now += typeof line === 'string' ? MINUTE : 3 * MINUTE;
    if (typeof line === 'string') await stage.receive(channel, name, line);
    const chatId = (await stage.chatOf(name)).id;
    if (typeof line === 'string') {
      if (!isWithFlorist) await stage.answered(chatId);
    } else if ('note' in line) {
      await florist.call('POST', `/chats/${chatId}/notes`, { content: line.note });
    } else if ('order' in line) {
      await florist.call('POST', '/orders', { ...line.order, chatId });
    } else {
      isWithFlorist = true;
      await florist.call('POST', '/messages', { chatId, content: line.reply });
      await stage.answered(chatId);
    }
  }
}

/** The florist sees to a chat's order, if it has one, and closes the chat. */
async function finish(stage: Stage, name: string, changes: object) {
  const { call } = stage.florist;
  const { id } = await stage.chatOf(name);
  for (const order of await call<WireOrder[]>('GET', `/orders?chatId=${id}`)) {
    await call('PATCH', `/orders/${order.id}`, changes);
  }
  await call('PATCH', `/chats/${id}`, { status: 'done' });
}

export async function liveTheWeek(stage: Stage) {
  await setUp(stage);
  for (const talk of PAST) {
    await play(stage, talk);
    await finish(stage, talk[2], { status: 'done', paid: true });
  }
  for (const talk of TODAY) await play(stage, talk);
  await finish(stage, 'Сергей Волков', { status: 'ready', paid: true, recipient: 'Елена' });
  await finish(stage, 'Дмитрий Орлов', { status: 'confirmed', comment: 'Без упаковки' });
  stage.clock.now = NOW;
}
