import { EXAMPLE_SEEDS, RECORD_SEEDS } from '../../../src/contract/guide-seeds';
import { SAMPLE_GUIDE } from '../../../src/server/admin/samples/sample-guide';
import { recordOverExample } from '../../../src/server/assistant/builtin/dated-records';
import { findConflicts } from '../../../src/server/assistant/conflicts/find-conflicts';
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
  expect(recordOverExample([record, example], example)).toBe(isOutranked ? record : example);
});

test('a record that a newer one contradicts outranks no example', () => {
  const example = anExample('example', 'Сколько стоит доставка?', 'Доставка стоит 400 рублей.');
  const records = [350, 400].map((price) =>
    aRecord(`${price}`, 'Стоимость доставки', `Доставка стоит ${price} рублей.`),
  );

  expect(recordOverExample([...records, example], example)).toBe(example);
});
