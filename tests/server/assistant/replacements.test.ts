import {
  datedReplacing,
  withDatedRecords,
} from '../../../src/server/assistant/builtin/dated-records';
import type { Entry, Question } from '../../../src/server/assistant/engine';
import { suggestReplaced } from '../../../src/server/assistant/insight/replacements';
import { anExample, aRecord } from './entries';

const hours = aRecord('hours', 'Часы работы', 'Работаем ежедневно с 8:00 до 20:00.');
const contacts = aRecord('contacts', 'Контакты', 'Наш адрес: Садовая, 5. Открыты с 8:00 до 20:00.');
const bread = aRecord('bread', 'Цены на выпечку', 'Багет — 90 рублей, круассан — 120 рублей.');
const delivery = aRecord('delivery', 'Доставка', 'Доставка по городу стоит 300 рублей.');
const bakery = [
  hours,
  contacts,
  bread,
  delivery,
  anExample('sunday', 'Вы работаете в воскресенье?', 'Да, как обычно.'),
  aRecord('about', 'О пекарне', 'Печём на закваске.'),
  aRecord('class', 'Мастер-класс', 'По субботам с 12:00 до 14:00, стоит 1500 рублей.'),
];

const HOURS = ['settings:hours', 'hours', 'contacts', 'sunday'];
const DELIVERY = ['settings:delivery', 'delivery'];

test.each([
  ['Новогодние каникулы', 'Работаем с 10:00 до 16:00', HOURS],
  ['Санитарный день', 'Пекарня не работает', HOURS],
  ['Учёт', 'Сервис закрыт весь день.', HOURS],
  ['Внимание', 'Сегодня закрываемся в 17:00.', HOURS],
  ['Переезд', 'Откроемся в 12:00.', HOURS],
  ['Ремонт', 'Мы закрыты на ремонт.', HOURS],
  ['Сокращённый день', 'С 9 до 15.', HOURS],
  ['Отпуск', 'Вся команда в отпуске, вернёмся 15 января.', HOURS],
  ['8 марта', 'Кафе работает до 23:00', HOURS],
  ['График на майские', 'Работать будем с 11 до 17', HOURS],
  ['Снегопад', 'Доставка не работает.', DELIVERY],
  ['Внимание', 'Не работает доставка.', DELIVERY],
  ['Высокий спрос', 'Доставка стоит 700 ₽.', DELIVERY],
  ['Доставка в праздники', '700 ₽', DELIVERY],
  ['Внимание', 'Доставка работает с 10 до 16.', ['delivery']],
  ['Отмена', 'Мастер-класс не работает.', ['class']],
  ['Акция', 'Багет — 60 рублей.', ['bread']],
  ['Штоллен', 'Штоллен — 900 рублей', []],
  ['Цены', 'Штоллен — 900 рублей', []],
  ['Праздничная выпечка', 'Штоллен — 900 рублей', []],
  ['Дегустация', 'Угощаем с 14:00 до 16:00.', []],
  ['Скидка', 'В выходные скидка 10%.', []],
  ['Оплата', 'Терминал не работает.', []],
  ['', '', []],
])('«%s: %s» is suggested to replace %j', (subject, body, ids) => {
  expect(suggestReplaced({ subject, body }, bakery)).toEqual(ids);
});

const dated = (id: string, body: string, replaces: string[], from: string, to = from): Entry => ({
  ...aRecord(id, 'Объявление', body, from, to),
  replaces,
});
const today = '2026-12-27';
const aQuestion = (text: string, ...records: Entry[]): Question => ({
  text,
  turns: [],
  today,
  guide: [...bakery, ...records],
});
const idsOf = (entries: Entry[]) => entries.map(({ id }) => id);

test('a record stands in for what it names, whatever its title', () => {
  const named = dated('named', 'Курьер заболел.', ['delivery'], today);
  const titled = { ...dated('titled', 'Доставка стоит 900 ₽.', [], today), subject: 'Доставка' };
  const question = aQuestion('Сколько стоит доставка?', titled, named);
  expect(idsOf(withDatedRecords(question, delivery))).toEqual(['named']);
  expect(idsOf(withDatedRecords(aQuestion(question.text, titled), delivery))).toEqual(['delivery']);
});

test.each([
  ['сколько стоит багет?', bread, 'bread'],
  ['сколько стоит штоллен?', bread, 'stollen'],
  ['какой у вас адрес?', contacts, 'contacts'],
  ['до скольки сегодня?', contacts, 'closed'],
  ['вы работаете?', hours, 'closed'],
])('of an entry that is replaced, «%s» gets the part that still holds', (text, picked, id) => {
  const stollen = dated('stollen', 'Штоллен — 900 рублей', ['bread'], today);
  const closed = dated('closed', 'Санитарный день.', HOURS, today);
  expect(idsOf(withDatedRecords(aQuestion(text, stollen, closed), picked))).toEqual([id]);
});

const holidays = dated('holidays', 'Закрыто.', HOURS, '2027-01-01', '2027-01-08');

test('a span of days that includes a closure gets the closure first', () => {
  const question = aQuestion('работаете с 30 декабря по 10 января?', holidays);
  expect(idsOf(withDatedRecords(question, hours))).toEqual(['holidays', 'hours']);
});

test.each([
  [[], []],
  [['2027-01-02'], ['holidays']],
  [['2027-01-05'], ['exception']],
  [
    ['2027-01-04', '2027-01-05', '2027-01-09'],
    ['holidays', 'exception'],
  ],
])('on %j the schedule gives way to %j', (days, ids) => {
  const exception = dated('exception', 'С 10 до 14.', HOURS, '2027-01-05');
  const question = aQuestion('', holidays, exception);
  expect(idsOf(datedReplacing(question, 'settings:hours', days))).toEqual(ids);
  expect(datedReplacing(question, 'settings:delivery', days)).toEqual([]);
});
