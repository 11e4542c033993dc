import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { byWeekday } from '../../../../src/contract/shop-settings';
import { anAssistantShop } from '../../../support/server/assistant-shop';
import { bodyOf } from '../../../support/server/test-server';

async function aShopWith(settings) {
  const shop = await anAssistantShop();
  await bodyOf(shop.server.patch('/api/shop', settings));
  return { ...shop, replyTo: async (text) => (await (await shop.asks(text)).heard()).join() };
}

test("the assistant uses the owner's phrases, in the preview too", async () => {
  const phrases = { greeting: 'Привет! Это «Пион».', person: 'Зову флориста.' };
  const { server, replyTo } = await aShopWith({ phrases });

  expect(await replyTo('Здравствуйте')).toBe(phrases.greeting);
  expect(await replyTo('Позовите человека')).toBe(phrases.person);
  expect(await replyTo('Спасибо')).toBe(STOCK_PHRASES.thanks);
  for (const [text, phrase] of [
    ['Здравствуйте', phrases.greeting],
    ['Позовите человека', phrases.person],
  ]) {
    expect((await server.post('/api/assistant/preview', { text })).body).toContain(phrase);
  }
});

describe('a hand-off', () => {
  const hours = { ...byWeekday(() => ({ from: '09:00', to: '21:00' })), sun: null };
  const specialDays = [{ from: '2026-03-11', to: '2026-03-20', hours: null }];

  it.each([
    ['2026-03-06T12:00', ''],
    ['2026-03-06T02:00', ' Сейчас мы не работаем. Ответим сегодня после 9:00.'],
    ['2026-03-06T22:00', ' Сейчас мы не работаем. Ответим завтра после 9:00.'],
    ['2026-03-07T22:00', ' Сейчас мы не работаем. Ответим в понедельник, 9 марта, после 9:00.'],
    ['2026-03-10T22:00', ' Сейчас мы не работаем. Ответим в субботу, 21 марта, после 9:00.'],
  ])('at %s adds «%s»', async (at, added) => {
    const { server, replyTo } = await aShopWith({ hours, specialDays, timezone: 'Asia/Omsk' });
    server.now = Date.parse(`${at}+06:00`);

    expect(await replyTo('Позовите человека')).toBe(STOCK_PHRASES.person + added);
  });
});

describe("the shop's synonyms", () => {
  const BATTERY = 'Замена стоит 2 000 рублей.';
  const synonyms = [
    { word: 'акб', meaning: 'аккумулятор' },
    { word: 'банка', meaning: 'аккумулятор' },
    { word: 'тач скрин', meaning: 'экран' },
  ];

  it.each([
    ['Замена аккумулятора', 'Сколько стоит замена АКБ?'],
    ['Замена аккумулятора', 'сколько стоит замена банки'],
    ['Замена АКБ', 'Сколько стоит замена аккумулятора?'],
    ['Замена экрана', 'сколько стоит замена тач-скрина?'],
  ])('lead to «%s» from «%s»', async (title, question) => {
    const { server, replyTo } = await aShopWith({});
    await bodyOf(server.post('/api/knowledge', { title, content: BATTERY }));
    expect(await replyTo(question)).not.toBe(BATTERY);

    await bodyOf(server.patch('/api/shop', { synonyms }));

    expect(await replyTo(question)).toBe(BATTERY);
    expect(await bodyOf(server.get('/api/assistant/unanswered'))).toEqual([]);
  });

  it('hide no complaint', async () => {
    const { replyTo } = await aShopWith({ synonyms: [{ word: 'завяли', meaning: 'пионы' }] });

    expect(await replyTo('Цветы завяли, это ужас')).toBe(STOCK_PHRASES.complaint);
  });
});
