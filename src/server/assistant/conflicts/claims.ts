import { WEEKDAYS } from '../../shop/language/calendar';
import type { FigureKind } from '../builtin/topics';
import type { Entry } from '../engine';
import { extractFacts, foldCase, FREE, perEntry, plainText } from '../facts/extract-facts';
import { blankOut, keyOf, wholeWords, type Fact, type Span } from '../facts/fact';
import { termsOf } from '../retrieval/terms';

/** Sets of weekdays are bit masks, with Monday lowest. */
export const EVERY_DAY = 0b1111111;

const NAMES = WEEKDAYS.map((name) => wholeWords(name));
const DAY = NAMES.map(({ source }) => source).join('|');
const MENTION = wholeWords(
  `(?<daily>ежедневно|каждый день|без выходных)|(?<working>будн[а-я]+|рабочи[а-я]+ дн[а-я]+)|(?<weekend>выходн(?:ые|ым|ых))|` +
    `(?<from>${DAY})(?: ?(?:\\p{Pd}|по|до) ?(?<to>${DAY}))?`,
  'g',
);

const numberOf = (name: string): number => NAMES.findIndex((day) => day.test(name));

function daysOf({ daily, working, from, to }: Record<string, string | undefined>): number {
  if (!from) return daily ? EVERY_DAY : working ? 0b0011111 : 0b1100000;
  const last = numberOf(to ?? from);
  let days = 1 << last;
  for (let day = numberOf(from); day !== last; day = (day + 1) % 7) days |= 1 << day;
  return days;
}

/** The days that lower-case text names, or 0. Those after «кроме» are taken away. */
function weekdaysIn(text: string): number {
  const [named = 0, excepted = 0] = text
    .split('кроме')
    .map((part) =>
      [...part.matchAll(MENTION)].reduce((all, { groups = {} }) => all | daysOf(groups), 0),
    );
  return excepted ? (named || EVERY_DAY) & ~excepted : named;
}

const withoutWeekdays = (text: string): string => text.replace(MENTION, ' ');

/** One price, or one span of hours, that an entry states. */
export interface Claim {
  kind: FigureKind;
  /** Only claims in one role compare: a price, a lowest price, an order's threshold and so on. */
  role: string;
  value: string;
  weekdays: number;
  /** Whether it says on which days it holds, be it «ежедневно». */
  namesDays: boolean;
  /** What the entry's title or query is about. */
  subject: readonly string[];
  /** What the claim's own clause is about. */
  clause: readonly string[];
  statement: string;
}

type Stated = Span & Pick<Claim, 'kind' | 'value'>;

/** These say which figure is given, and not what it is given for. */
const FRAMING = new Set(termsOf('цена. когда. график. бесплатно. режим. работа. часы. расписание'));

type Cue = 'threshold' | 'addition' | 'lowest' | 'highest';

/** The role of the shop's usual hours, or of a usual sum in roubles. */
export const usualRole = (kind: FigureKind, cue?: Cue): string =>
  [kind, cue, kind === 'price' ? 'RUB' : undefined, ''].join();

