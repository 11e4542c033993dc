import fc from 'fast-check';
import type { Synonym } from '../../../../src/contract/shop-settings';
import {
  answerWith,
  askCatalogue,
  subjectOf,
  substitutesFor,
  type CatalogueAnswer,
} from '../../../../src/server/assistant/catalogue/ask-catalogue';
import { catalogueOf } from '../../../../src/server/assistant/catalogue/catalogue';
import { aProduct, catalogue, PRODUCTS } from './shop';

/** Turns are parted by « / ». The subject goes through JSON, as it does when it is stored. */
function ask(turns: string, synonyms: Synonym[] = []): CatalogueAnswer | null {
  let answer: CatalogueAnswer | null = null;
  for (const text of turns.split(' / ')) {
    answer = askCatalogue(
      catalogue,
      text,
      JSON.parse(JSON.stringify(answer?.subject ?? null)),
      synonyms,
    );
  }
  return answer;
}

const named = (answer: CatalogueAnswer | null): string =>
  answer?.kind === 'found' && answer.isWhole ? answer.products.map(({ id }) => id).join(' ') : '';
const said = (answer: CatalogueAnswer | null): string | undefined =>
  answer?.text.replaceAll('\u00a0', ' ');

test.each([
  ['Добрый день! Подскажите, сколько стоит красная роза 60 см?', 'red60'],
  ['девочки белые розочки почём', 'white50 white60'],
  ['розовые розы есть?', 'pink'],
  ['белые розы 50 и 60 см почём', 'white50 white60'],
  ['разбил стекло на айфоне 12, сколько стоит?', 'glass12'],
  ['кенийская роза цена', 'kenya'],
  ['тюльпанчики по чем', 'tulip double'],
  ['жёлтый тюльпан почём', 'tulip'],
  ['эустама есть?', 'eustoma'],
  ['наушнкии есть?', 'pods'],
  ['лизиантус есть?', 'eustoma'],
  ['букет нежность размер м', 'softM'],
  ['букет из 25 роз сколько', 'of25'],
  ['рафаэлки сколько стоят', 'sweets'],
  ['эйр подс есть?', 'pods'],
  ['тиккурила 900 мл', 'paint'],
  ['chay есть?', 'tea'],
  ['айфон 12', 'case12 glass12'],
  ['чехол на 12 айфон', 'case12'],
  ['чехол айфон 12 про', 'case12pro'],
  ['стекло на самсунг а54', 'glassA54'],
  ['GL-054 в наличии?', 'glassA54'],
  ['простыня 160 на 200', 'sheet160'],
  ['пальто 44 размера есть?', 'coat'],
  ['шоколадный торт почём', 'cake'],
  ['что есть без сахара', 'biscuit'],
  ['свечи для торта есть?', 'candle'],
  ['почистить ноут сколько стоит', 'cleaning'],
  ['лилии в офис почём, спасибо большое', 'lily'],
  ['розы почём? спасибо большое / а белые', 'white50 white60'],
  ['букет до 4 тысяч', 'softS softM'],
  ['букет от 3 до 5 тыс', 'softM of25'],
  ['розы не дороже 190', 'red50 kenya'],
  ['что-нибудь до 3000', 'softS cake cleaning'],
  ['самый недорогой букет?', 'softS'],
  ['самая дорогая роза', 'red70'],
])('«%s» finds %s', (text, ids) => {
  expect(named(ask(text))).toBe(ids);
});

test.each([
  ['роза красная 60 почём / а белая?', 'white60'],
  ['роза красная 60 почём / а 70?', 'red70'],
  ['роза красная 60 почём / а подлиннее?', 'red70'],
  ['роза красная 60 почём / а до 200?', 'red50'],
  ['роза красная 60 почём / а какие ещё размеры есть?', 'red50 red60 red70'],
  ['роза красная 60 почём / а кения', 'kenya'],
  ['роза красная 60 почём / а тюльпаны?', 'tulip double'],
  ['лилии есть? / и почём они', 'lily'],
  ['букет нежность S / а самый большой', 'softL'],
  ['букет нежность L / а подешевле', 'softM softS'],
  ['чехол на айфон 12 / а стекло?', 'glass12'],
  ['15 красных роз 60 см / а 70?', 'red70'],
])('follows «%s» to %s', (turns, ids) => {
  expect(named(ask(turns))).toBe(ids);
});

