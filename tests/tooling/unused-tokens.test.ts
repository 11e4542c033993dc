import { withoutUnusedTokens } from '../../src/tooling/build/unused-tokens.js';

test('keeps the tokens that a stylesheet or a script reads, even by a computed name', () => {
  const theme =
    '.dark{--spectrum-a:1;--spectrum-ab:2;--spectrum-size-5:3;--spectrum-tip:4;--own:5}';
  const readers = [
    theme,
    'p{top:var(--spectrum-a)}',
    'top=`var(--spectrum-size-${n})`;style.getPropertyValue("--spectrum-tip")',
  ];

  expect(withoutUnusedTokens(theme, readers)).toBe(theme.replace('--spectrum-ab:2;', ''));
});
