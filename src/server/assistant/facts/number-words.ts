// Every pattern here is for lower-case text with «е» for «ё».

type Table = readonly (readonly [pattern: string, value: number])[];

const FIVE_TO_NINE = ['пят', 'шест', 'сем', 'вос[еь]м', 'девят'];
const TEENS = ['один', 'две', 'три', 'четыр', 'пят', 'шест', 'сем', 'восем', 'девят'];
const TEN_TO_TWENTY = ['десят', ...TEENS.map((stem) => `${stem}надцат`), 'двадцат'];

/** Stems that are declined alike. */
const REGULAR: Table = [
  ...[...FIVE_TO_NINE, ...TEN_TO_TWENTY].map((stem, index) => [stem, index + 5] as const),
  ['тридцат', 30],
];
const HUNDREDS = '(?:сот|стам|стами|стах)';

function reader(table: Table): (word: string) => number | undefined {
  const anyOf = new RegExp(`^(?:${table.map(([pattern]) => `(${pattern})`).join('|')})$`);
  return (word) => {
    const groups = anyOf.exec(word)?.slice(1);
    return groups && table[groups.indexOf(word)]?.[1];
  };
}

/** «двести», «пятисот», «полторы»: a cardinal below a thousand, in any case. */
export const cardinalOf = reader([
  ['н[оу]л(?:ь|я|ю|ем|е)', 0],
  ['один|одн(?:а|о|у|ого|ому|им|ом|ой)', 1],
  ['полтор[аы]|полутора', 1.5],
  ['дв(?:а|е|ух|ум|умя|ое)', 2],
  ['тр(?:и|ех|ем|емя|ое)', 3],
  ['четыр(?:е|ех|ем|ьмя)', 4],
  ...REGULAR.map(([stem, value]) => [`${stem}(?:ь|и|ью)`, value] as const),
  ['сорока?', 40],
  ...FIVE_TO_NINE.slice(0, 4).map(
    (stem, index) => [`${stem}(?:ь|и|ью)десят(?:и|ью)?`, (index + 5) * 10] as const,
  ),
  ['полсотни|полтинник[а-я]{0,2}', 50],
  ['девяност[оа]', 90],
  ['ст[оа]', 100],
  [`двести|дв(?:ух|ум|умя)${HUNDREDS}`, 200],
  [`триста|тре(?:х|м|мя)${HUNDREDS}`, 300],
  [`четыреста|четыр(?:ех|ем|ьмя)${HUNDREDS}`, 400],
  ['полтысячи', 500],
  ...FIVE_TO_NINE.map(
    (stem, index) => [`${stem}(?:ь|и|ью)${HUNDREDS}`, (index + 5) * 100] as const,
  ),
]);

const ORDINAL_STEMS: Table = [
  ['перв', 1],
  ['втор', 2],
  ['треть', 3],
  ['четверт', 4],
  ['седьм', 7],
  ...REGULAR,
];

/** «восьмого», as in a date. */
export const ordinalOf = reader(
  ORDINAL_STEMS.map(([stem, value]) => [`${stem}[ое](?:е|го|му|м)`, value]),
);

/** «тысяч», «млн»: what multiplies the number before it. */
export const scaleOf = reader([
  ['сот(?:ня|ни|ню|ен|ней)', 100],
  ['тыс|(?:тысяч|тыщ)(?:а|и|у|е|ей|ью|ам|ами|ах)?', 1e3],
  ['млн|миллион(?:а|у|ом|е|ы|ов|ам|ами|ах)?', 1e6],
  ['млрд|миллиард(?:а|у|ом|е|ы|ов|ам|ами|ах)?', 1e9],
]);
