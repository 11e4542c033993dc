import type { WireConflict } from '../../../contract/assistant';
import type { Entry } from '../engine';
import { claimsOf, headingOf, type Claim } from './claims';

const MAX_CONFLICTS = 100;
/** A clause about more things than this is prose, and no statement of a price. */
const MAX_TOPICS = 12;

interface Placed extends Claim {
  entry: Entry;
  position: number;
  topics: string[];
}

/** Claims by what they are about, and then by their value. */
type Groups = Map<string, Map<string, Placed[]>>;

const groupKeyOf = (role: string, topics: string[]): string => `${role}|${topics.join()}`;

/** «Доставка по городу» may be what «доставка» means, so a claim meets those one word vaguer. */
const nearbyKeysOf = ({ role, topics }: Placed): string[] => [
  groupKeyOf(role, topics),
  ...topics.map((_, index) => groupKeyOf(role, topics.toSpliced(index, 1))),
];

const isWithin = (part: readonly string[], { topics }: Placed): boolean =>
  part.every((topic) => topics.includes(topic));

/** The extra word may not be in a title: «Срочная доставка» is not «Доставка». */
const isOnSubjectOf = (claim: Placed, other: Placed): boolean =>
  isWithin(claim.subject, other) ||
  // A list under a broad title names each thing in its own clause.
  (claim.clause.length > 0 && isWithin(claim.clause, other) && other.subject.length > 0);

function shareDates({ dates: a }: Entry, { dates: b }: Entry): boolean {
  return a && b ? a.from <= b.to && b.from <= a.to : a === b;
}

/** The days on which `entry` too states this figure, among its others. */
const daysEchoed = (claim: Claim, entry: Entry): number =>
  claimsOf(entry)
    .filter(({ role, value }) => role === claim.role && value === claim.value)
    .reduce((days, { weekdays }) => days | weekdays, 0);

/** «С 9 до 21, в воскресенье с 10 до 18»: the narrower claim takes its days from the wider. */
const daysHeld = (claim: Placed): number =>
  claimsOf(claim.entry)
    .filter(({ role, weekdays }) => role === claim.role && weekdays !== claim.weekdays)
    .filter(({ weekdays }) => (weekdays & claim.weekdays) === weekdays)
    .reduce((days, { weekdays }) => days & ~weekdays, claim.weekdays);

function disagree(a: Placed, b: Placed): boolean {
  if (a.entry === b.entry || !shareDates(a.entry, b.entry)) return false;
  if (!(a.weekdays & b.weekdays) || !isOnSubjectOf(a, b) || !isOnSubjectOf(b, a)) return false;
  const days = daysHeld(a) & daysHeld(b);
  // Where one is vaguer, the other entry may agree with it in another clause.
  const echoed =
    a.topics.length === b.topics.length
      ? daysEchoed(a, b.entry) & daysEchoed(b, a.entry)
      : daysEchoed(a, b.entry) | daysEchoed(b, a.entry);
  return (days & ~echoed) !== 0;
}

function groupClaims(claims: Placed[]): Groups {
  const groups: Groups = new Map();
  for (const claim of claims) {
    const name = groupKeyOf(claim.role, claim.topics);
    const byValue = groups.get(name) ?? new Map<string, Placed[]>();
    const alike = byValue.get(claim.value) ?? [];
    alike.push(claim);
    groups.set(name, byValue.set(claim.value, alike));
  }
  return groups;
}

function* rivalsOf(claim: Placed, groups: Groups): Generator<Placed> {
  for (const name of nearbyKeysOf(claim)) {
    for (const [value, others] of groups.get(name) ?? []) {
      if (value !== claim.value) yield* others.filter((other) => disagree(claim, other));
    }
  }
}

const byPrecedence = (a: Placed, b: Placed): number =>
  Number(b.entry.kind === 'record') - Number(a.entry.kind === 'record') || b.position - a.position;

/** Pairs of entries on one subject that state different hours or prices. `guide` is oldest first. */
export function findConflicts(guide: readonly Entry[]): WireConflict[] {
  const claims = guide
    .flatMap((entry, position) =>
      claimsOf(entry).map((claim) => {
        const topics = [...new Set([...claim.subject, ...claim.clause])].sort();
        return { ...claim, entry, position, topics };
      }),
    )
    // Hours with no topic are the shop's own, while such a price is the price of nothing.
    .filter(({ kind, topics }) => topics.length <= MAX_TOPICS && (kind === 'hours' || topics[0]));
  const groups = groupClaims(claims);

  const conflicts = new Map<string, WireConflict>();
  for (const claim of claims) {
    for (const rival of rivalsOf(claim, groups)) {
      const pair = [claim, rival].sort(byPrecedence);
      const key = [claim.kind, ...pair.map(({ position }) => position)].join();
      if (conflicts.has(key)) continue;
      const entries = pair.map(({ entry, statement }) => ({ id: entry.id, statement }));
      conflicts.set(key, { kind: claim.kind, entries });
      if (conflicts.size === MAX_CONFLICTS) return [...conflicts.values()];
    }
  }
  return [...conflicts.values()];
}

/** The records that `findConflicts` would pair with this entry, newest first. */
export function recordsAgainst(guide: readonly Entry[], entry: Entry): Entry[] {
  const claims = claimsOf(entry);
  if (claims.length === 0) return [];
  const topics = new Set(claims.flatMap(({ subject, clause }) => [...subject, ...clause]));
  // Rivals differ by one topic at most, so a title rules out most records with their text unread.
  const isNear = (record: Entry): boolean =>
    new Set(headingOf(record).topics.filter((topic) => !topics.has(topic))).size <= 1;
  return guide
    .filter((other) => other.kind === 'record' && other !== entry && isNear(other))
    .filter((record) => findConflicts([record, entry]).length > 0)
    .reverse();
}
