import fc from 'fast-check';
import type { Entry } from '../../../src/server/assistant/engine';
import { retrieverFor } from '../../../src/server/assistant/retrieval/retriever';
import { termsOf } from '../../../src/server/assistant/retrieval/terms';
import { toRussianLayout } from '../../../src/contract/keyboard-layout';
import { anExample, aRecord } from './entries';

const anEntry = (id: string, subject: string, body: string): Entry => ({
  id,
  kind: 'record',
  subject,
  body,
  tags: [],
  isSample: false,
  dates: null,
  replaces: [],
  editedAt: 0,
});

const guide = [
  anEntry('delivery', 'Условия доставки', 'По городу 350 ₽, от 5000 ₽ бесплатно.'),
  anEntry('hours', 'Время работы', 'Ежедневно с 9:00 до 21:00.'),
  anEntry('kettles', 'Чайники', 'Стеклянные и чёрные эмалированные, от 1200 ₽.'),
  anEntry('pans', 'Сковороды', 'Чугунные Tefal, от 2000 ₽.'),
];

const sureOf = (text: string, entries = guide) =>
  retrieverFor(entries)
    .search(text)
    .filter(({ isSure }) => isSure)
    .map(({ entry }) => entry.id);

describe('a Guide of four entries', () => {
  test.each([
    ['a word form', 'есть что-то из чайников?', 'kettles'],
    ['a synonym', 'привезёте?', 'delivery'],
    ['spelling by ear', 'скока стоит даставка', 'delivery'],
    ['swapped letters', 'сковроода есть?', 'pans'],
    ['е for ё', 'черный чайник', 'kettles'],
    ['the wrong layout', 'crjkmrj cnjbn ljcnfdrf', 'delivery'],
    ['transliteration', 'skolko stoit chaynik', 'kettles'],
    ['a brand in either alphabet', 'тефаль есть?', 'pans'],
    ['a Latin word among Russian ones', 'сколько стоит Tefal', 'pans'],
    ['a diminutive', 'почём сковородочка', 'pans'],
    ['politeness', 'Здравствуйте! Подскажите, пожалуйста, до скольки вы работаете?', 'hours'],
    ['a burst', 'доставка\nсколько стоит?', 'delivery'],
    ['a day that «ежедневно» includes', 'в субботу открыты?', 'hours'],
    ['«сегодня» that asks for no haste', 'сегодня работаете?', 'hours'],
    ['an aside', 'я переезжаю, сколько стоит доставка?', 'delivery'],
  ])('is sure despite %s', (_, text, id) => {
    expect(sureOf(text)).toEqual([id]);
  });

  test.each([
    ['an unknown noun', 'сколько стоит доставка холодильника'],
    ['an unknown action', 'сколько стоит почистить чайник'],
    ['an unknown quality', 'электрические чайники есть?'],
    ['no subject', 'сколько стоит?'],
    ['a noun that looks like a listed verb', 'сколько стоит платье'],
    ['haste that the entry does not promise', 'сегодня привезёте?'],
    ['a message too long to read whole', 'доставка '.repeat(1800)],
    ['no words', '?!'],
  ])('is not sure of %s', (_, text) => {
    expect(sureOf(text)).toEqual([]);
  });
});

describe('an entry that has the words of a question', () => {
  const shop = [
    ...guide,
    anEntry('lids', 'Крышки для кастрюль и ковшей', 'Плоские от 300, прихватки от 200 ₽.'),
    anEntry('sharpen', 'Правка ножей', 'Точим ножницы за день, 200 ₽.'),
    anEntry('returns', 'Возврат', 'Термосы возвращаем, если целы.'),
    anEntry('wrap', 'Упаковка', 'Упакуем бесплатно.'),
    anEntry('boards', 'Доски', 'Дубовые и буковые.'),
    anEntry('rust', 'Чугун не ржавеет?', 'Вытирайте его насухо.'),
  ];

  test.each([
    ['крышки для кастрюль есть?', 'lids'],
    ['прихватки продаёте?', 'lids'],
    ['сколько стоит правка ножниц', 'sharpen'],
    ['термос можно вернуть?', 'returns'],
    ['не подскажете, доски есть?', 'boards'],
    ['а чугун точно не ржавеет', 'rust'],
    ['от какой суммы бесплатная доставка', 'delivery'],
  ])('answers «%s»', (text, id) => {
    expect(sureOf(text, shop)).toEqual([id]);
  });

  test.each([
    ['a thing that its goods are for', 'ковши есть?'],
    ['a thing that it services', 'ножи продаёте?'],
    ['the price of such a thing', 'сколько стоят ножницы'],
    ['a thing named in a rule', 'термосы есть?'],
    ['a price that it lacks', 'сколько стоят дубовые доски'],
    ['another action', 'как мыть стеклянный чайник'],
    ['another manner', 'плоские крышки отдельно можно?'],
    ['a reason', 'почему чайники стеклянные'],
    ['an origin', 'откуда сковороды'],
    ['the opposite', 'чайник не стеклянный есть?'],
    ['a refusal', 'доставка не нужна'],
    ['doing without', 'можно без упаковки?'],
  ])('does not answer one about %s', (_, text) => {
    expect(retrieverFor(shop).search(text)).not.toEqual([]);
    expect(sureOf(text, shop)).toEqual([]);
  });
});

