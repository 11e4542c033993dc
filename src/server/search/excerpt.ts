import { fold } from '../../contract/fold';
import { satisfies, type Reading } from './query';
import { spansOf } from './terms';

/** A row of the list shows one short line, so the match must come early in it. */
const LEAD = 20;
const LENGTH = 100;

function locate(text: string, q: string, readings: Reading[]): number {
  const literal = fold(text).indexOf(fold(q));
  if (literal >= 0) return literal;
  const spans = [...spansOf(text)];
  for (const reading of readings) {
    const starts = reading.map(
      (wanted) => spans.find(({ terms }) => terms.some((term) => satisfies(term, wanted)))?.start,
    );
    if (starts.every((start) => start !== undefined)) return Math.min(...starts);
  }
  return 0;
}

/** One line of a message around its match, cut between words where it has any. */
export function excerptOf(content: string, q: string, readings: Reading[]): string {
  const text = content.normalize('NFC').replace(/\s+/g, ' ').trim();
  const at = locate(text, q, readings);
  const from = Math.max(0, at - LEAD);
  const to = from + LENGTH;
  let [lead, rest] = [text.slice(from, at), text.slice(at, to)];
  if (from > 0) lead = `…${lead.replace(/^\S* |^\p{Surrogate}/u, '')}`;
  if (to < text.length) rest = `${rest.replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
  return lead + rest;
}
