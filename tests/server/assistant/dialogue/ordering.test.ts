import { aRecord } from '../entries';
import { aFlorist, after, GUIDE, PRODUCTS, WHOLE_ORDER } from './florist';

const orderAfter = async (...texts: string[]) => {
  const { verdict } = await after([...texts, 'да']);
  return verdict.kind === 'order' ? verdict.order : verdict;
};

test('takes the night’s order, asking only for what is missing', async () => {
  const say = aFlorist()();
  expect((await say('почём розы?')).products).toEqual(['1', '2', '3']);
  expect((await say('а белые?')).products).toEqual(['3']);
  expect((await say('давайте 15 на завтра к трём')).asks).toBe('method');
  expect((await say('Доставка')).asks).toBe('address');
  expect((await say('Ленина 5 кв 2')).asks).toBe('phone');
  const summary = await say('8 900 555 11 22');
  expect(summary.asks).toBe('confirm');
  expect(summary.text.replaceAll('\u00a0', ' ').split('\n').slice(1, -2)).toEqual([
    'Роза белая 60 см × 15 шт — 3 600 ₽',
    'Доставка — 350 ₽',
    'Итого: 3 950 ₽',
    'Когда: завтра, 15 октября, к 15:00',
    'Адрес: Ленина 5 кв 2',
    'Телефон: +7 900 555-11-22',
  ]);

  const done = await say('да');
  expect(done.text).toContain('Сотрудник проверит его и подтвердит');
  expect(done.verdict).toMatchObject({
    kind: 'order',
    order: {
      items: [{ productId: '3', price: 240, quantity: 15 }],
      day: '2026-10-15',
      from: '15:00',
    },
  });
  expect((await say('да')).verdict.kind).toBe('courtesy');
});

test.each(['ок', 'спасибо', 'да?', 'да, но лучше 17', 'нет', '👍', 'наверное да'])(
  '«%s» stores no order',
  async (text) => {
    expect((await after([WHOLE_ORDER, text])).verdict.kind).not.toBe('order');
  },
);

test('«да» stores nothing that has not been read back', async () => {
  expect(await after(['хочу 15 белых роз', 'да'])).toMatchObject({ asks: 'method' });
});

test.each([
  ['ой, давайте 17', { items: [{ productId: '3', quantity: 17 }] }],
  ['можно вместо них розовые тюльпаны', { items: [{ productId: '5', quantity: 15 }] }],
  ['вместо белых роз розовые тюльпаны', { items: [{ productId: '5', quantity: 15 }] }],
  ['лучше красные 70 см', { items: [{ productId: '2', quantity: 15 }] }],
  ['и ещё рафаэлло одну', { items: [{ productId: '3' }, { productId: '8', quantity: 1 }] }],
  ['не завтра, а в пятницу', { day: '2026-10-16', from: '15:00' }],
  ['лучше с 16 до 18', { day: '2026-10-15', from: '16:00', to: '18:00' }],
  ['сама заберу', { method: 'pickup', address: null }],
  ['адрес другой: проспект Мира 10', { address: 'проспект Мира 10' }],
  ['телефон 8 900 555-33-44', { phone: '+79005553344' }],
])('takes the correction «%s», and reads the order back again', async (text, changed) => {
  expect((await after([WHOLE_ORDER, text])).asks).toBe('confirm');
  expect(await orderAfter(WHOLE_ORDER, text)).toMatchObject(changed);
});

test('answers a side question and returns', async () => {
  const reply = await after(['хочу 15 белых роз', 'а картой оплатить можно?']);

  expect(reply).toMatchObject({ asks: 'method', text: expect.stringContaining(GUIDE[0]!.body) });
});

test('a side question that it cannot answer goes to a person, and the order goes on', async () => {
  const reply = await after(['хочу 15 белых роз', 'а парковка у вас есть?']);

  expect(reply).toMatchObject({ asks: 'method', verdict: { kind: 'handoff', reason: 'unknown' } });
});

test.each(['Отменить заказ', 'не надо, спасибо', 'передумала'])('«%s» cancels', async (text) => {
  expect((await after([WHOLE_ORDER, text])).text).toContain('не оформляем');
  expect((await after([WHOLE_ORDER, text, 'да'])).verdict.kind).not.toBe('order');
});

test.each([
  ['завтра в 23:00', 'работаем с 9:00 до 21:00'],
  ['в субботу в 19:00', 'работаем с 10:00 до 18:00'],
  ['в воскресенье в 12:00', 'не работаем. Откроемся в понедельник'],
  ['сегодня в 10 утра', 'уже прошло'],
])('does not take «%s»', async (when, remark) => {
  const reply = await after(['хочу 15 белых роз, заберу сама', when]);

  expect(reply).toMatchObject({ asks: 'when', text: expect.stringContaining(remark) });
});

test('offers a substitute for what is out of stock, and waits for a word on it', async () => {
  const offer = await after(['хочу 9 жёлтых тюльпанов']);
  expect(offer).toMatchObject({ asks: 'item', choices: ['Тюльпан розовый', 'Позвать сотрудника'] });
  expect(offer.text).toContain('нет в наличии');

  expect((await after(['хочу 9 жёлтых тюльпанов', 'да'])).asks).toBe('method');
});

