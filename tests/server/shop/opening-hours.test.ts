import { byWeekday } from '../../../src/contract/shop-settings';
import { nextOpening } from '../../../src/server/shop/settings/opening-hours';

const day = (from, to) => ({ from, to });
const FLORIST = {
  timezone: 'Europe/Moscow',
  hours: { ...byWeekday(() => day('09:00', '21:00')), sun: null },
  specialDays: [
    { from: '2027-01-01', to: '2027-01-08', hours: null },
    { from: '2027-01-05', to: '2027-01-05', hours: day('12:00', '16:00') },
  ],
};
const BAR = { ...FLORIST, hours: { ...byWeekday(() => null), fri: day('18:00', '03:00') } };

const opens = (shop, at) =>
  nextOpening(shop, Date.parse(`${at}+03:00`))?.toFormat('yyyy-MM-dd HH:mm') ?? 'open';

test.each([
  ['at the minute of opening', FLORIST, '2026-12-25T09:00', 'open'],
  ['before dawn', FLORIST, '2026-12-25T02:00', '2026-12-25 09:00'],
  ['at the minute of closing', FLORIST, '2026-12-25T21:00', '2026-12-26 09:00'],
  ['before a day off', FLORIST, '2026-12-26T22:00', '2026-12-28 09:00'],
  ['in the holidays, with one short day', FLORIST, '2027-01-02T12:00', '2027-01-05 12:00'],
  ['after that day', FLORIST, '2027-01-05T16:00', '2027-01-09 09:00'],
  ["past midnight of yesterday's hours", BAR, '2026-12-19T02:59', 'open'],
  ['once those have ended', BAR, '2026-12-19T03:00', '2026-12-25 18:00'],
  ['in another zone', { ...FLORIST, timezone: 'Asia/Vladivostok' }, '2026-12-25T02:00', 'open'],
  ['with no hours set', { ...FLORIST, hours: null }, '2026-12-25T02:00', 'open'],
  ['with holidays alone', { ...FLORIST, hours: null }, '2027-01-07T02:00', '2027-01-09 00:00'],
])('the next opening %s', (_, shop, at, expected) => {
  expect(opens(shop, at)).toBe(expected);
});

test('a shop that never opens names no time', () => {
  expect(nextOpening({ ...FLORIST, specialDays: [], hours: byWeekday(() => null) }, 0)).toBeNull();
});
