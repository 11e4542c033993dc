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

const UP_TO_FORTY: Table = [
  ['н[оу]л[ьяюе]м?', 0],
  ['один|одн(?:а|о|у|ого|ому|им|ом|ой)', 1],
  ['дв(?:а|е|ух|ум|умя|ое)', 2],
  ['тр(?:и|ех|ем|емя|ое)', 3],
  ['четыр(?:е|ех|ем|ьмя)', 4],
  ...REGULAR.map(([stem, value]) => [`${stem}(?:ь|и|ью)`, value] as const),
  ['сорока?', 40],
];

/** «двести», «пятисот», «полторы»: a cardinal below a thousand, in any case. */
export const cardinalOf = reader([
  ...UP_TO_FORTY,
  ['полтор[аы]|полутора', 1.5],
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
  ORDINAL_STEMS.map(([stem, value]) => [`${stem}(?:[ое](?:е|го|му|м)|(?<=ь)е)`, value]),
);

const patternOf = (table: Table): string => `(?:${table.map(([pattern]) => pattern).join('|')})`;

/** The numbers of a clock or a calendar: «15», «трём», «двадцать пять». */
export const SMALL_NUMBER = `(?:\\d{1,2}|(?:(?:двадцат|тридцат)[ьи] |сорок )?${patternOf(UP_TO_FORTY)})`;
/** «пятого», «двадцать третье». */
export const ORDINAL = `(?:(?:двадцать |тридцать )?${patternOf(ORDINAL_STEMS)}(?:[ое](?:го|му|е)|(?<=ь)е))`;

/** The value of a `SMALL_NUMBER` or an `ORDINAL`. */
export const numberOf = (written: string): number =>
  written
    .split(' ')
    .reduce((sum, word) => sum + (cardinalOf(word) ?? ordinalOf(word) ?? parseInt(word, 10)), 0);

/** Any case ending of a noun. */
const ENDING = '(?:[аеиоуыьюя][вймхю]?и?)?';

/** «тысяч», «млн»: what multiplies the number before it. */
export const scaleOf = reader([
  [`сот(?:ен|н${ENDING})`, 100],
  [`тыс|(?:тысяч|тыщ)${ENDING}`, 1e3],
  [`млн|миллион${ENDING}`, 1e6],
  [`млрд|миллиард${ENDING}`, 1e9],
]);
