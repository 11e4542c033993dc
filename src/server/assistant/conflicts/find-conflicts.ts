import { createHash } from 'node:crypto';
import type { WireConflict } from '../../../contract/assistant';
import { plainWords } from '../builtin/phrases';
import type { Entry } from '../engine';
import { extractFacts, perEntry } from '../facts/extract-facts';
import { keyOf } from '../facts/fact';
import {
  claimsOf,
  daysHeld,
  EVERY_DAY,
  LONGEST_STATEMENT,
  rolesOf,
  withinReach,
  type Claim,
} from './claims';

export const MAX_CONFLICTS = 100;
/** A clause about more things than this is prose, and no statement of a price. */
const MAX_TOPICS = 12;

/** Copies of one price list agree throughout, and would be compared each with each. */
const MAX_RIVALS = 30;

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

/** The days on which the other entry too states this figure, among its others. */
const daysEchoed = ({ claim }: Placed, { entry }: Placed): number =>
  rolesOf(entry).get(claim.role)?.values.get(claim.value) ?? 0;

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

/** The later edit first. Of what one write stored, a record is ahead of an example. */
export const byPrecedence = (a: Entry, b: Entry): number =>
  b.editedAt - a.editedAt || Number(b.kind === 'record') - Number(a.kind === 'record');

/** Whichever side comes first, and whatever words stand around the figures. */
export const conflictId = (kind: WireConflict['kind'], sides: string[]): string =>
  createHash('sha256')
    .update(JSON.stringify([kind, ...sides.toSorted()]))
    .digest('hex')
    .slice(0, 20);

/** An entry's id with its figures of each kind, short however long the entry is. */
const sidesOf = perEntry((entry): Record<WireConflict['kind'], string> => {
  const side = (figures: string[]): string => conflictId('answer', [entry.id, ...figures]);
  const stated = (kind: Claim['kind']): string[] =>
    claimsOf(entry).flatMap((claim) => (claim.kind === kind ? claim.value : []));
  return {
    hours: side(stated('hours')),
    price: side(stated('price')),
    answer: side(extractFacts(entry.body).map(keyOf)),
  };
});

/** An example's question, whatever its case and punctuation. A record has none. */
export const questionOf = perEntry(({ kind, subject }) =>
  kind === 'example' ? plainWords(subject) : '',
);

interface Side {
  entry: Entry;
  position: number;
  statement: string;
}

type Disagreement = [kind: WireConflict['kind'], Side, Side];

function* disagreementsIn(guide: readonly Entry[]): Generator<Disagreement> {
  const read = withinReach(guide);
  const claims = read.flatMap(place);
  const groups = groupClaims(claims);
  const sideOf = (placed: Placed): Side => ({ ...placed, statement: placed.claim.statement });
  for (const placed of claims) {
    for (const rival of rivalsOf(placed, groups)) {
      yield [placed.claim.kind, sideOf(placed), sideOf(rival)];
    }
  }

  const latest = new Map<string, Side>();
  const examples = read
    .map((entry, position) => ({
      entry,
      position,
      statement: entry.body.slice(0, LONGEST_STATEMENT),
    }))
    .filter(({ entry }) => questionOf(entry) !== '')
    .sort(inOrder);
  for (const side of examples) {
    const followed = latest.get(questionOf(side.entry));
    if (!followed) latest.set(questionOf(side.entry), side);
    else if (plainWords(followed.entry.body) !== plainWords(side.entry.body)) {
      yield ['answer', followed, side];
    }
  }
}

const inOrder = (a: Side, b: Side): number =>
  byPrecedence(a.entry, b.entry) || b.position - a.position;

/**
 * Pairs of entries on one subject that state different hours or prices, and of examples that answer
 * one question differently, but for those dismissed. `guide` is oldest first.
 */
export function findConflicts(guide: readonly Entry[]): WireConflict[] {
  const conflicts: WireConflict[] = [];
  const kindsByPair = new Map<string, string[]>();
  for (const [kind, ...sides] of disagreementsIn(guide)) {
    const pair = sides
      .sort(inOrder)
      .map(({ position }) => position)
      .join();
    const known = kindsByPair.get(pair) ?? [];
    // Two examples whose figures disagree are told of once, by those figures.
    if (known.includes(kind) || (kind === 'answer' && known.length > 0)) continue;
    kindsByPair.set(pair, [...known, kind]);

    const id = conflictId(
      kind,
      sides.map(({ entry }) => sidesOf(entry)[kind]),
    );
    if (sides.some(({ entry }) => entry.dismissed?.includes(id))) continue;
    const entries = sides.map(({ entry, statement }) => ({ id: entry.id, statement }));
    if (conflicts.push({ id, kind, entries }) === MAX_CONFLICTS) break;
  }
  return conflicts;
}