test('is sure though two entries are on one subject', () => {
  const twin = anEntry('twin', 'Сколько стоит доставка?', 'Доставка стоит 350 рублей.');
  expect(sureOf('доставка платная?', [...guide, twin])).toEqual(['twin']);
});

test('answers despite a word that the Guide lacks, where the rest leaves no doubt', () => {
  const shop = [...guide, anEntry('store', 'Хранение чугунной посуды', 'Держите её сухой.')];
  expect(sureOf('на балконе можно хранить чугунную посуду?', shop)).toEqual(['store']);
});

test('takes a place that the Guide does not name for another town, and is not sure of it', () => {
  const shop = [...guide, anEntry('post', 'Отправка по России', 'Почтой, за неделю.')];
  const [best] = retrieverFor(shop).search('живу в Мурманске');
  expect(best).toMatchObject({ entry: { id: 'post' }, isSure: false });
});

test('is not sure when different subjects fit equally', () => {
  const care = [
    anEntry('iron', 'Уход за чугуном', 'Вытирайте насухо.'),
    anEntry('glass', 'Уход за стеклом', 'Мойте губкой.'),
  ];
  expect(sureOf('как ухаживать?', care)).toEqual([]);
  expect(sureOf('как ухаживать за чугуном?', care)).toEqual(['iron']);
});

test('finds a word by its letters, where no list or stem joins it to the Guide’s', () => {
  const shop = [...guide, anEntry('tools', 'Стерилизация инструментов', 'В сухожаре.')];
  expect(sureOf('инструменты стерилизуете?', shop)).toEqual(['tools']);
  expect(retrieverFor(shop).search('стерильно?')[0]).toMatchObject({ entry: { id: 'tools' } });
});

test('counts the wordings of one answer as one match', () => {
  const wordings = ['нет интернета', 'пропал интернет', 'интернет отключился'].map((query, at) =>
    anExample(`down${at}`, query, 'Перезагрузите роутер.'),
  );
  const matches = retrieverFor([...guide, ...wordings]).search('интернет');
  expect(matches.filter(({ entry }) => entry.kind === 'example')).toHaveLength(1);
});

test('does not take «работаете с кем-то» for opening hours', () => {
  const firms = anEntry('firms', 'Работаете с компаниями?', 'Да, по договору.');
  expect(sureOf('вы работаете?', [firms, ...guide])).toEqual(['hours']);
});

test('tells numbered models apart, among many', () => {
  const models = Array.from({ length: 300 }, (_, at) =>
    anEntry(`m${at}`, `Миксер М ${at}`, `${1000 + at} ₽`),
  );
  expect(sureOf('сколько стоит миксер 215', models)).toEqual(['m215']);
  expect(sureOf('сколько стоит миксер 900', models)).toEqual([]);
  expect(sureOf('сколько стоит миксер', models)).toEqual([]);
});

test('keeps one retriever per array, and sees an edit in the next one', () => {
  const edited = guide.with(2, anEntry('kettles', 'Самовары', 'От 9000 ₽.'));
  expect(retrieverFor(guide)).toBe(retrieverFor(guide));
  expect(sureOf('самовар есть?', edited)).toEqual(['kettles']);
  expect(sureOf('чайник есть?', edited)).toEqual([]);
});

test('gives at most ten matches, best first, scored from 0 to 1, for any text', () => {
  const large = guide.flatMap((entry) =>
    [1, 2, 3, 4].map((copy) => ({ ...entry, id: entry.id + copy })),
  );
  const word = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('цена', 'чайник', 'ljcnfdrf', '350', '#price', 'constructor'),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const scores = retrieverFor(large)
        .search(words.join(' '))
        .map(({ score }) => score);
      expect(scores.length).toBeLessThanOrEqual(10);
      expect(scores).toEqual(
        scores.filter((score) => score > 0 && score <= 1).sort((a, b) => b - a),
      );
    }),
    { seed: 8 },
  );
});

test.each([
  ['Сколько стоит доставка?', 'почём привезёте'],
  ['Режим работы', 'какой у вас график'],
  ['Здравствуйте, есть ремень?', 'ремни'],
])('«%s» and «%s» have the same terms', (one, other) => {
  expect(termsOf(one)).not.toEqual([]);
  expect(termsOf(one)).toEqual(termsOf(other));
});

test('retypes text on the other keyboard layout', () => {
  expect(toRussianLayout('Hjps b ,ertn 25')).toBe('розы и букет 25');
});

test('a short entry is found whole in a Guide whose lists have used up the vocabulary', () => {
  const list = (n: number) => Array.from({ length: 2_000 }, (_, at) => n * 2_000 + at).join(' ');
  const lists = Array.from({ length: 32 }, (_, n) => aRecord(`${n}`, 'Артикулы', list(n)));
  const text = 'Двор, арка, калитка, крыльцо, навес, скамейка, фонарь, клумба, ограда, велостойка.';
  const retriever = retrieverFor([...lists, aRecord('yard', 'Территория', text)]);

  expect(retriever.search('велостойка')[0]?.entry.id).toBe('yard');
});