const ROLES: [role: Cue, cue: RegExp][] = [
  ['threshold', /(?:заказ|сумм|покупк|чек)[а-я]* (?:от|свыше|больше|более|дороже) $/],
  ['addition', /(?:плюс|\+|доплат[а-я]*|скидк[а-я]*)[ —–-]*$/],
  ['lowest', /(?:^|[ (])от $/],
  ['highest', /(?:^| )до $/],
];

const SENTENCE_END = /\n+|(?<=[.!?]) (?=[«"А-ЯЁA-Z])(?<!(?:^| )(?:ул|г|пр|им|д)\. )/;
const RANGE_GAP = /^ ?(?:\p{Pd}|(?:и )?до|по) ?$/u;
export const LONGEST_STATEMENT = 300;
/** How far before a figure the word that gives it a role may stand. */
const LONGEST_CUE = 60;
/** These are enough to tell one occasion from another. */
const MAX_DATES = 8;

/** A letter that is no preposition or conjunction names a size or a grade: «Букет S», «Тариф А». */
const LETTER = /(?<=^|[ «"(])(?:[a-z]|(?![авикосуя])[а-я]|[а-я](?! [\p{L}•]))(?=$|[ »"),:?]|\.$)/gu;

/** Left by a figure or a weekday that is taken out. «Работаем с» would then mean dealing with someone. */
const STRANDED = / со?(?= [ •])/g;

/** What a text names, apart from its prices and hours. `facts` are its own. */
export function namesIn(text: string, facts: Fact[]): string[] {
  const rest = foldCase(blankOut(text, facts));
  const words = [
    ...termsOf(withoutWeekdays(rest).replace(STRANDED, ' ')),
    ...(rest.match(LETTER) ?? []),
  ];
  const sizes = facts.filter(({ kind }) => kind === 'quantity' || kind === 'number');
  return [...words.filter((term) => !FRAMING.has(term)), ...sizes.map(keyOf)];
}

function statedIn(sentence: string, facts: Fact[]): Stated[] {
  const amounts = facts.filter(({ kind }) => kind === 'amount');
  return facts.flatMap((fact, index): Stated[] => {
    // «Бесплатно» beside a sum is an offer on some condition, not a second price.
    if (fact.kind === 'amount') {
      return fact.value === FREE && amounts.length > 1 ? [] : [{ ...fact, kind: 'price' }];
    }
    if (fact.kind !== 'time') return [];
    if (fact.value === 'always') return [{ ...fact, kind: 'hours' }];
    const next = facts[index + 1];
    return next?.kind === 'time' && RANGE_GAP.test(sentence.slice(fact.end, next.start))
      ? [{ kind: 'hours', value: `${fact.value}-${next.value}`, start: fact.start, end: next.end }]
      : [];
  });
}

/** A figure's clause ends at the first comma after it, or where the next figure begins. */
function clauseEnd(sentence: string, { end }: Stated, next: Stated | undefined): number {
  if (!next) return sentence.length;
  return end + Math.max(0, sentence.slice(end, next.start).search(/[,;]| и | или /));
}

function claimsIn(sentence: string, entry: Entry): Claim[] {
  const { topics: subject, dates, weekdays } = headingOf(entry);
  const facts = extractFacts(sentence);
  const stated = statedIn(sentence, facts);
  const folded = foldCase(sentence);
  // An undated entry that names a date speaks of that date alone.
  const occasion = entry.dates ? '' : [...dates, ...datesAmong(facts)].slice(0, MAX_DATES).join();
  let start = 0;
  let unread = 0;

  return stated.map((figure, index) => {
    const { kind, value } = figure;
    const end = clauseEnd(sentence, figure, stated[index + 1]);
    const clause = folded.slice(start, end);
    const lead = folded.slice(start, figure.start).slice(-LONGEST_CUE);
    const first = unread;
    while ((facts[unread]?.start ?? Infinity) < end) unread++;
    const own = facts
      .slice(first, unread)
      .filter((fact) => fact.end <= end)
      .map((fact) => ({ ...fact, start: fact.start - start, end: fact.end - start }));
    const statement = (sentence.length > LONGEST_STATEMENT ? sentence.slice(start, end) : sentence)
      .replace(/^[,; ]+/, '')
      .slice(-LONGEST_STATEMENT);
    start = end;

    const role = kind === 'price' ? ROLES.find(([, cue]) => cue.test(lead))?.[0] : undefined;
    const currency = kind === 'price' ? value.split(' ')[1] : undefined;
    const named = weekdaysIn(clause) || weekdays;
    return {
      kind,
      role: [kind, role, currency, occasion].join(),
      value,
      weekdays: named || EVERY_DAY,
      namesDays: named !== 0,
      subject,
      clause: namesIn(clause, own),
      statement,
    };
  });
}

const datesAmong = (facts: Fact[]): string[] =>
  facts.filter(({ kind }) => kind === 'date').map(({ value }) => value);

/** What the entry's title or query is about, and the dates and weekdays it names. */
export const headingOf = perEntry(
  (entry): { topics: string[]; dates: string[]; weekdays: number } => {
    const heading = plainText(entry.subject);
    const facts = extractFacts(heading);
    return {
      topics: namesIn(heading, facts),
      dates: datesAmong(facts).slice(0, MAX_DATES),
      weekdays: weekdaysIn(foldCase(entry.subject)),
    };
  },
);

export const claimsOf = perEntry((entry): Claim[] =>
  plainText(entry.body)
    .split(SENTENCE_END)
    .flatMap((sentence) => claimsIn(sentence.trim(), entry)),
);

/** An entry's claims by their role: the days of each value, and every set of days named. */
export const rolesOf = perEntry((entry) => {
  const roles = new Map<string, { values: Map<string, number>; daySets: Set<number> }>();
  for (const { role, value, weekdays } of claimsOf(entry)) {
    const { values, daySets } = roles.get(role) ?? {
      values: new Map<string, number>(),
      daySets: new Set<number>(),
    };
    values.set(value, (values.get(value) ?? 0) | weekdays);
    roles.set(role, { values, daySets: daySets.add(weekdays) });
  }
  return roles;
});

/** «С 9 до 21, в воскресенье с 10 до 18»: the narrower claim takes its days from the wider. */
export const daysHeld = ({ claim, entry }: { claim: Claim; entry: Entry }): number =>
  [...rolesOf(entry).get(claim.role)!.daySets]
    .filter((days) => days !== claim.weekdays && (days & claim.weekdays) === days)
    .reduce((held, days) => held & ~days, claim.weekdays);

/** This many fit the worker's memory. It is the longest entries that go unread. */
const MAX_CLAIMS = 50_000;

/** The entries whose claims are read, in their order. */
export function withinReach(guide: readonly Entry[]): Entry[] {
  let count = 0;
  const read = new Set(
    guide
      .toSorted((a, b) => a.body.length - b.body.length)
      .filter((entry) => count < MAX_CLAIMS && (count += claimsOf(entry).length) >= 0),
  );
  return guide.filter((entry) => read.has(entry));
}
