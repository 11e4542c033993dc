import { askGuide, quote } from '../../../../src/server/assistant/builtin/ask-guide';
import type { Entry, Question } from '../../../../src/server/assistant/engine';
import { readSet } from '../../../bench/assistant/sets';
import { anExample, aRecord, withSuggestions } from '../entries';

const shop = [
  aRecord('price', 'Стоимость доставки', 'Доставка по городу стоит 350 рублей.'),
  aRecord('time', 'Время доставки', 'Курьеры возят заказы с 9:00 до 21:00, в выходные до 18:00.'),
  aRecord('hours', 'Часы работы', 'Работаем ежедневно с 8:00 до 22:00.'),
  aRecord('prices', 'Цены', 'Букеты от 1900 рублей.'),
  aRecord('roses', 'Уход за розами', 'Подрезайте стебли.'),
  aRecord('orchids', 'Уход за орхидеей', 'Поливайте раз в неделю.'),
  aRecord('pay', 'Оплата', 'Картой или наличными.'),
  anExample('card', 'Можно приложить открытку?', 'Да, открытку положим бесплатно.'),
  anExample('photo', 'Пришлёте фото?', 'Да, перед отправкой.'),
];

const aQuestion = (text: string, guide: Entry[] = shop, ...said: string[]): Question => ({
  text,
  guide,
  today: '2026-12-27',
  turns: said.map((content) => ({ author: 'customer', content })),
});
const idsOf = (entries: Entry[]) => entries.map(({ id }) => id);
const answerTo = (text: string, guide?: Entry[]) =>
  idsOf(askGuide(aQuestion(text, guide), []).answer);

describe('choices', () => {
  test.each([
    ['как ухаживать?', ['orchids', 'roses']],
    ['открытку с котиком приложите?', ['card']],
    ['открытку с котиком приложите? картой можно?', ['card', 'pay']],
    ['как ухаживать за розами?', []],
    ['какая завтра погода', []],
    ['как ухаживать? ветеринар у вас принимает? картой можно?', []],
  ])('«%s» is offered %j', (text, ids) => {
    expect(idsOf(askGuide(aQuestion(text), []).choices).sort()).toEqual(ids);
  });

  test('are three at most, with no label twice', () => {
    const plants = ['фикусом', 'фикусом', 'кактусом', 'пальмой'].map((plant, at) =>
      aRecord(`plant${at}`, `Уход за ${plant}`, `Совет ${at}.`),
    );
    const { choices } = askGuide(aQuestion('как ухаживать?', [...plants, ...shop]), []);
    expect(new Set(choices.map(({ subject }) => subject)).size).toBe(3);
    expect(choices).toHaveLength(3);
  });

  test('leave out a dated record for other days', () => {
    const later = aRecord('later', 'Уход за ёлкой', 'Поливайте.', '2027-06-01');
    const { choices } = askGuide(aQuestion('как ухаживать?', [...shop, later]), []);
    expect(idsOf(choices).sort()).toEqual(['orchids', 'roses']);
  });
});

test.each([
  ['открытку положите?', 'card', 'это платно?', ['card']],
  ['пришлёте фото?', 'photo', 'это платно?', []],
  ['до скольки доставляете?', 'time', 'а в выходные?', ['time']],
  ['до скольки доставляете?', 'time', 'а сколько стоит?', ['price']],
  ['сколько стоит доставка?', 'price', 'а до скольки?', ['time']],
  ['сколько стоит доставка?', 'price', 'а картой можно?', ['pay']],
  ['сколько стоит доставка?', 'price', 'а в Казань?', []],
  ['как ухаживать за розами?', 'roses', 'а за орхидеей?', ['orchids']],
])('after «%s» from %s, «%s» gets %j', (before, id, text, ids) => {
  expect(idsOf(askGuide(aQuestion(text, shop, before), [id]).answer)).toEqual(ids);
});

test.each([
  [{ word: 'валентинка', meaning: 'открытка' }],
  [{ word: 'открытка', meaning: 'валентинка' }],
])('reads the owner’s synonym %j either way', (synonym) => {
  const question = aQuestion('валентинку приложите?');
  expect(askGuide(question, []).answer).toEqual([]);
  expect(idsOf(askGuide(question, [], [synonym]).answer)).toEqual(['card']);
});

