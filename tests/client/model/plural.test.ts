import { plural } from '../../../src/client/model/plural';

it.each([
  [0, '0 дней'],
  [1, '1 день'],
  [2, '2 дня'],
  [5, '5 дней'],
  [11, '11 дней'],
  [14, '14 дней'],
  [21, '21 день'],
  [24, '24 дня'],
  [1.5, '1,5 дня'],
  [12_001, '12\u00a0001 день'],
])('declines %d as «%s»', (count, words) => {
  expect(plural(count, ['день', 'дня', 'дней'])).toBe(words);
});
