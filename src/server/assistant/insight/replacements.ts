// Suggests what a dated record stands in for. The owner has the last word, and no answer asks here.
import { MAX_REPLACED, SETTING_IDS } from '../../../contract/guide-settings';
import { withoutDays } from '../builtin/named-days';
import { phrases, plainWords } from '../builtin/phrases';
import {
  areAlike,
  areSame,
  isWithin,
  kindsAskedIn,
  kindsStatedIn,
  kinship,
  NAMED_DAY,
  SETTING_TOPICS,
  subjectsOf,
  topicsOf,
  type FigureKind,
} from '../builtin/topics';
import { isAboutDelivery, isOpeningHours } from '../conflicts/against-data';
import { claimsOf } from '../conflicts/claims';
import type { Entry } from '../engine';
import { extractFacts, perEntry } from '../facts/extract-facts';

type Topics = ReadonlySet<string>;

const OPEN = SETTING_TOPICS[SETTING_IDS.hours];
const DELIVERY = SETTING_TOPICS[SETTING_IDS.delivery];

const CLOSED = phrases(
  'выходной|закрыт[аоы]?|закр(ываем|оем)ся|не (буде(м|т) )?работа*|нерабоч*|отдыхаем|в отпуске?',
);
const WORKS = phrases('работа*|откр[ыо]*');
const WE = phrases('мы|закрыты');
/** A title that says only when: «Сокращённый день», «Новогодние каникулы». */
const OCCASION = phrases('день|дни|каникул*|праздни*');
const PREPOSITION = phrases('на|по|из|в|с|до');
/** What any shop may stop while it stays open. The Guide adds what this one gives a price or hours for. */
const SERVICES = ['доставка', 'самовывоз', 'оплата', 'терминал', 'сайт'].map(topicsOf);

/** Any dates will do: they only keep a day in the title from narrowing its subject. */
const BLANK: Omit<Entry, 'subject' | 'body'> = {
  id: '',
  kind: 'record',
  tags: [],
  isSample: false,
  dates: { from: '', to: '' },
  replaces: [],
  editedAt: 0,
};

/** A notice says what it has to say early. */
const MAX_CLAUSES = 30;

/** «Время доставки» is about hours, even if its text mentions a surcharge. */
const kindsOf = perEntry((entry): FigureKind[] => {
  const titled = kindsAskedIn(entry.subject);
  return titled.length > 0 ? titled : kindsStatedIn(entry);
});

const isTitledHours = (entry: Entry): boolean =>
  subjectsOf(entry).some(
    (subject) =>
      isWithin(OPEN, subject) && [...subject].every((one) => OPEN.has(one) || one === NAMED_DAY),
  );

const givesOpeningHours = perEntry(
  (entry) =>
    isTitledHours(entry) ||
    claimsOf(entry).some(
      (claim) =>
        isOpeningHours(claim, entry) ||
        (claim.kind === 'hours' &&
          claim.clause.length === 0 &&
          WORKS.test(plainWords(claim.statement)) &&
          !isAboutService(entry)),
    ),
);

const isAboutService = (entry: Entry): boolean =>
  subjectsOf(entry).some((subject) => SERVICES.some((service) => isWithin(service, subject)));

/** The words before the verb, or failing them those after it: «Не работает доставка». */
function actorOf(words: string, verb: RegExpExecArray): Topics {
  const before = topicsOf(words.slice(0, verb.index));
  if (before.size > 0) return before;
  const after = words.slice(verb.index + verb[0].length);
  return topicsOf(after.slice(0, PREPOSITION.exec(after)?.index));
}

interface Change {
  /** What closes or keeps other hours. Empty for the shop itself. */
  actor: Topics;
  isClosed: boolean;
}

