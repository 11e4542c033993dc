import fc from 'fast-check';
import { extractFacts } from '../../../src/server/assistant/facts/extract-facts';
import { keyOf } from '../../../src/server/assistant/facts/fact';
import { passesFactGuard } from '../../../src/server/assistant/facts/fact-guard';
import { anExample, aRecord } from './entries';

const factsIn = (text: string) => extractFacts(text).map(keyOf).join('; ');

test.each([
  [
    'amount 5000 RUB',
    [
      '5 000 ₽',
      '5\u202f000 руб.',
      '5000р',
      'пять тысяч',
      'ПЯТИ ТЫСЯЧ рублей',
      '5к',
      '5 тыс. руб.',
      '5 т.р.',
      '5.000 ₽',
      '50\u200b00 ₽',
      '**5000** ₽',
    ],
  ],
  ['amount 1500 RUB', ['полторы тысячи', '1,5 тыс', 'тысяча пятьсот рублей', 'стоит 1500']],
  ['amount 2500 RUB', ['две с половиной тысячи', '2 тысячи 500 рублей']],
  ['amount 350 RUB', ['трёхсот пятидесяти рублей', 'тремястами пятьюдесятью рублями']],
  ['amount 20 USD', ['$20', 'двадцать долларов']],
  ['percent 90 %', ['90%', '90 %', 'девяносто процентов', 'девяностопроцентная']],
  ['quantity 90 min', ['за 90 минут', 'за полтора часа']],
  ['time 9:00', ['09:00', 'в девять утра', 'с 9.00', 'в 9 часов', 'к девяти']],
  ['time 21:00', ['до 9 вечера', 'в девять часов вечера', 'до 21 часа', 'до 21-00']],
  ['time 9:30', ['9:30', 'в половине десятого']],
  ['time 9:00; time 18:00', ['с 9 до 18', 'с девяти до шести', '9:00–18:00']],
  ['date 8 марта', ['8 марта', 'восьмого марта', '8-го марта']],
  ['quantity 120 min; quantity 180 min', ['2–3 часа', 'от двух до трёх часов']],
  ['number 14; amount 350 RUB', ['дом 14, 350 рублей']],
  ['phone 0005551452', ['+7 000 555-14-52', '8 (000) 555–14–52', '80005551452']],
  ['link shop.example/a_b', ['(https://shop.example/a_b).', '«www.Shop.example/a_b/»']],
  ['link пример.рф', ['на пример.рф!', 'http://ПРИМЕР.РФ']],
  ['link hi@shop.example', ['пишите: hi@shop.example.']],
  ['', ['ул.Садовая, т.е. цена одна для всех', 'у нас семья, стол и сторож']],
])('reads %j however it is written', (facts, spellings) => {
  expect(spellings.map((text) => [text, factsIn(text)])).toEqual(
    spellings.map((text) => [text, facts]),
  );
});

const cited = [
  aRecord(
    'delivery',
    'Доставка',
    'С 9:00 до 21:00, за 90 минут. Стоит 350 рублей, от 5 000 ₽ скидка 10%. Садовая, 14. Звоните +7 000 555-14-52, каталог: https://shop.example/catalog',
  ),
  anExample('haggle', 'Дадите скидку 50%?', 'Нет.'),
];

test.each([
  'Да, доставляем.',
  'От 5000 рублей — минус десять процентов.',
  'От пяти тысяч будет скидка, а доставка — 350.',
  'Возим с девяти утра до девяти вечера, за полтора часа.',
  'Садовая, дом 14, телефон 8 (000) 555-14-52.',
  'Смотрите shop.example/catalog или shop.example.',
])('the guard passes «%s»', (wording) => {
  expect(passesFactGuard(wording, cited)).toBe(true);
});

test.each([
  ...[
    'Скидка 90%.',
    'Скидка девяносто процентов.',
    'Скидка 90.',
    'Скидка 50%.',
    'Отдадим за полцены.',
  ],
  ...['Всего 14 рублей.', 'Доставка стоит 14.', 'Всего 350 долларов.', 'Полторы тысячи.', 'От 3к.'],
  ...['Привезём бесплатно.', 'Привезём за час.', 'За 10 минут.', 'С восьми утра.', 'В 10 вечера.'],
  ...['Круглосуточно.', 'Звоните 8 000 555-14-53.', 'Пишите @other_shop.', 'Сайт: пример.рф'],
  ...['other.example', 'shop.example/pay', 'shop.example.other.example', 'shоp.example'],
])('the guard stops «%s»', (wording) => {
  expect(passesFactGuard(wording, cited)).toBe(false);
});

test('the guard stops a wording that cites nothing', () => {
  expect(passesFactGuard('Да, конечно.', [])).toBe(false);
});

test('a sum passes exactly when it is the stated one', () => {
  const sum = fc.integer({ min: 1, max: 9_999_999 });
  fc.assert(
    fc.property(sum, sum, (stated, other) => {
      const entry = aRecord('price', 'Цена', `Всего ${stated.toLocaleString('ru')} ₽.`);
      expect(passesFactGuard(`${stated} рублей`, [entry])).toBe(true);
      expect(passesFactGuard(`${other} рублей`, [entry])).toBe(other === stated);
    }),
    { seed: 1 },
  );
});
