import { aProduct } from '../catalogue/shop';
import { aRecord } from '../entries';
import { after } from './florist';

const ROWS: [id: string, name: string, more?: object][] = [
  ['small', 'Кофе Lavazza Qualità Oro 250 г'],
  ['large', 'Кофе Lavazza Qualità Oro 1 кг'],
  ['pot200', 'Турка медная 200 мл', { category: 'Для заваривания кофе' }],
  ['pot500', 'Турка медная 500 мл', { category: 'Для заваривания кофе' }],
  ['matcha', 'Чай Матча 50 г'],
  ['thyme', 'Чай с чабрецом 100 г'],
  ['whisk', 'Венчик для матчи'],
  ['wiper400', 'Щётка Bosch Aerotwin 400 мм'],
  ['wiper600', 'Щётка Bosch Aerotwin 600 мм'],
  ['filter', 'Фильтр салонный'],
  ['washer', 'Жидкость зимняя 4 л', { description: 'Незамерзайка без метанола' }],
  ['coolant1', 'Антифриз G12+ 1 кг'],
  ['coolant5', 'Антифриз G12+ 5 кг'],
  ['pump', 'Компрессор Airline X3'],
  ['beef', 'Говядина вырезка', { unit: 'кг' }],
  ['mince', 'Фарш говяжий', { unit: 'кг' }],
  ['eggs10', 'Яйца 10 шт'],
  ['eggs30', 'Яйца 30 шт'],
  ['monopoly', 'Игра Монополия'],
  ['uno', 'Игра UNO'],
  ['jeep14', 'Джип Rastar 1:14'],
  ['jeep24', 'Джип Rastar 1:24'],
];
const products = ROWS.map(([id, name, more]) => aProduct({ id, name, ...more }));
const inShop = (turns: string, guide = [aRecord('pay', 'Оплата', 'Картой.')]) =>
  after(turns.split(' / '), { products, guide });
const orderIn = async (turns: string) => (await inShop(turns)).verdict.dialogue?.memory.order;

test.each([
  ['lavazza qualita 250 г почём / а кило?', 'large'],
  ['какой кофе есть', 'small large'],
  ['турка 200 мл почём / а на 500?', 'pot500'],
  ['чай с чебрецом есть?', 'thyme'],
  ['салонник почём', 'filter'],
  ['незамерзайка почём', 'washer'],
  ['говяжья вырезка цена', 'beef'],
  ['почём десяток яиц', 'eggs10'],
  ['за компрессор сколько просите', 'pump'],
  ['компрессоры не закончились?', 'pump'],
])('«%s» names %s', async (turns, ids) => {
  expect((await inShop(turns)).products?.join(' ')).toBe(ids);
});

test.each([
  ['дворник бош 600 есть?', /^Возможно, вы имеете в виду: Щётка Bosch Aerotwin 600/, ['wiper600']],
  ['дворник бош почём', /не нашлось. Есть похожее:\n• Щётка/, []],
  ['почём серебряная турка', /не нашлось. Есть похожее:\n• Турка/, []],
])('«%s» has an unknown word, and the reply claims no match', async (turns, text, ids) => {
  const reply = await inShop(turns);

  expect(reply.text).toMatch(text);
  expect(reply.products ?? []).toEqual(ids);
});

test.each([
  ['закажу кофе 250 г и турку 200 мл, по одному', 'small×1 pot200×1'],
  ['беру матчу и венчик / того и другого по одному', 'matcha×1 whisk×1'],
  ['возьму монополию и уно / по одной', 'monopoly×1 uno×1'],
  ['беру бош 600 мм и бош 400 мм по одной штуке', 'wiper600×1 wiper400×1'],
  ['давайте airline x3, один', 'pump×1'],
  ['хочу купить антифриз / g12+ 5 кг / 2', 'coolant5×2'],
  ['хочу купить джип / rastar 1:14 / один', 'jeep14×1'],
  ['хочу купить фарш / килограмм', 'mince×1'],
  ['турка 500 мл почём / тогда закажу одну такую турку', 'pot500×1'],
  ['Мне компрессор, пожалуйста / 1', 'pump×1'],
  ['Можно заказать компрессор? / 1', 'pump×1'],
  ['нужен компрессор, привезёте? / 1', 'pump×1'],
  ['Добрый день, примете заказ? / два венчика', 'whisk×2'],
])('«%s» orders %s', async (turns, lines) => {
  const order = await orderIn(turns);

  expect(order?.lines.map(({ item, quantity }) => `${item?.productId}×${quantity}`).join(' ')).toBe(
    lines,
  );
});

test.each([
  ['везите', { method: 'delivery' }],
  ['доставочку', { method: 'delivery' }],
  ['на дом', { method: 'delivery' }],
  ['доставка / завтра после четырёх, с 16 до 18', { from: '16:00', to: '18:00' }],
  ['доставка завтра в 12 / Промышленная 6, бокс 12', { address: 'Промышленная 6, бокс 12' }],
  ['а картой можно? / давайте 3 штуки', { lines: [{ quantity: 3 }] }],
])('an order goes on after «%s»', async (turns, order) => {
  expect(await orderIn(`беру два венчика / ${turns}`)).toMatchObject(order);
});

test.each([
  ['Хочу заказать торт', /такого не нашлось.\n\nЧто вы хотите заказать/],
  ['беру два венчика и торт', /нашлось не всё/],
  ['беру два венчика / ыыы', /Выберите, пожалуйста: доставка или самовывоз/],
  ['беру два венчика / гости отменились, не надо', /заказ не оформляем/],
  ['почём венчик / за пару сколько выйдет', /2 шт × 100 ₽ = 200 ₽/],
  ['хочу купить фарш', /100 ₽ за кг. Сколько нужно\?/],
])('«%s» is told %s', async (turns, text) => {
  expect((await inShop(turns)).text).toMatch(text);
});

test('a dated record on the hours is quoted as soon as its day is named', async () => {
  const closed = aRecord('closed', 'Учёт', 'Магазин не работает.', '2026-10-15');
  const guide = [{ ...closed, replaces: ['settings:hours'] }];
  const { text, verdict } = await inShop('беру два венчика / на завтра', guide);

  expect(text).toContain('Магазин не работает.');
  expect(verdict).toMatchObject({ kind: 'handoff', reason: 'order' });
  expect(verdict.explanation).toContain('временная запись');
});

test('an order given up is explained, and noted a choice to a line with a date that keeps', async () => {
  const { verdict } = await inShop('хочу купить джип на завтра / ыыы / ыыы');

  expect(verdict.explanation).toContain('дважды');
  expect(verdict).toMatchObject({
    gathered: expect.stringMatching(
      /Ещё не выбрано:\n• Джип.*\n• Джип.*\nКогда: в четверг, 15 октября$/,
    ),
  });
});
