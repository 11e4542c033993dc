// Guide text that disagrees with the schedule, the delivery price or the catalogue, which outrank it.
import type { WireConflict, WireStatement } from '../../../contract/assistant';
import { PRODUCT_PREFIX, SETTING_IDS } from '../../../contract/guide-settings';
import { toRoubles } from '../../../contract/product';
import { WEEKDAYS, type DayHours, type ShopSettings } from '../../../contract/shop-settings';
import { areSame, SETTING_TOPICS, subjectsOf } from '../builtin/topics';
import type { Entry } from '../engine';
import { extractFacts, FREE, plainText } from '../facts/extract-facts';
import {
  claimsOf,
  daysHeld,
  EVERY_DAY,
  namesIn,
  usualRole,
  withinReach,
  type Claim,
} from './claims';
import { dataText as text, type PricedProduct } from './conflicts.text';
import { conflictId, MAX_CONFLICTS } from './find-conflicts';

/** Products by what their names name. */
export type Prices = ReadonlyMap<string, PricedProduct[]>;

export interface ShopData extends Pick<ShopSettings, 'hours' | 'delivery'> {
  prices: Prices;
}

const PLAIN_PRICE = usualRole('price');
const sumOf = (roubles: number): string => `${roubles} RUB`;

function namesOf(words: string): string[] {
  const plain = plainText(words);
  return namesIn(plain, extractFacts(plain));
}

/** These narrow nothing: «доставка по городу» is the delivery, and «роза за штуку» the rose. */
const UNDERSTOOD = new Set(namesOf('по городу, за штуку, шт'));

const thingsAmong = (names: readonly string[]): string[] =>
  [...new Set(names)].filter((name) => !UNDERSTOOD.has(name)).sort();

export function indexPrices(products: readonly PricedProduct[]): Prices {
  const prices = new Map<string, PricedProduct[]>();
  for (const product of products) {
    const key = thingsAmong(namesOf(product.name)).join();
    const namesakes = prices.get(key);
    if (namesakes) namesakes.push(product);
    else if (key !== '') prices.set(key, [product]);
  }
  return prices;
}

const DELIVERY = SETTING_TOPICS[SETTING_IDS.delivery];

/** Whether a claim's own clause is about the usual delivery, or leaves that to the entry's title. */
export function isAboutDelivery({ clause }: Claim, entry: Entry): boolean {
  const things = thingsAmong(clause);
  return things.length > 0 ? areSame(new Set(things), DELIVERY) : isTitledDelivery(entry);
}

const isTitledDelivery = (entry: Entry): boolean =>
  subjectsOf(entry).some((subject) => areSame(new Set(thingsAmong([...subject])), DELIVERY));

/** The shop's own hours are given for nothing else, or come first under a title about hours. */
export function isOpeningHours(claim: Claim, entry: Entry): boolean {
  const { role, subject, clause } = claim;
  if (role !== usualRole('hours')) return false;
  const isTitled = subjectsOf(entry).some((one) => areSame(one, SETTING_TOPICS[SETTING_IDS.hours]));
  if (clause.length === 0) return isTitled || subject.length === 0;
  return isTitled && claim === claimsOf(entry)[0];
}

/** As a claim words it: `9:00-21:00`. */
function spanOf({ from, to }: NonNullable<DayHours>): string {
  return from === to ? 'always' : [from, to].map((time) => time.replace(/^0/, '')).join('-');
}

function againstSchedule(claim: Claim, entry: Entry, { hours }: ShopData): WireStatement | null {
  if (!hours || !isOpeningHours(claim, entry)) return null;
  const held = daysHeld({ claim, entry });
  const day = WEEKDAYS.find((weekday, bit) => {
    const set = hours[weekday];
    // «С 9 до 21» alone does not deny that there is a day off.
    return held & (1 << bit) && (set ? spanOf(set) !== claim.value : claim.namesDays);
  });
  return day ? { id: SETTING_IDS.hours, statement: text.hours(day, hours[day]) } : null;
}

function againstDelivery(claim: Claim, entry: Entry, { delivery }: ShopData): WireStatement | null {
  if (!delivery || claim.weekdays !== EVERY_DAY || !isTitledDelivery(entry)) return null;
  const { price, freeFrom } = delivery;
  const isOtherPrice =
    claim.role === PLAIN_PRICE &&
    isAboutDelivery(claim, entry) &&
    claim.value !== sumOf(price) &&
    (claim.value !== FREE || freeFrom === undefined);
  const isOtherThreshold =
    claim.role === usualRole('price', 'threshold') &&
    /бесплатн/i.test(claim.statement) &&
    price > 0 &&
    (freeFrom === undefined || claim.value !== sumOf(freeFrom));
  return isOtherPrice || isOtherThreshold
    ? { id: SETTING_IDS.delivery, statement: text.delivery(delivery) }
    : null;
}

/** Only a claim that names a product in full is about it: «розы от 190» is about no one rose. */
function againstCatalogue(claim: Claim, { prices }: ShopData): WireStatement | null {
  if (claim.role !== PLAIN_PRICE && claim.role !== usualRole('price', 'lowest')) return null;
  const { subject, clause } = claim;
  const named = [[...subject, ...clause], clause]
    .map((names) => prices.get(thingsAmong(names).join()))
    .find(Boolean);
  if (!named?.[0] || named.some(({ price }) => sumOf(toRoubles(price)) === claim.value))
    return null;
  return { id: `${PRODUCT_PREFIX}${named[0].id}`, statement: text.product(named[0]) };
}

/** A dated record is meant to differ, and is left out. So is what has been dismissed. */
export function conflictsWithData(guide: readonly Entry[], data: ShopData): WireConflict[] {
  const conflicts: WireConflict[] = [];
  for (const entry of withinReach(guide).filter(({ dates }) => !dates)) {
    const told = new Set<string>();
    for (const claim of claimsOf(entry)) {
      const { kind, value, statement } = claim;
      const against =
        againstSchedule(claim, entry, data) ??
        againstDelivery(claim, entry, data) ??
        againstCatalogue(claim, data);
      if (!against || told.has(against.id)) continue;
      told.add(against.id);

      const id = conflictId(kind, [against.id, against.statement, entry.id, value]);
      if (entry.dismissed?.includes(id)) continue;
      conflicts.push({ id, kind, entries: [against, { id: entry.id, statement }] });
      if (conflicts.length === MAX_CONFLICTS) return conflicts;
    }
  }
  return conflicts;
}
