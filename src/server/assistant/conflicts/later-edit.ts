// Of two entries that disagree, the assistant sends the one that the Guide's notice names first.
import type { WireConflict } from '../../../contract/assistant';
import { areAlike, kindsAskedIn, topicsIn, topicsOf } from '../builtin/topics';
import type { Entry } from '../engine';
import { claimsOf, headingOf } from './claims';
import { byPrecedence, findConflicts, questionOf } from './find-conflicts';

/** They are read while a customer waits: so many of the nearest, and so much of their text. */
const MAX_NEAR = 30;
const MAX_NEAR_TEXT = 500_000;

/** The entries ahead of this one that may disagree with it, judged by their titles alone. */
function nearTo(usual: readonly Entry[], entry: Entry): Entry[] {
  const position = usual.indexOf(entry);
  const ahead = usual
    .filter((other, at) => (byPrecedence(other, entry) || position - at) < 0)
    .reverse()
    .sort(byPrecedence);
  const question = questionOf(entry);
  const twins = question === '' ? [] : ahead.filter((other) => questionOf(other) === question);
  const claims = claimsOf(entry);
  if (claims.length === 0) return twins.slice(0, 1);

  const topics = new Set([...headingOf(entry).topics, ...claims.flatMap(({ clause }) => clause)]);
  // Rivals differ by one topic at most.
  const differingBy = (count: number): Entry[] =>
    ahead.filter(
      (other) => headingOf(other).topics.filter((one) => !topics.has(one)).length === count,
    );
  return [...new Set([...twins.slice(0, 1), ...differingBy(0), ...differingBy(1)])].slice(
    0,
    MAX_NEAR,
  );
}

type Rival = WireConflict & { entry: Entry };

const cache = new WeakMap<readonly Entry[], Map<Entry, Rival[]>>();

/** The entries that outrank this one in a conflict, the latest first. */
function rivalsOf(usual: readonly Entry[], entry: Entry): Rival[] {
  const known = cache.get(usual) ?? new Map<Entry, Rival[]>();
  let room = MAX_NEAR_TEXT;
  const rivals =
    known.get(entry) ??
    nearTo(usual, entry)
      .filter((other) => (room -= other.body.length + entry.body.length) >= 0)
      .sort(byPrecedence)
      .flatMap((other) => findConflicts([entry, other]).map((one) => ({ ...one, entry: other })));
  cache.set(usual, known.set(entry, rivals));
  return rivals;
}

/**
 * The later edit that contradicts a picked entry, or else that entry. A record may say much besides
 * the figure in dispute, so it gives way only to an entry that covers what is asked of it.
 */
export function followedFor(usual: readonly Entry[], picked: Entry, asked: string): Entry {
  const coversQuestion = ({ kind, entry }: Rival): boolean =>
    kind === 'answer' ||
    picked.kind === 'example' ||
    (areAlike(kindsAskedIn(asked), [kind]) &&
      [...topicsOf(asked)].every((one) => topicsIn(entry).has(one) || !topicsIn(picked).has(one)));
  const rival = rivalsOf(usual, picked).find(coversQuestion);
  return rival ? followedFor(usual, rival.entry, asked) : picked;
}
