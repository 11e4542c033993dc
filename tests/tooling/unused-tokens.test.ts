import { withoutForeignFonts, withoutUnusedTokens } from '../../src/tooling/build/unused-tokens.js';

test('keeps the tokens that a stylesheet or a script reads, even by a computed name', () => {
  const theme =
    '.dark{--spectrum-a:1;--spectrum-ab:2;--spectrum-size-5:3;--spectrum-tip:4;--own:5}';
  const readers = [
    'p{top:var(--spectrum-a)}',
    'top=`var(--spectrum-size-${n})`;style.getPropertyValue("--spectrum-tip")',
  ];

  expect(withoutUnusedTokens(theme, readers)).toBe(theme.replace('--spectrum-ab:2;', ''));
});

test('drops a token that only dropped tokens read', () => {
  const read = '--spectrum-a:1;--spectrum-b:var(--spectrum-a);';
  const unread = '--spectrum-c:2;--spectrum-d:var(--spectrum-c);--spectrum-e:var(--spectrum-d)';

  expect(withoutUnusedTokens(`.dark{${read}${unread}}`, ['p{top:var(--spectrum-b)}'])).toBe(
    `.dark{${read}}`,
  );
});

test('drops the rules that apply only to other languages', () => {
  const kept = 'a{top:0}a:lang(ru){top:1px}a:not(:lang(ar)){top:2px}b,a:lang(he){top:3px}';

  expect(withoutForeignFonts(`${kept}a:lang(ja){top:4px}a:lang(zh-CN),b:lang(ko){top:5px}`)).toBe(
    kept,
  );
});
