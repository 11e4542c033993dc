import fc from 'fast-check';
import { splitText } from '../../../../src/server/channels/outbound/split';

test.each([
  [
    'a paragraph',
    'Розы есть в салоне.\n\nДа. Пионов пока нет',
    ['Розы есть в салоне.', 'Да. Пионов пока нет'],
  ],
  [
    'a sentence',
    'Розы есть в салоне. А вот пионов нет',
    ['Розы есть в салоне.', 'А вот пионов нет'],
  ],
  ['a word', 'Да. Розы есть в нашем салоне сегодня', ['Да. Розы есть в нашем салоне', 'сегодня']],
  ['a space just past the limit', `${'я'.repeat(30)} да`, ['я'.repeat(30), 'да']],
  ['the emoji that would not fit', `${'я'.repeat(29)}🌹`, ['я'.repeat(29), '🌹']],
])('cuts at %s', (_, text, parts) => {
  expect(splitText(text, 30)).toEqual(parts);
});

test('cuts a grapheme longer than the limit between code points', () => {
  expect(splitText('👩‍👩‍👧', 4)).toEqual(['👩\u200d', '👩\u200d', '👧']);
});

test('any text keeps its graphemes whole and in order, in parts within the limit', () => {
  const units = ['я', 'роза', 'и\u0306', '.', ' ', '\n', '\r\n', '🌹', '👍🏽', '👩‍👩‍👧‍👦', '🇷🇺', '1️⃣'];
  const segmenter = new Intl.Segmenter();
  const visible = (text: string) =>
    [...segmenter.segment(text)].map(({ segment }) => segment).filter((one) => one.trim());

  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...units), maxLength: 120, size: 'max' }),
      fc.integer({ min: 11, max: 60 }),
      (text, limit) => {
        const parts = splitText(text, limit);
        expect(parts.filter((part) => part === '' || part.length > limit)).toEqual([]);
        expect(parts.flatMap(visible)).toEqual(visible(text));
      },
    ),
    { seed: 803, numRuns: 300 },
  );
});
