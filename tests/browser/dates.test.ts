import { briefTime, clockTime, startOfNextDay, dayLabel } from '../../src/browser/dates';

/** With no zone named, these are the reader's own times. */
const at = Date.parse;

it.each([
  ['2026-03-08T00:00', 'Сегодня', '00:00'],
  ['2026-03-07T23:59', 'Вчера', 'Вчера'],
  ['2026-03-06T23:59', '6 марта 2026 г.', '06.03'],
  ['2025-03-08T12:00', '8 марта 2025 г.', '08.03.25'],
])('on the morning of 8 March, %s is «%s» in a chat and «%s» in the list', (time, label, brief) => {
  const now = at('2026-03-08T09:00');
  expect(dayLabel(at(time), now).replace(/\s/g, ' ')).toBe(label);
  expect(briefTime(at(time), now)).toBe(brief);
});

it('shows times on a 24-hour clock', () => {
  expect(['2026-03-08T09:05', '2026-03-08T21:30'].map(at).map(clockTime)).toEqual([
    '09:05',
    '21:30',
  ]);
});

it('calls the day before «Вчера» all year round, whenever the clocks change', () => {
  let day = at('2026-01-01T00:00');
  for (let count = 0; count < 365; count++) {
    const next = startOfNextDay(day);
    expect(dayLabel(day, next)).toBe('Вчера');
    day = next;
  }
  expect(day).toBe(at('2027-01-01T00:00'));
});