test.each([
  'лилейник есть?',
  'розмарин есть?',
  'сирень есть?',
  'орхидеи есть?',
  'синие розы есть?',
  'роза в колбе сколько стоит',
  'роза 100 см есть?',
  'луковицы тюльпанов продаёте?',
  'конфеты мерси есть?',
  'чехол на айфон 16 есть?',
  'чехол на хонор есть?',
  'печенье с сахаром есть?',
  'пальто 54 размера есть?',
  'коробка для торта есть?',
  'розы почём / а сиреневые?',
  'розы почём / а синие?',
])('says that it lacks «%s»', (turns) => {
  expect(ask(turns)).toMatchObject({ kind: 'absent', products: [] });
});

test.each([
  'сколько стоит доставка роз?',
  'как ухаживать за лилиями',
  'сколько стоит укоротить пальто?',
  'какого цвета пальто',
  'розы завяли',
  'розы и розмарин есть?',
  'розы есть? синие',
  'а 51 розу по 170 возьму, сколько выйдет?',
  'пальто за 10 тысяч сделаете?',
  'перевела 3000 руб',
  'лилии есть? / а в выходные?',
  'лилии есть? / а пакет есть?',
  'лилии есть? / вы до 9?',
  'роза красная 60 / больше ничего',
  'сколько стоит?',
  '',
])('leaves «%s» to the Guide or a person', (turns) => {
  expect(named(ask(turns))).toBe('');
});

test.each([
  ['лилии есть?', 'Да, есть. Лилия белая — 480 ₽.'],
  ['чай почём', 'Чай улун молочный — 320 ₽ за 100 г.'],
  ['арка почём', 'Арка свадебная — цена по запросу.'],
  ['букет невесты цена', 'Букет невесты — от 5 900 ₽.'],
  ['двадцать пять красных роз по 60 см', 'Роза красная 60 см: 25 шт × 230 ₽ = 5 750 ₽.'],
  ['60 лилий', 'Лилия белая: 60 шт × 480 ₽ = 28 800 ₽.'],
  ['101 роза кения / а 51?', 'Роза Кения жёлтая 40 см: 51 шт × 120 ₽ = 6 120 ₽.'],
  ['полтора кило торта', 'Торт «Шоколад с вишней»: 1,5 кг × 2 499,90 ₽ = 3 749,85 ₽.'],
  ['чай есть? / а за 250 г сколько', 'Чай улун молочный: 2,5 × 320 ₽ за 100 г = 800 ₽.'],
  [
    '5 лилий и свеча, сколько вместе?',
    'Лилия белая: 5 шт × 480 ₽ = 2 400 ₽.\nСвеча золотая: 1 шт × 90 ₽ = 90 ₽.\nВместе — 2 490 ₽.',
  ],
  ['букет до 1000', 'За эту сумму такого нет. Ближе всего: Букет «Нежность» S — 2 400 ₽.'],
  ['нежность L / а побольше', 'Такого же, но побольше, у нас нет. Букет «Нежность» L — 5 200 ₽.'],
  ['чехол на айфон 13 есть?', 'Чехол iPhone 13 чёрный — сейчас нет в наличии.'],
])('answers «%s» in words', (turns, text) => {
  expect(said(ask(turns))).toBe(text);
});

test('gives a large family as its range of prices and a few examples', () => {
  const lines = said(ask('почём розы?'))!.split('\n');
  expect(lines[0]).toBe('Есть разные, от 120 до 280 ₽. Например:');
  expect(lines).toHaveLength(6);
});

test('offers the nearest of the same kind for what is out of stock, and sums nothing', () => {
  const answer = ask('15 красных роз 80 см');
  expect(said(answer)).toMatch(
    /^Роза красная 80 см — сейчас нет в наличии.\nЕсть похожее:\n• Роза красная 70 см — 280 ₽/,
  );
  expect(answer!.quantity).toBeNull();
});

