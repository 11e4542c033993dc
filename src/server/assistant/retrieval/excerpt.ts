// A price list kept as one record answers with the lines that were asked about.
import type { Entry } from '../engine';
import { keysOf } from './guide-index';
import { PROMINENCE, type KeySet } from './key-set';
import { isMet, isTopic, meet, type Fit, type Need } from './ranking';

/** A shorter text is read at a glance, and is sent whole. */
const LONG_TEXT = 1_000;
/** A longer line is a list in itself. It is cut at the first of these that it has. */
const LONG_LINE = 300;
const BREAKS = [/\n/, /(?<=[;!?]|\.(?= \p{Lu})) /u, /(?<=(?:\d|₽|руб|р\.|рублей)[,.]) /];
const HEADING = /^(?:[^\d.!?]{1,60}|.{1,100}:)$/;
/** A number tells lines apart better than it does entries: «роза 60 см». */
const NUMBER_WEIGHT = 0.5;
/** Lines this close to the best one answer as well. */
const TIE = 0.12;
const REMEMBERED_ENTRIES = 30;

interface Line {
  text: string;
  keys: KeySet;
  heading?: Line;
}

const piecesOf = (text: string, [cut, ...finer] = BREAKS): string[] =>
  cut && text.length > LONG_LINE
    ? text.split(cut).flatMap((piece) => piecesOf(piece, finer))
    : [text.trim()];

const remembered = new Map<Entry, Line[]>();

function linesOf(entry: Entry): Line[] {
  const known = remembered.get(entry);
  if (known) return known;
  const pieces = piecesOf(entry.readWholeBody?.() ?? entry.body).filter((piece) => piece !== '');
  let heading: Line | undefined;
  const lines = pieces.flatMap((text, at): Line[] => {
    const line = { text, keys: keysOf(text) };
    // Of a run of lines with no figures, only one that ends in a colon heads the rest.
    const isHeading = HEADING.test(text) && (text.endsWith(':') || /\d/.test(pieces[at + 1] ?? ''));
    if (isHeading) heading = line;
    return isHeading ? [] : [{ ...line, heading }];
  });
  if (remembered.size >= REMEMBERED_ENTRIES) remembered.clear();
  remembered.set(entry, lines);
  return lines;
}

export const isLong = ({ body, readWholeBody }: Entry): boolean =>
  body.length > LONG_TEXT || readWholeBody !== undefined;

export interface Excerpt {
  /** In the entry's order, each with the heading that it stands under. */
  lines: { text: string; heading?: string }[];
  /** False if the question's words are scattered: «белые пионы» beside white roses and pink peonies. */
  isWhole: boolean;
}

/** Undefined where the entry is short, or the question is about all of it. */
export function excerptOf({ analysis: { entry }, needs, focus }: Fit): Excerpt | undefined {
  if (!isLong(entry)) return undefined;
  const wanted = needs.filter(
    (need) => isMet(need) && (isTopic(need) || need.term.kind === 'number'),
  );
  const isInTitle = ({ prominence }: Need): boolean => prominence === PROMINENCE.subject;
  if (focus > 0.5 && wanted.every(isInTitle)) return undefined;

  const all = linesOf(entry);
  const scored = all.map((line) => {
    let [score, isWhole] = [0, true];
    for (const need of wanted) {
      const closeness = Math.max(
        meet(need, line.keys).closeness,
        line.heading ? meet(need, line.heading.keys).closeness : 0,
      );
      score += closeness * (isTopic(need) ? need.weight : NUMBER_WEIGHT);
      isWhole &&= closeness > 0 || !isTopic(need) || need.isAside || isInTitle(need);
    }
    return { line, score, isWhole };
  });
  const top = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const best = scored.filter(({ score }) => score > top - TIE);
  if (top === 0 || best.length === all.length) return undefined;
  return {
    lines: best.map(({ line }) => ({ text: line.text, heading: line.heading?.text })),
    isWhole: best.some(({ isWhole }) => isWhole),
  };
}
