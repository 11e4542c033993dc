const QWERTY = '`qwertyuiop[]asdfghjkl;\'zxcvbnm,.~{}:"<>';
const JCUKEN = 'ёйцукенгшщзхъфывапролджэячсмитьбюёхъжэбю';

/** What the same keys type on the Russian layout, in lower case: `wtyf` is «цена». */
export const toRussianLayout = (text: string): string =>
  Array.from(text.toLowerCase(), (key) => JCUKEN[QWERTY.indexOf(key)] ?? key).join('');