test('offers no substitute that is made for something else', () => {
  const products = ['Клетка для кролика', 'Клетка для попугая'].map((name) =>
    aProduct({ id: name, name }),
  );
  expect(substitutesFor(catalogueOf(products), products[0]!)).toEqual([]);
});

test('takes either word of the owner’s synonym, in any form', () => {
  expect(named(ask('бампер на айфон 12 есть?'))).toBe('');
  expect(named(ask('бамперы на айфон 12 есть?', [{ word: 'бампер', meaning: 'чехол' }]))).toBe(
    'case12',
  );
  expect(named(ask('бампер на айфон 12 есть?', [{ word: 'чехол', meaning: 'бампер' }]))).toBe(
    'case12',
  );
});

test('follows up on products that a model proposed', () => {
  const { subject, quantity } = answerWith(catalogue, [catalogue.byId('red60')!], 3);
  expect(quantity).toBe(3);
  expect(named(askCatalogue(catalogue, 'а белые?', subject, []))).toBe('white60');
});

test('forgets a subject that has been deleted, and has nothing to say without products', () => {
  const gone = subjectOf([aProduct({ id: 'gone', name: 'Ваза' })]);
  expect(askCatalogue(catalogue, 'а сколько стоит?', gone, [])).toBeNull();
  expect(askCatalogue(catalogueOf([]), 'розы в наличии?', null, [])).toBeNull();
});

test('every figure in a reply is the catalogue’s, the customer’s quantity, or a sum of them', () => {
  const kopecksIn = (text: string): number[] =>
    (text.match(/\d[\d\u00a0]*(?:,\d+)?/g) ?? []).map((figure) =>
      Math.round(Number(figure.replaceAll('\u00a0', '').replace(',', '.')) * 100),
    );
  const goods = fc.constantFrom(
    ...'розы|белые|лилии|букет|торт|чай|свеча|чехол|пальто|подешевле|самый большой|constructor'.split(
      '|',
    ),
  );
  const phrase = fc
    .tuple(
      fc.constantFrom('', '', 'а', 'почём', 'до'),
      fc.oneof(fc.constant(''), fc.integer({ min: 1, max: 3000 })),
      fc.constantFrom('', '', '', 'шт', 'кг', 'см', '₽'),
      goods,
    )
    .map((words) => words.join(' '));
  const message = fc.array(phrase, { minLength: 1, maxLength: 2 }).map((some) => some.join(' и '));
  const prices = fc.array(fc.integer({ min: 1, max: 999_999 }), {
    minLength: PRODUCTS.length,
    maxLength: PRODUCTS.length,
  });

  let sums = 0;
  fc.assert(
    fc.property(prices, fc.array(message, { minLength: 4, maxLength: 8 }), (kopecks, messages) => {
      const products = PRODUCTS.map((product, at) => ({ ...product, price: kopecks[at]! / 100 }));
      const shop = catalogueOf(products);
      let answer: CatalogueAnswer | null = null;
      // One piece, and the bare «кг» of what is sold by 100 г.
      const typed = [100, 1000];
      for (const text of messages) {
        answer = askCatalogue(shop, text, answer?.subject ?? null, []);
        // A kilogram of what is sold by 100 г is ten of them.
        typed.push(...kopecksIn(text).flatMap((figure) => [figure, figure * 10]));
        let total = 0;
        for (const line of answer?.text.split('\n') ?? []) {
          const product = products.find(
            ({ name }) => line.includes(`${name}:`) || line.includes(`${name} —`),
          );
          const figures = kopecksIn(line.replace(product?.name ?? '', '').replace('за 100 г', ''));
          const price = product && Math.round(product.price * 100);
          if (line.includes('×')) {
            expect(typed).toContain(figures[0]);
            expect(figures.slice(1)).toEqual([price, (figures[0]! / 100) * price!]);
            total += figures[2]!;
            sums++;
          } else if (product) expect(figures).toEqual(product.inStock ? [price] : []);
          else if (line.startsWith('Вместе')) expect(figures).toEqual([total]);
          else expect(kopecks).toEqual(expect.arrayContaining(figures));
        }
      }
    }),
    { seed: 15, numRuns: 60 },
  );
  expect(sums).toBeGreaterThan(20);
});
