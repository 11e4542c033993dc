import fc from 'fast-check';
import { DateTime } from 'luxon';
import { splitLinks } from '../../src/browser/LinkedText';
import { fold } from '../../src/contract/fold';
import { askGuide } from '../../src/server/assistant/builtin/ask-guide';
import { namedDays } from '../../src/server/assistant/builtin/named-days';
import { shortlist, splitQuestions } from '../../src/server/assistant/builtin/shortlist';
import { triage } from '../../src/server/assistant/builtin/triage';
import { findConflicts } from '../../src/server/assistant/conflicts/find-conflicts';
import { readDetails } from '../../src/server/assistant/details/read-details';
import { splitMessage } from '../../src/server/assistant/dialogue/told';
import { extractFacts } from '../../src/server/assistant/facts/extract-facts';
import { retrieverFor } from '../../src/server/assistant/retrieval/retriever';
import { cleanText } from '../../src/server/channels/inbound/clean';
import { splitText } from '../../src/server/channels/outbound/split';
import { excerptOf } from '../../src/server/shop/search/excerpt';
import { readingsOf } from '../../src/server/shop/search/query';
import { termsOf } from '../../src/server/shop/search/terms';
import { aRecord } from '../server/assistant/entries';
import { runs } from './arbitraries';
import { workOf } from './work';

const today = '2027-03-05';
const guide = [
  aRecord('delivery', 'Доставка', 'Доставка стоит 350 рублей.'),
  aRecord('holiday', 'Доставка в праздники', 'Доставка стоит 700 ₽.', '2027-05-01', '2027-05-09'),
];
const aQuestion = (text: string) => ({ text, today, guide, turns: [] });
const query = 'розы 916';

type Routine = (text: string) => unknown;

/** The number is how many random texts each gets: the assistant's patterns are slow to count. */
const ROUTINES: [string, Routine, number][] = [
  ['folding', fold, 50],
  ['cleaning a messenger’s text', (text) => cleanText(text, text.length / 2), 50],
  ['indexing for search', termsOf, 50],
  ['reading a search query', readingsOf, 50],
  ['cutting an excerpt', (text) => excerptOf(text, query, readingsOf(query)), 50],
  ['finding links', splitLinks, 50],
  ['splitting a reply', (text) => splitText(text, 20), 50],
  ['reading days', (text) => namedDays(text, today), 15],
  ['reading figures and phones', extractFacts, 15],
  ['splitting questions', splitQuestions, 10],
  ['indexing an entry', (text) => retrieverFor([aRecord('a', text, text)]), 10],
  [
    'finding conflicts',
    (text) => findConflicts(['a', 'b'].map((id) => aRecord(id, 'Розы', text))),
    10,
  ],
  ['triage', triage, 10],
  ['telling what is stated from what is asked', splitMessage, 10],
  [
    'reading an order’s details',
    (text) => readDetails(text, { now: DateTime.fromISO(today), asked: null }),
    5,
  ],
  ['answering', (text) => askGuide(aQuestion(text), ['delivery']), 5],
  [
    'cutting a long entry into lines',
    (text) =>
      askGuide(
        {
          ...aQuestion('почём розы'),
          guide: [aRecord('a', 'Прайс', text.repeat(10) + ' розы 5 ₽')],
        },
        [],
      ),
    5,
  ],
];

const FRAGMENTS = [
  ...['1-31 мая', '8 марта', '08.03', 'завтра', 'в субботу', 'с 9 до 21', '10:30', 'пн-вс'],
  ...['1', '350', '1 000', '1,5', 'пять тысяч', '₽', 'руб', '%', '+7', '8 (916) 123-45-67'],
  ...['(', ')', '[', '«', '»', '.', ',', '-', '?', '!', '@', '/', ' ', ' ', '\n', '\u00a0'],
  ...['https://', 'shop.ru', 'a', 'ljcnfdrf', 'а', 'не', 'если', 'как', 'заказ', 'роз', 'доставка'],
  ...['спасибо', 'сколько стоит', '💐', '🇷🇺', '\u0301\u0316'],
];

/** A text is its unit, repeated, between two fragments that may spoil a match at the last moment. */
type Shape = [before: string, unit: string, after: string];

const fragment = fc.constantFrom(...FRAGMENTS);
const shapes = fc.tuple(
  fragment,
  fc
    .tuple(fc.array(fragment, { minLength: 1, maxLength: 4 }), fc.constantFrom('', ' '))
    .map(([parts, gap]) => parts.join(gap) + gap),
  fragment,
);
const KNOWN = ['1-31 мая ', 'как? ', '1 ₽ ', '\u0301\u0316', ' '].map((unit): [Shape] => [
  ['а', unit, 'а'],
]);

const SHORT = 100;
/** Ten times the text may cost this many times the work. A square would be a hundred. */
const GROWTH = 20;

function expectLinear(routine: Routine, [before, unit, after]: Shape) {
  const repeats = Math.max(5, Math.ceil(SHORT / unit.length));
  const [short = '', long = ''] = [1, 10].map((n) => before + unit.repeat(n * repeats) + after);
  // What is built or remembered at the first call is not the text's cost.
  routine(short);
  const limit = GROWTH * (workOf(() => routine(short)) + short.length);
  expect(() => workOf(() => routine(long), limit)).not.toThrow();
}

test.each(ROUTINES)('%s costs in proportion to the text', (_, routine, count) => {
  const { numRuns, ...seeded } = runs(count);
  fc.assert(
    fc.property(fc.noBias(shapes), (shape) => expectLinear(routine, shape)),
    { ...seeded, numRuns: numRuns + KNOWN.length, examples: KNOWN, endOnFailure: true },
  );
});

test.each<[string, Routine]>([
  ['a pattern', (text) => /\s+$/.test(text)],
  ['a loop', (text) => [...text].filter((_, at, all) => all.slice(0, at).some((c) => c === '!'))],
])('the count shows up %s that is quadratic', (_, routine) => {
  expect(() => expectLinear(routine, ['а', ' ', 'а'])).toThrow('units of work');
});

const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n));

test('a lookup reads no more of a long burst than of a shorter one', () => {
  const [shorter, longer] = [300, 1_700].map((count) => {
    const text = '1-31 мая '.repeat(count);
    shortlist(aQuestion(text), text);
    return workOf(() => shortlist(aQuestion(text), text));
  });
  expect(longer).toBe(shorter);
});

test('a message of digits adds a few hundred terms to the search index, and not one a digit', () => {
  const digits = numbered(4_000, (n) => String(1_000 + n)).join('');
  expect(termsOf(digits).split(' ').length).toBeLessThan(400);
});

test('ten times the copies of a price list take about ten times the work to compare', () => {
  const workFor = (count: number) => {
    const copies = numbered(count, String).map((id) => aRecord(id, 'Розы', '100 ₽, 200 ₽.'));
    findConflicts(copies);
    return workOf(() => findConflicts(copies));
  };
  expect(workFor(400)).toBeLessThan(GROWTH * workFor(40));
});
