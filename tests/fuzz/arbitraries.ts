import fc from 'fast-check';

const { FC_SEED = '8', FC_RUNS, FC_PATH } = process.env;

export const runs = (usual: number) => ({
  seed: Number(FC_SEED),
  numRuns: Number(FC_RUNS ?? usual),
  path: FC_PATH,
});

export const LONE_SURROGATE = /\p{Surrogate}/u;

const INHERITED = ['__proto__', 'constructor', 'toString', 'valueOf', 'length'];
const ODD_CHARACTERS = [
  ...'\0\r\n\t\u001b\u200b\u202e\ufeff\u0301"\'\\%_*#/?.<💐İ٣½',
  '\ud83d',
  '\udc90',
];
const ODD_WORDS = [
  '',
  ' ',
  '..',
  'null',
  '-1',
  '1e999',
  '9'.repeat(15),
  '9'.repeat(400),
  'я'.repeat(5000),
];
const ODD_DATES = ['0000-01-01', '9999-12-31', '2027-02-30', '+275760-09-13T00:00:00Z', '24:00'];
const ODD_NUMBERS = [
  0,
  -1,
  0.5,
  2 ** 31,
  2 ** 53,
  1e11,
  8.64e12,
  8.64e15,
  1e21,
  1e308,
  -1e308,
  Infinity,
];

export const oddText = fc.oneof(
  fc.constantFrom(...INHERITED, ...ODD_WORDS, ...ODD_DATES),
  fc.string({ unit: fc.constantFrom(...ODD_CHARACTERS, ...'да 01'), maxLength: 6 }),
  fc.string({ unit: 'binary' }),
);
const oddNumber = fc.oneof(fc.constantFrom(...ODD_NUMBERS), fc.integer(), fc.double());

export const oddValue: fc.Arbitrary<unknown> = fc.oneof(
  oddText,
  oddNumber,
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(fc.constantFrom(...INHERITED), fc.constantFrom(null, 1, { isAdmin: true })),
);

/** A number too large for a double is valid JSON, though `JSON.stringify` never writes one. */
export const toJson = (value: unknown) =>
  JSON.stringify(value ?? null, (_key, it) => (it === Infinity ? '<huge>' : it)).replaceAll(
    '"<huge>"',
    '1e999',
  );

const isBranch = (value: unknown): value is object => typeof value === 'object' && value !== null;

const pathsIn = (value: unknown): string[][] => [
  [],
  ...Object.entries(isBranch(value) ? value : {}).flatMap(([key, child]) =>
    pathsIn(child).map((path) => [key, ...path]),
  ),
];

type Change = (old: unknown) => unknown;

function changeAt(value: unknown, [key, ...rest]: string[], change: Change): unknown {
  if (key === undefined) return change(value);
  const entries = Object.entries(value as object).map(([name, child]) => [
    name,
    name === key ? changeAt(child, rest, change) : child,
  ]);
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

/** Keeping the type gets a value past the schema, to the code behind it. */
function keepType(old: unknown, text: string, number: number, appends: boolean) {
  if (typeof old === 'string') return appends ? old + text : text;
  if (Array.isArray(old)) return appends ? [...old, ...old] : [];
  return isBranch(old) ? { ...old, [text]: number } : number;
}

const mutation = fc.record({
  place: fc.noBias(fc.nat(9999)),
  how: fc.noBias(fc.constantFrom('drop', 'replace', 'alter', 'alter', 'append')),
  value: oddValue,
  text: oddText,
  number: oddNumber,
});

/** One of the valid payloads, with up to three of its parts dropped, replaced or altered. */
export const mutated = (...valid: unknown[]) =>
  fc
    .tuple(fc.noBias(fc.constantFrom(...valid)), fc.array(mutation, { minLength: 1, maxLength: 3 }))
    .map(([payload, mutations]) =>
      mutations.reduce((current, { place, how, value, text, number }) => {
        const paths = pathsIn(current);
        return changeAt(current, paths[place % paths.length]!, (old) => {
          if (how === 'drop') return undefined;
          return how === 'replace' ? value : keepType(old, text, number, how === 'append');
        });
      }, payload),
    );

/** Mostly mutations of the valid payloads; otherwise any JSON, or text that is not JSON. */
export const jsonLike = (...valid: unknown[]) =>
  fc.noBias(
    fc.oneof(
      { weight: 10, arbitrary: mutated(...valid).map(toJson) },
      { weight: 1, arbitrary: oddValue.map(toJson) },
      { weight: 1, arbitrary: oddText },
    ),
  );

const SHOP_TALK =
  `сколько стоит доставка букет роз работаете до с по в на не и или ? , - : . ₽ % руб
  тысяч полтора два 0 8 29 31 99 350 1,5 25:61 31.02 00.00.0000 8-го февраля марта 2027 завтра
  через дней неделю субботу выходные оператор спасибо привет ghbdtn +7 https://shop.example/`.split(
    /\s+/,
  );

/** Words that the assistant looks for, in no order, among odd ones. */
export const shopTalk = fc
  .tuple(
    fc.array(
      fc.oneof({ weight: 8, arbitrary: fc.noBias(fc.constantFrom(...SHOP_TALK)) }, oddText),
      { minLength: 1, maxLength: 9 },
    ),
    fc.constantFrom(' ', ' ', ' ', '\n', ''),
  )
  .map(([words, gap]) => words.join(gap));