/** What the record says to be closed, or to be open at other hours. */
function changesIn({ subject, body }: Entry): Change[] {
  const titled = topicsOf(subject);
  const isOccasion = titled.size === 0 || OCCASION.test(plainWords(subject));
  return [subject, ...body.split(/[.,;!\n](?!\d)/, MAX_CLAUSES)].flatMap((clause): Change | [] => {
    const words = plainWords(withoutDays(clause));
    const hasTime = extractFacts(clause).some(({ kind }) => kind === 'time');
    const closed = CLOSED.exec(withWeekend(clause, words));
    const verb = closed ?? (hasTime ? WORKS.exec(words) : null);
    if (!verb) {
      const isBareTime = hasTime && isOccasion && topicsOf(words.replace(/\d+/g, '')).size === 0;
      return isBareTime ? { actor: titled, isClosed: false } : [];
    }
    const named = actorOf(words, verb);
    const actor = named.size > 0 || WE.test(words) ? named : titled;
    return { actor, isClosed: closed !== null && !hasTime };
  });
}

/** «1 и 2 января — выходные» ends in a word that is otherwise cut out as the weekend. */
const withWeekend = (clause: string, words: string): string =>
  /[—–-] ?выходные(?: дни)?\s*$/i.test(clause) ? `${words} выходной` : words;

/** The nearest in subject by their titles. A price list is near only if it prices the same things. */
function nearestByTitle(record: Entry, usual: readonly Entry[]): Entry[] {
  const pricedIn = (entry: Entry): string[] =>
    claimsOf(entry).flatMap(({ kind, clause }) => (kind === 'price' ? clause : []));
  const priced = new Set(pricedIn(record));
  const pricesOtherThings = (entry: Entry): boolean =>
    priced.size > 0 &&
    pricedIn(entry).length > 0 &&
    ![...pricedIn(entry), ...subjectsOf(entry).flatMap((one) => [...one])].some((thing) =>
      priced.has(thing),
    );

  const kin = usual
    .map((entry) => ({ entry, closeness: kinship(record, entry) }))
    .filter(({ closeness }) => closeness > 0)
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_REPLACED)
    .filter(({ entry }) => areAlike(kindsOf(record), kindsOf(entry)) && !pricesOtherThings(entry));
  return kin.filter(({ closeness }) => closeness === kin[0]?.closeness).map(({ entry }) => entry);
}

const isTitled = (entry: Entry, topics: Topics): boolean =>
  subjectsOf(entry).some((subject) => areSame(subject, topics));

const pricedThingsOf = perEntry(
  (entry) =>
    new Set(
      claimsOf(entry).flatMap(({ kind, clause }) =>
        kind === 'price' && clause.length > 0 ? clause.toSorted().join() : [],
      ),
    ),
);

/** The ids of the settings and of the undated entries of `guide` that a record with this text changes. */
export function suggestReplaced(
  { subject, body }: Pick<Entry, 'subject' | 'body'>,
  guide: readonly Entry[],
): string[] {
  const record: Entry = { ...BLANK, subject, body };
  const usual = guide.filter(({ dates }) => !dates);

  const services = [
    ...SERVICES,
    ...usual
      .filter((entry) => kindsStatedIn(entry).length > 0 && !givesOpeningHours(entry))
      .flatMap(subjectsOf),
  ];
  const changes = changesIn(record).map(({ actor, isClosed }) => ({
    service: services.find((service) => isWithin(service, actor)),
    isClosed,
  }));
  const prices = claimsOf(record).filter(({ kind }) => kind === 'price');

  const changesHours = isTitledHours(record) || changes.some(({ service }) => !service);
  const changesDelivery =
    prices.some((claim) => isAboutDelivery(claim, record)) ||
    changes.some(({ service, isClosed }) => isClosed && service && areSame(service, DELIVERY)) ||
    (isTitled(record, DELIVERY) && kindsStatedIn(record).length === 0);
  const subjects = [
    ...changes.flatMap(({ service }) => service ?? []),
    ...(changesDelivery ? [DELIVERY] : []),
  ];
  const priced = [...pricedThingsOf(record)].slice(0, MAX_CLAUSES);

  const byText = usual.filter(
    (entry) =>
      (changesHours && givesOpeningHours(entry)) ||
      subjects.some((topics) => isTitled(entry, topics)) ||
      priced.some((thing) => pricedThingsOf(entry).has(thing)),
  );
  const ids = [
    ...(changesHours ? [SETTING_IDS.hours] : []),
    ...(changesDelivery ? [SETTING_IDS.delivery] : []),
    ...[...byText, ...nearestByTitle(record, usual)].map(({ id }) => id),
  ];
  return [...new Set(ids)].slice(0, MAX_REPLACED);
}
