import { Settings } from 'luxon';
import { briefTime, clockTime, dayLabel } from '../../../src/client/model/dates';

const at = Date.parse;

beforeEach(() => (Settings.defaultZone = 'Europe/Moscow'));
afterAll(() => (Settings.defaultZone = 'system'));

it.each([
  ['2026-03-07T21:00Z', 'Сегодня', '00:00'],
  ['2026-03-07T20:59Z', 'Вчера', 'Вчера'],
  ['2026-03-06T20:59Z', '6 марта 2026 г.', '06.03.26'],
  ['2026-03-09T09:00Z', '9 марта 2026 г.', '09.03.26'],
])('labels %s by the days of the reader’s zone', (time, label, brief) => {
  const now = at('2026-03-08T09:00Z');
  expect(dayLabel(at(time), now).replace(/\s/g, ' ')).toBe(label);
  expect(briefTime(at(time), now)).toBe(brief);
});

it('shows times as hh:mm on a 24-hour clock', () => {
  expect(['2026-03-08T06:05Z', '2026-03-08T18:30Z'].map((time) => clockTime(at(time)))).toEqual([
    '09:05',
    '21:30',
  ]);
});

it('knows yesterday across a change of clocks', () => {
  Settings.defaultZone = 'Europe/Berlin';
  expect(dayLabel(at('2026-03-29T10:00Z'), at('2026-03-30T10:00Z'))).toBe('Вчера');
});
