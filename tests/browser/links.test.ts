import fc from 'fast-check';
import { splitLinks } from '../../src/browser/LinkedText';

const linksIn = (text: string) =>
  splitLinks(text).flatMap((part) => (part.isLink ? part.text : []));

it.each([
  '(https://shop.example/a_b).',
  '«https://shop.example/a_b»',
  '„https://shop.example/a_b“',
  'Смотрите:\nhttps://shop.example/a_b, там всё…',
])('finds exactly the address in %j', (text) => {
  expect(linksIn(text)).toEqual(['https://shop.example/a_b']);
});

it('finds several links, Cyrillic ones too', () => {
  const links = ['http://shop.example/?a=1&b=2', 'https://цветы.рф/розы'];
  expect(linksIn(links.join(' или '))).toEqual(links);
});

it.each(['<img src=x>', 'javascript:alert(1)', '**x**', 'ftp://shop.example', 'shop.ru'])(
  'leaves %s plain text',
  (text) => {
    expect(splitLinks(text)).toEqual([{ text, isLink: false }]);
  },
);

it('never loses or changes a character', () => {
  const piece = fc.constantFrom(
    'https://',
    'shop.ru',
    '/a',
    '«',
    '»',
    ' ',
    '\n',
    '\r\n',
    '💐',
    'İ',
    '(',
    ')',
    '.',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 12 }), (text) => {
      expect(
        splitLinks(text)
          .map((part) => part.text)
          .join(''),
      ).toBe(text);
    }),
    { seed: 308, numRuns: 300 },
  );
});

it('finds a link at the end of a long message, past a word too long to be one', () => {
  const text = `${'https://a.'.repeat(1_000)} ${'очень жду '.repeat(500)} https://shop.example`;
  expect(linksIn(text)).toEqual(['https://shop.example']);
});

it('ends a link at a dash', () => {
  expect(splitLinks('https://shop.example—тут')[0]).toEqual({
    text: 'https://shop.example',
    isLink: true,
  });
});
