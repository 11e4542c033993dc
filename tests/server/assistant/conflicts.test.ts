import { EXAMPLE_SEEDS, RECORD_SEEDS } from '../../../src/contract/guide-seeds';
import { SAMPLE_GUIDE } from '../../../src/server/admin/samples/sample-guide';
import { conflictsWithData } from '../../../src/server/assistant/conflicts/against-data';
import { findConflicts } from '../../../src/server/assistant/conflicts/find-conflicts';
import { followedFor } from '../../../src/server/assistant/conflicts/later-edit';
import type { Entry } from '../../../src/server/assistant/engine';
import { readSet } from '../../bench/assistant/sets';
import { anExample, aRecord } from './entries';

type Written = { title: string; content: string } | { query: string; response: string };

const guideOf = (entries: readonly Written[]) =>
  entries.map((entry) =>
    'title' in entry
      ? aRecord(entry.title, entry.title, entry.content)
      : anExample(entry.query, entry.query, entry.response),
  );
const pairsIn = (guide: Entry[]) =>
  findConflicts(guide).map(({ kind, entries }) => [kind, ...entries.map(({ id }) => id)].join(' '));

test.each([
  ['the seeds', [...RECORD_SEEDS, ...EXAMPLE_SEEDS]],
  ['the sample shop’s entries', Object.values(SAMPLE_GUIDE)],
])('%s disagree over opening hours alone', (_, entries) => {
  expect(findConflicts(guideOf(entries))).toEqual([
    {
      id: expect.any(String),
      kind: 'hours',
      entries: [
        { id: 'Время работы', statement: RECORD_SEEDS[1].content },
        { id: 'Какой у вас график работы?', statement: EXAMPLE_SEEDS[0].response },
      ],
    },
  ]);
});

test.each(['florist', 'clothes'])('the benchmark’s %s Guide has no conflict', (name) => {
  expect(findConflicts(readSet(name).guide)).toEqual([]);
});

const between = (record: string, example: string) => {
  const [title = '', content = ''] = record.split(' | ');
  const [query = '', response = ''] = example.split(' | ');
  return pairsIn([aRecord('r', title, content), anExample('e', query, response)]);
};

test.each([
  ['price', 'Доставка | По городу — 350 ₽.', 'Сколько стоит доставка? | Четыреста рублей.'],
  ['price', 'Доставка | Доставка бесплатная.', 'Почём доставка? | 300 ₽.'],
  [
    'price',
    'Доставка | При заказе от 5000 ₽ бесплатно.',
    'Почём доставка? | При заказе от 3к бесплатно.',
  ],
  ['price', 'Выпечка | Эклер — 90 ₽, круассан — 120 ₽.', 'Есть круассаны? | Да, по 150 ₽.'],
  ['price', 'Торты | За 1 кг — 900 ₽, за 2 кг — 1700 ₽.', 'Почём торт 2 кг? | 1500 ₽.'],
  ['price', 'Букет S | 1500 ₽.', 'Почём букет S? | 1700 ₽.'],
  ['hours', 'Режим работы | Пн–пт 9:00–18:00.', 'Работаете в среду? | Да, с 10 до 18.'],
  ['hours', 'Часы работы | Круглосуточно.', 'Когда вы открыты? | С девяти до шести.'],
])('finds a conflict of %s between «%s» and «%s»', (kind, record, example) => {
  expect(between(record, example)).toEqual([`${kind} r e`]);
});

test.each([
  ['Доставка | 5 000 ₽.', 'Почём доставка? | Пять тысяч рублей.'],
  ['Срочная доставка | 600 ₽.', 'Почём доставка? | 350 ₽.'],
  ['Доставка | Стоит 350 ₽, срочная — 600 ₽.', 'Почём доставка? | 350 ₽.'],
  ['Доставка | Стоит 350 ₽.', 'Почём доставка 8 марта? | 700 ₽.'],
  ['Торты | За 1 кг — 900 ₽.', 'Почём торт? | За 2 кг — 1700 ₽.'],
  ['Букет S | 1500 ₽.', 'Почём букет M? | 2500 ₽.'],
  ['Букет М | 1500 ₽.', 'Почём букет Л? | 2500 ₽.'],
  ['Тариф А | Стоит 1500 ₽.', 'Почём тариф В? | Стоит 2500 ₽.'],
  ['Букеты | Букет S — 1500 ₽.', 'Почём букеты? | Букет L стоит 2500 ₽.'],
  ['Большой букет | 5000 ₽.', 'Почём маленький букет? | 2500 ₽.'],
  ['Время работы | По будням с 9 до 21.', 'Какой график? | В субботу с 10 до 18.'],
  ['Время работы | С 9 до 21, в воскресенье с 10 до 18.', 'Работаете в воскресенье? | С 10 до 18.'],
  ['Время работы | С 9 до 21.', 'Когда доставляете? | С 10 до 18.'],
])('finds none between «%s» and «%s»', (record, example) => {
  expect(between(record, example)).toEqual([]);
});