test.each(['Роза красная 70 см', '2', 'вторую', '70 см'])(
  '«%s» chooses among the variants',
  async (text) => {
    const told = ['хочу 5 красных роз', text, 'заберу завтра в 12', '89005551122'];

    expect(await orderAfter(...told)).toMatchObject({ items: [{ productId: '2', quantity: 5 }] });
  },
);

test('never asks a third time, and leaves a person what it has gathered', async () => {
  const { verdict } = await after(['хочу 15 белых роз', 'хм', 'эээ']);

  expect(verdict).toMatchObject({
    kind: 'handoff',
    reason: 'order',
    gathered: expect.stringContaining('Роза белая 60 см'),
  });
});

test.each([
  ['позовите человека', 'person'],
  ['это безобразие, верните деньги', 'complaint'],
])('«%s» ends the order with a person', async (text, reason) => {
  const { verdict } = await after(['хочу 15 белых роз', text]);

  expect(verdict).toMatchObject({ reason, gathered: expect.stringContaining('× 15') });
});

test('a price that is only a floor is a person’s to name', async () => {
  const { verdict } = await after(['хочу одну свадебную арку, заберу завтра в 12, 89005551122']);

  expect(verdict).toMatchObject({ kind: 'handoff', reason: 'order' });
});

test('so is the total on a day whose delivery a dated record changes', async () => {
  const dated = aRecord('holiday', 'Праздник', 'Доставка 700 ₽.', '2026-10-15');
  const guide = [{ ...dated, replaces: ['settings:delivery'] }];

  expect((await after([WHOLE_ORDER], { guide })).verdict).toMatchObject({ reason: 'order' });
});

test('with no tariff, the total leaves the delivery to a person', async () => {
  const { text } = await after([WHOLE_ORDER], { settings: { delivery: null } });

  expect(text).toContain('Итого: 3 600 ₽ без доставки');
});

test.each([
  ['orders turned off', { settings: { takesOrders: false } }],
  ['no catalogue', { products: [] }],
])('with %s a buyer gets a person', async (_, data) => {
  expect((await after([WHOLE_ORDER], data)).verdict).toMatchObject({
    kind: 'handoff',
    reason: 'order',
  });
});

test.each(['давайте лучше 17', 'привезите к 18:00', 'отмена'])(
  '«%s» after an order is placed is a person’s',
  async (text) => {
    const { verdict } = await after([WHOLE_ORDER, 'да', text]);

    expect(verdict).toMatchObject({ kind: 'handoff', reason: 'order' });
  },
);

test.each([
  'хочу заказать',
  'можно заказ сделать',
  'заказ примете?',
  'нужен букет',
  'розы бы купить',
])('«%s» opens an order', async (text) => {
  expect((await after([text])).asks).toBe('item');
});

test.each([
  'как заказать?',
  'хочу узнать, почём розы',
  'не хочу заказывать',
  'нужен адрес магазина',
  'розы есть?',
])('«%s» opens none', async (text) => {
  expect((await after([text])).verdict.dialogue?.memory.order).toBeNull();
});

test('repeats the goods with their sum as soon as it has them', async () => {
  expect((await after(['15 белых роз'])).text).toMatch(/^Роза белая 60 см × 15 шт — 3 600 ₽/);
});

test('follows a customer who tells the facts in an order of their own', async () => {
  const say = aFlorist()();
  const asked = [];
  for (const text of ['беру букет нежность', 'на завтра к трём', '89005551122', 'Ленина 5, кв 2']) {
    asked.push((await say(text)).asks);
  }

  expect(asked).toEqual(['quantity', 'method', 'method', 'confirm']);
  expect((await say('да')).verdict).toMatchObject({ order: { items: [{ quantity: 1 }] } });
});

test('a correction that it cannot read is not passed off as made', async () => {
  expect((await after([WHOLE_ORDER, 'лучше те, другие'])).text).toBe('Что нужно поправить?');
});

test.each([
  ['букет', 'confirm'],
  ['кг', 'quantity'],
])('goods sold by «%s» whose quantity is passed over lead to %s', async (unit, asks) => {
  const products = [{ ...PRODUCTS[5]!, unit }];
  const texts = ['Хочу букет «Нежность» на завтра к 12:00', 'ул. Ленина 5, 89005551122'];

  expect((await after(texts, { products })).asks).toBe(asks);
});

test('a number chooses between delivery and pickup', async () => {
  const told = ['хочу 15 белых роз', '2', 'завтра в 12', '89005551122'];

  expect(await orderAfter(...told)).toMatchObject({ method: 'pickup', items: [{ quantity: 15 }] });
});

test('tells of the goods that it has while it asks about the others', async () => {
  expect((await after(['хочу 5 розовых тюльпанов и букет'])).text).toContain('Тюльпан розовый × 5');
});

test('a phone on its own goes to a person, and not among the unanswered questions', async () => {
  expect((await after(['мой номер 89165551122'])).verdict).toMatchObject({ reason: 'order' });
});
