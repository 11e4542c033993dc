const QWERTY = '`qwertyuiop[]asdfghjkl;\'zxcvbnm,.~{}:"<>';
const JCUKEN = 'ёйцукенгшщзхъфывапролджэячсмитьбюёхъжэбю';

const press = (text: string, from: string, to: string): string =>
  Array.from(text.toLowerCase(), (key) => to[from.indexOf(key)] ?? key).join('');

/** What the same keys type on the Russian layout, in lower case: `hjps` is «розы». */
export const toRussianLayout = (text: string): string => press(text, QWERTY, JCUKEN);

/** What the same keys type on the English layout, in lower case: «шзрщту» is `iphone`. */
export const toEnglishLayout = (text: string): string => press(text, JCUKEN, QWERTY);
