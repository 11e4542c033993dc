import { aRecord } from '../entries';
import { after, GUIDE } from './florist';

test.each([
  [['роза красная 60 см почём', 'а 70?'], '280 ₽'],
  [['Скиньте каталог'], 'У нас есть: Розы, Тюльпаны, Букеты'],
  [['самый недорогой букет?'], '1 900 ₽'],
  [['сколько будет 7 белых роз?'], '1 680 ₽'],
  [['до скольки вы сегодня?', 'а в выходные?'], 'с 10:00 до 18:00'],
  [['открытку положите?', 'это платно?'], 'это бесплатно'],
  [['сколько стоит доставка?'], '350 ₽'],
  [['почём белые розы и сколько доставка?'], /240 ₽[^]*350 ₽/],
  [['почём белые розы?', 'где вы находитесь?', 'а красные 70?'], '280 ₽'],
])('%j is answered with %s', async (texts, part) => {
  expect((await after(texts)).text).toMatch(part);
});

test('the schedule outranks the Guide’s prose, and a dated record the schedule', async () => {
  const prose = aRecord('hours', 'Часы работы', 'Работаем ежедневно с 8:00 до 22:00.');
  const dated = aRecord('short', 'Санитарный день', 'Работаем до 16:00.', '2026-10-14');
  const guide = [prose, { ...dated, replaces: ['settings:hours'] }];

  expect((await after(['до скольки вы завтра?'], { guide })).text).toContain('до 21:00');
  expect((await after(['до скольки вы сегодня?'], { guide })).text).toContain('до 16:00');
});

test('a span of days that holds a closure tells of it', async () => {
  const specialDays = [{ from: '2027-01-01', to: '2027-01-08', hours: null }];
  const { text } = await after(['работаете с 30 декабря по 10 января?'], {
    settings: { specialDays },
  });

  expect(text).toMatch(/С 1 по 8 января не работаем/);
});

test('the owner’s synonyms reach the Guide and the catalogue', async () => {
  const synonyms = [
    { word: 'пластик', meaning: 'оплата' },
    { word: 'сладости', meaning: 'конфеты' },
  ];

  expect((await after(['пластик?'], { settings: { synonyms } })).text).toBe(GUIDE[0]!.body);
  expect((await after(['сладости почём?'], { settings: { synonyms } })).products).toEqual(['8']);
});

test.each([
  '51 белую розу по 170 отдадите?',
  'С меня взяли 500 рублей за доставку',
  'Я у двери, у вас закрыто',
  'белые розы завяли',
])('«%s» goes to a person', async (text) => {
  expect((await after([text])).verdict.kind).toBe('handoff');
});

describe('with two likely answers', () => {
  const guide = [
    ...GUIDE,
    aRecord('roses', 'Уход за розами', 'Подрезайте стебли наискосок.'),
    aRecord('orchids', 'Уход за орхидеей', 'Поливайте раз в неделю.'),
  ];
  const ask = (...texts: string[]) => after(['какой нужен уход?', ...texts], { guide });

  test('it asks which, with a person as the last choice', async () => {
    const { asks, choices, verdict } = await ask();

    expect(asks).toBe('choice');
    expect(choices?.slice(0, 2).sort()).toEqual(['Уход за орхидеей', 'Уход за розами']);
    expect(choices?.slice(2)).toEqual(['Позвать сотрудника']);
    expect(verdict).toMatchObject({ kind: 'answer', sources: [] });
  });

  test.each(['Уход за орхидеей', 'орхидея', 'про орхидею'])('«%s» chooses', async (text) => {
    expect((await ask(text)).verdict).toMatchObject({ sources: ['orchids'] });
  });

  test.each([
    [['Позвать сотрудника'], 'person'],
    [['3'], 'person'],
    [['нет'], 'unknown'],
    [['какой нужен уход?', 'какой нужен уход?'], 'unknown'],
  ])('%j calls a person, and keeps the question for the Guide', async (texts, reason) => {
    expect((await ask(...texts)).verdict).toMatchObject({ reason, question: 'какой нужен уход?' });
  });
});