test('dated records conflict only with each other on shared days, the newer first', () => {
  expect(
    pairsIn([
      aRecord('usual', 'Доставка', '350 ₽'),
      aRecord('older', 'Доставка 7–8 марта', '700 ₽', '2027-03-07', '2027-03-08'),
      aRecord('newer', 'Доставка', '800 ₽', '2027-03-08'),
      aRecord('later', 'Доставка', '900 ₽', '2027-03-09'),
    ]),
  ).toEqual(['price newer older']);
});

test('a full Guide in which everything disagrees gives a hundred conflicts', () => {
  const guide = Array.from({ length: 5000 }, (_, n) => aRecord(`${n}`, 'Доставка', `${n + 1} ₽`));

  expect(new Set(pairsIn(guide)).size).toBe(100);
});

test.each([
  ['Доставка стоит пятьсот рублей.', true],
  ['Доставка стоит 0,5 тыс. рублей.', true],
  ['Доставка стоит триста пятьдесят рублей.', false],
  ['Доставка стоит 350 рублей, при заказе от 5000 рублей бесплатно.', false],
])('the warning and the answer agree on «%s»', (response, isOutranked) => {
  const record = aRecord('record', 'Стоимость доставки', 'Доставка стоит 350 рублей.');
  const example = anExample('example', 'Сколько стоит доставка?', response);

  expect(pairsIn([record, example])).toEqual(isOutranked ? ['price record example'] : []);
  expect(followedFor([record, example], example, '')).toBe(isOutranked ? record : example);
});

test('a record that a newer one contradicts outranks no example', () => {
  const example = anExample('example', 'Сколько стоит доставка?', 'Доставка стоит 400 рублей.');
  const records = [350, 400].map((price) =>
    aRecord(`${price}`, 'Стоимость доставки', `Доставка стоит ${price} рублей.`),
  );

  expect(followedFor([...records, example], example, '').body).toBe(example.body);
});

describe('the later edit is named first, and is sent', () => {
  const edited = (entry: Entry, editedAt: number): Entry => ({ ...entry, editedAt });
  const record = aRecord('record', 'Доставка', 'Возим с 9:00 до 21:00. Доставка стоит 300 ₽.');
  const example = anExample('example', 'Сколько стоит доставка?', 'Привезём за 400 ₽.');

  test.each([
    [record, example, 'price'],
    [example, record, 'price'],
    [anExample('a', 'Есть парковка?', 'Нет.'), anExample('b', 'есть парковка', 'Да.'), 'answer'],
  ])('$id, edited after the other was added', (later, earlier, kind) => {
    const guide = [edited(later, 3), edited(earlier, 2)];
    expect(pairsIn(guide)).toEqual([`${kind} ${later.id} ${earlier.id}`]);
    for (const picked of guide) expect(followedFor(guide, picked, earlier.subject)).toBe(guide[0]);
  });

  test.each([
    ['До скольки доставка?', record, example],
    [
      'Почём эклер?',
      aRecord('list', 'Выпечка', 'Эклер — 90 ₽, круассан — 120 ₽.'),
      anExample('one', 'Есть круассаны?', 'Да, по 150 ₽.'),
    ],
  ])('but «%s» is about what only the record says', (question, picked, later) => {
    const guide = [picked, edited(later, 1)];
    expect(pairsIn(guide)).toHaveLength(1);
    expect(followedFor(guide, picked, question)).toBe(picked);
  });
});

test.each([
  ['Часы работы', 'Работаем ежедневно с 9:00 до 21:00.', true],
  ['Время работы', 'Мы работаем с 9 до 21.', true],
  ['Часы работы', 'Работаем по будням с 10 до 20. В субботу работаем с 9 до 15.', true],
  ['Режим работы', 'Пекарня работает с 8:00 до 20:00', true],
  ['Когда вы открыты?', 'Ждём вас каждый день с 9 до 21', true],
  ['Часы работы', 'Работаем с 10 до 20. Обед с 13:00 до 14:00.', false],
  ['Доставка', 'Работает с 9:00 до 21:00.', false],
  ['Склад', 'Работаем с 9 до 18', false],
])('«%s: %s» disagrees with a schedule of 10 to 20: %s', (title, content, disagrees) => {
  const day = { from: '10:00', to: '20:00' };
  const hours = { mon: day, tue: day, wed: day, thu: day, fri: day, sat: day, sun: day };
  const data = { hours, delivery: null, prices: new Map() };
  expect(conflictsWithData([aRecord('r', title, content)], data)).toHaveLength(Number(disagrees));
});
