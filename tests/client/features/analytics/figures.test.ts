import {
  describeShare,
  describeWait,
} from '../../../../src/client/features/analytics/analytics.text';
import { countTicks } from '../../../../src/client/model/analytics';

it.each([
  [0, 'сразу'],
  [59, '59 с'],
  [59.7, '1 мин'],
  [3590, '1 ч'],
  [3900, '1 ч 5 мин'],
  [86_390, '1 день'],
  [183_600, '2 дня 3 ч'],
])('words a wait of %d seconds as «%s»', (seconds, words) => {
  expect(describeWait(seconds)).toBe(words);
});

it.each([
  [0, [0, 1]],
  [2, [0, 1, 2]],
  [7, [0, 2, 4, 6, 8]],
  [12, [0, 5, 10, 15]],
  [26, [0, 10, 20, 30]],
  [1001, [0, 500, 1000, 1500]],
])('marks an axis up to %d in round whole numbers', (max, ticks) => {
  expect(countTicks(max)).toEqual(ticks);
});

test.each([
  [0, 5, '0%'],
  [1, 500, 'меньше 1%'],
  [2, 3, '67%'],
  [499, 500, '99%'],
  [5, 5, '100%'],
])('a share of %i in %i reads %s', (part, whole, words) => {
  expect(describeShare(part, whole)).toBe(words);
});
