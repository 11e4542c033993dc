import type { WireConflict } from '../../../contract/assistant';
import type { Entry } from '../engine';
import { perEntry } from '../facts/extract-facts';
import { claimsOf, EVERY_DAY, headingOf, type Claim } from './claims';

const MAX_CONFLICTS = 100;
/** A clause about more things than this is prose, and no statement of a price. */
const MAX_TOPICS = 12;

/** This many fit the worker's memory. It is the longest entries that go unread. */
const MAX_CLAIMS = 50_000;
/** Copies of one price list agree throughout, and would be compared each with each. */
const MAX_RIVALS = 30;
/** How much of the records' text is read to see whether one outranks an example. */
const MAX_RECORDS_TEXT = 500_000;

interface Placed {
  claim: Claim;
  entry: Entry;
  position: number;
  topics: string[];
}

const groupKeyOf = (role: string, topics: string[]): string => `${role}|${topics.join()}`;

/** «Доставка по городу» may be what «доставка» means, so a claim meets those one word vaguer. */
const nearbyKeysOf = ({ claim: { role }, topics }: Placed): string[] => [
  groupKeyOf(role, topics),
  ...topics.map((_, index) => groupKeyOf(role, topics.toSpliced(index, 1))),
];

const isWithin = (part: readonly string[], { topics }: Placed): boolean =>
  part.every((topic) => topics.includes(topic));

/** The extra word may not be in a title: «Срочная доставка» is not «Доставка». */
const isOnSubjectOf = ({ claim }: Placed, other: Placed): boolean =>
  isWithin(claim.subject, other) ||
  // A list under a broad title names each thing in its own clause.
  (claim.clause.length > 0 && isWithin(claim.clause, other) && other.claim.subject.length > 0);

function shareDates({ dates: a }: Entry, { dates: b }: Entry): boolean {
  return a && b ? a.from <= b.to && b.from <= a.to : a === b;
}

/** An entry's claims by their role: the days of each value, and every set of days named. */
const rolesOf = perEntry((entry) => {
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

/** The days on which the other entry too states this figure, among its others. */
const daysEchoed = ({ claim }: Placed, { entry }: Placed): number =>
  rolesOf(entry).get(claim.role)?.values.get(claim.value) ?? 0;

/** «С 9 до 21, в воскресенье с 10 до 18»: the narrower claim takes its days from the wider. */
const daysHeld = ({ claim, entry }: Placed): number =>
  [...rolesOf(entry).get(claim.role)!.daySets]
    .filter((days) => days !== claim.weekdays && (days & claim.weekdays) === days)
    .reduce((held, days) => held & ~days, claim.weekdays);

function disagree(a: Placed, b: Placed): boolean {
  if (a.entry === b.entry || !shareDates(a.entry, b.entry)) return false;
  if (!(a.claim.weekdays & b.claim.weekdays)) return false;
  if (!isOnSubjectOf(a, b) || !isOnSubjectOf(b, a)) return false;
  // Where one is vaguer, the other entry may agree with it in another clause.
  const echoed =
    a.topics.length === b.topics.length
      ? daysEchoed(a, b) & daysEchoed(b, a)
      : daysEchoed(a, b) | daysEchoed(b, a);
  return echoed !== EVERY_DAY && (daysHeld(a) & daysHeld(b) & ~echoed) !== 0;
}

function place(entry: Entry, position: number): Placed[] {
  return claimsOf(entry).flatMap((claim) => {
    if (claim.subject.length > 2 * MAX_TOPICS) return [];
    const topics = [...new Set([...claim.subject, ...claim.clause])].sort();
    // Hours with no topic are the shop's own, while such a price is the price of nothing.
    const isStatement = topics.length <= MAX_TOPICS && (claim.kind === 'hours' || topics[0]);
    return isStatement ? { claim, entry, position, topics } : [];
  });
}

/** By what they are about. Every claim is still compared with the first ones of its group. */
function groupClaims(claims: Placed[]): Map<string, Placed[]> {
  const groups = new Map<string, Placed[]>();
  for (const placed of claims) {
    const name = groupKeyOf(placed.claim.role, placed.topics);
    const group = groups.get(name);
    if (!group) groups.set(name, [placed]);
    else if (group.length < MAX_RIVALS) group.push(placed);
  }
  return groups;
}

const rivalsOf = (placed: Placed, groups: Map<string, Placed[]>): Placed[] =>
  nearbyKeysOf(placed)
    .flatMap((name) => groups.get(name) ?? [])
    .filter((other) => other.claim.value !== placed.claim.value && disagree(placed, other));

const byPrecedence = (a: Placed, b: Placed): number =>
  Number(b.entry.kind === 'record') - Number(a.entry.kind === 'record') || b.position - a.position;

/** Pairs of entries on one subject that state different hours or prices. `guide` is oldest first. */
export function findConflicts(guide: readonly Entry[]): WireConflict[] {
  let count = 0;
  const read = new Set(
    guide
      .toSorted((a, b) => a.body.length - b.body.length)
      .filter((entry) => count < MAX_CLAIMS && (count += claimsOf(entry).length) > 0),
  );
  const claims = guide.flatMap((entry, position) =>
    read.has(entry) ? place(entry, position) : [],
  );
  const groups = groupClaims(claims);

  const conflicts = new Map<string, WireConflict>();
  for (const placed of claims) {
    const { kind } = placed.claim;
    for (const rival of rivalsOf(placed, groups)) {
      const pair = [placed, rival].sort(byPrecedence);
      const key = [kind, ...pair.map(({ position }) => position)].join();
      if (conflicts.has(key)) continue;
      const entries = pair.map(({ entry, claim }) => ({
        id: entry.id,
        statement: claim.statement,
      }));
      conflicts.set(key, { kind, entries });
      if (conflicts.size === MAX_CONFLICTS) return [...conflicts.values()];
    }
  }
  return [...conflicts.values()];
}

/** The records that `findConflicts` would pair with this entry, newest first. */
export function recordsAgainst(guide: readonly Entry[], entry: Entry): Entry[] {
  const claims = claimsOf(entry);
  if (claims.length === 0) return [];
  const topics = new Set([...headingOf(entry).topics, ...claims.flatMap(({ clause }) => clause)]);
  // Rivals differ by one topic at most, so a title rules out most records with their text unread.
  const isNear = (record: Entry): boolean =>
    new Set(headingOf(record).topics.filter((topic) => !topics.has(topic))).size <= 1;
  let room = MAX_RECORDS_TEXT;
  return guide
    .filter((other) => other.kind === 'record' && other !== entry && isNear(other))
    .reverse()
    .filter((record) => (room -= record.body.length + entry.body.length) >= 0)
    .filter((record) => findConflicts([record, entry]).length > 0);
}