describe.each(['\n', '; ', '. ', ', '])('a long price list, its lines parted by %j', (gap) => {
  const filler = Array.from({ length: 210 }, (_, at) => `Лента атласная № ${at + 100} — 40 ₽`);
  const lines = ['Роза белая 60 см — 240 ₽', 'Роза белая 70 см — 290 ₽', 'Пион розовый — 450 ₽'];
  const list = aRecord('list', 'Прайс-лист', [...filler, ...lines].join(gap));
  const guide = [...shop, list];
  const linesIn = (text: string) => text.split('\n').map((line) => line.replace(/\.$/, ''));

  test.each([
    ['сколько стоят пионы?', lines.slice(2)],
    ['почём белые розы', lines.slice(0, 2)],
    ['роза 70 см почём', lines.slice(1, 2)],
    ['сколько стоит пион? роза 60 см почём?', [lines[2], lines[0]]],
  ])('answers «%s» with its lines', (text, expected) => {
    expect(list.body.length).toBeGreaterThan(5_700);
    expect(linesIn(askGuide(aQuestion(text, guide), []).text)).toEqual(expected);
  });

  test('keeps to the goods named before', () => {
    const { text } = askGuide(aQuestion('а 70?', guide, 'роза 60 см почём'), ['list']);
    expect(linesIn(text)).toEqual([lines[1]]);
  });

  test('is no answer where the words stand in different lines', () => {
    expect(answerTo('почём белые пионы', guide)).toEqual([]);
  });

  test('gives a dozen of many lines, and says that there are more', () => {
    const sent = quote([list], aQuestion('ленты есть?', guide)).text.split('\n');
    expect(sent).toHaveLength(13);
    expect(sent.at(-1)).toContain('Это не всё');
  });

  test('is sent whole to whoever asks for it', () => {
    expect(askGuide(aQuestion('пришлите прайс-лист', guide), []).text).toBe(list.body);
  });
});

test('a line of a long list comes with its heading', () => {
  const section = (phone: string, price: number) =>
    `${phone}:\nЗамена экрана — ${price} ₽\n${'Полировка корпуса — 500 ₽\n'.repeat(25)}`;
  const list = aRecord('list', 'Прайс', section('iPhone 12', 7000) + section('iPhone 13', 9000));
  expect(askGuide(aQuestion('замена экрана айфон 13', [list]), []).text).toBe(
    'iPhone 13:\nЗамена экрана — 9000 ₽',
  );
});

test.each(['florist', 'repairs', 'provider'])(
  'answers each example of %s to its own question',
  (name) => {
    const { guide } = readSet(name);
    const examples = guide.filter(({ kind }) => kind === 'example');
    const sent = examples.map(({ subject }) => askGuide(aQuestion(subject, guide), []).text);
    expect(sent).toEqual(examples.map(({ body }) => body));
  },
);

test.each(['А можно?', 'Здравствуйте! Это как? А зачем?', 'Доставка не нужна, можно без неё?'])(
  'answers the example «%s», though ranking would not',
  (query) => {
    const guide = [...shop, anExample('odd', query, 'Конечно.')];
    expect(answerTo(query.toUpperCase().replace('ЗДРАВСТВУЙТЕ! ', ''), guide)).toEqual(['odd']);
  },
);

describe.each([
  [1, 2, 'second'],
  [2, 1, 'first'],
])('with edits %d and %d', (first, second, later) => {
  const edited = (one: Entry, other: Entry) => [
    { ...one, editedAt: first },
    { ...other, editedAt: second },
  ];

  test.each(['Есть парковка?', 'где припарковаться'])(
    '«%s» gets the later of two examples',
    (text) => {
      const guide = edited(
        anExample('first', 'Есть парковка?', 'Да, во дворе.'),
        anExample('second', 'Есть парковка?', 'Нет, её закрыли.'),
      );
      expect(answerTo(text, guide)).toEqual([later]);
    },
  );

  test.each(['Сколько стоит доставка?', 'доставка платная?'])(
    '«%s» gets the later price',
    (text) => {
      const guide = edited(
        aRecord('first', 'Доставка', 'Доставка стоит 400 рублей.'),
        anExample('second', 'Сколько стоит доставка?', 'Привезём за 300 рублей.'),
      );
      expect(answerTo(text, guide)).toEqual([later]);
    },
  );
});

describe('beside dated records', () => {
  const guide = withSuggestions([
    ...shop,
    aRecord('bread', 'Цены на выпечку', 'Багет — 90 рублей, круассан — 120 рублей.'),
    aRecord('stollen', 'Праздничная выпечка', 'Штоллен — 900 рублей', '2026-12-20', '2026-12-31'),
    aRecord('closed', 'Каникулы', 'Магазин закрыт.', '2027-01-01', '2027-01-08'),
  ]);

  test.each([
    ['сколько стоит багет?', ['bread']],
    ['сколько стоит штоллен?', ['stollen']],
    ['работаете с 30 декабря по 10 января?', ['closed', 'hours']],
    ['работаете со 2 по 5 января?', ['closed']],
    ['работаете с 28 по 30 декабря?', ['hours']],
  ])('«%s» gets %j', (text, ids) => {
    expect(answerTo(text, guide)).toEqual(ids);
  });
});
