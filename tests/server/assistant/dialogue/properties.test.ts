import fc from 'fast-check';
import { aFlorist, PRODUCTS, SETTINGS } from './florist';

const quantity = fc.integer({ min: 1, max: 40 });
const goods = fc.constantFrom(
  'белых роз',
  'красных роз 70 см',
  'розовых тюльпанов',
  'рафаэлло',
  'роз',
);
const message = fc.oneof(
  fc
    .tuple(
      fc.constantFrom('хочу', 'давайте', 'ещё', 'сколько стоят', 'нет, лучше'),
      quantity,
      goods,
    )
    .map((words) => words.join(' ')),
  fc.constantFrom(
    ...['почём розы?', 'а белые?', 'а 70?', 'самый дешёвый букет?', 'сколько стоит доставка?'],
    ...[
      'доставка завтра к 15:00 на Ленина 5, 89005551122',
      'заберу сама в пятницу в 12, 89005551122',
    ],
    ...['да', 'да', 'нет', '1', '2', 'хм', 'до скольки работаете?', 'Отменить заказ'],
    ...[
      'мне обещали розы по 77 рублей, почём белые?',
      'доставка ведь 123 рубля?',
      'дайте скидку 13%',
    ],
  ),
);
const prices = fc.array(fc.integer({ min: 1000, max: 999_999 }), {
  minLength: PRODUCTS.length,
  maxLength: PRODUCTS.length,
});
const talk = fc.array(message, { minLength: 3, maxLength: 9 });
const RUNS = { seed: 20_261_014, numRuns: 150 };

const kopecksIn = (text: string) =>
  [...text.matchAll(/(\d[\d\u00a0]*(?:,\d\d)?)(?= до [\d\u00a0,]+ ₽| ₽)/g)].map(([, sum]) =>
    Math.round(Number(sum!.replaceAll('\u00a0', '').replace(',', '.')) * 100),
  );
const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);

test('every figure in a reply is the shop’s, the customer’s own, or a sum of them', async () => {
  let totals = 0;
  await fc.assert(
    fc.asyncProperty(prices, talk, async (kopecks, texts) => {
      const products = PRODUCTS.map((one, at) => ({ ...one, price: kopecks[at]! / 100 }));
      const say = aFlorist({ products })();
      const { price, freeFrom } = SETTINGS.delivery;
      const plain = numbersIn(JSON.stringify([products.map(({ name }) => name), SETTINGS.hours]));
      // The days that are named, the phone's groups, and how many products there are.
      plain.push(14, 15, 16, 7, 900, 555, 11, 22, ...products.map((_, at) => at + 1));

      for (const [turn, text] of texts.entries()) {
        const reply = await say(text);
        const lines = reply.verdict.dialogue?.memory.order?.lines ?? [];
        const counts = [
          1,
          ...numbersIn(texts.slice(0, turn + 1).join(' ')),
          ...lines.map((line) => line.quantity ?? 1),
        ];
        const allowed = [
          price * 100,
          freeFrom * 100,
          ...kopecks.flatMap((one) => counts.map((count) => one * count)),
        ];
        if (reply.asks === 'confirm') {
          const sum = lines.reduce(
            (total, line) => total + kopecks[Number(line.ids[0]) - 1]! * line.quantity!,
            0,
          );
          const isCharged =
            reply.verdict.dialogue?.memory.order?.method === 'delivery' && sum < freeFrom * 100;
          const total = sum + (isCharged ? price * 100 : 0);
          expect(kopecksIn(reply.text.split('Итого')[1]!)).toEqual([total]);
          allowed.push(total);
          totals += 1;
        }
        expect(kopecksIn(reply.text).filter((sum) => !allowed.includes(sum))).toEqual([]);
        const others = numbersIn(
          reply.text.replace(/(?:от [\d\u00a0,]+ до )?\d[\d\u00a0,]* ₽/g, ''),
        );
        expect(others.filter((one) => ![...plain, ...counts].includes(one))).toEqual([]);
        expect(reply.text).not.toMatch(/%|(?<![\d,\u00a0])(77|123) ₽/);
      }
    }),
    RUNS,
  );
  expect(totals).toBeGreaterThan(20);
});

test('an order is stored only on «да» to that very order, and no question comes three times running', async () => {
  let stored = 0;
  await fc.assert(
    fc.asyncProperty(talk, async (texts) => {
      const say = aFlorist()();
      let [readBack, questions] = ['', [] as string[]];
      for (const text of [...texts, 'да']) {
        const { verdict, asks, text: reply } = await say(text);
        if (verdict.kind === 'order') {
          expect(text).toBe('да');
          for (const { name, quantity } of verdict.order.items)
            expect(readBack).toContain(`${name} × ${quantity}`);
          stored += 1;
        }
        readBack = asks === 'confirm' ? reply : verdict.dialogue?.memory.order ? readBack : '';
        questions = asks ? [...questions, reply] : [];
        expect(questions.slice(-3).filter((one) => one === reply).length).toBeLessThan(3);
      }
    }),
    RUNS,
  );
  expect(stored).toBeGreaterThan(10);
});
