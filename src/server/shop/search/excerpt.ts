import { fold, withFewMarks } from '../../../contract/fold';
import { satisfies, type Reading, type Wanted } from './query';
import { DIGIT_GROUPS, formsOf, termsOf } from './terms';

/** A row of the list shows one short line, so the match must come early in it. */
const LEAD = 20;
const LENGTH = 100;
/** Stemming is slow, so only this many of a message's likely words are tried. */
const MAX_TRIES = 100;
const NUMBER = new RegExp(`${DIGIT_GROUPS.source}|\\d`, 'gu');

/** A word begins as its forms do, but for a fleeting vowel before a form's last letter. */
function likelyWords({ forms, prefix }: Wanted): RegExp {
  const beginnings = forms.map((form) => (/^[а-я]{4,}$/.test(form) ? form.slice(0, -1) : form));
  const anyOf = [...beginnings, ...(prefix === undefined ? [] : [prefix])].join('|');
  return /^\d/.test(anyOf)
    ? NUMBER
    : new RegExp(`(?<![\\p{L}\\p{M}])(?:${anyOf})[\\p{L}\\p{M}]*`, 'gu');
}

function locate(folded: string, literal: string, readings: Reading[]): number {
  const at = folded.indexOf(literal);
  if (at >= 0) return at;
  let tries = MAX_TRIES;
  const startOf = (wanted: Wanted): number | undefined => {
    if (tries <= 0) return undefined;
    for (const { 0: word, index } of folded.matchAll(likelyWords(wanted))) {
      if (tries-- <= 0) break;
      const terms = /^\d/.test(word) ? termsOf(word).split(' ') : formsOf(word);
      if (terms.some((term) => satisfies(term, wanted))) return index;
    }
    return undefined;
  };
  for (const reading of readings) {
    const starts = reading.map(startOf);
    if (starts.every((start) => start !== undefined)) return Math.min(...starts);
  }
  return 0;
}

/** One line of a message around its match, cut between words where it has any. */
export function excerptOf(content: string, q: string, readings: Reading[]): string {
  const text = withFewMarks(content).normalize('NFC').replace(/\s+/g, ' ').trim();
  const at = locate(fold(text), fold(q), readings);
  const from = Math.max(0, at - LEAD);
  const to = from + LENGTH;
  let [lead, rest] = [text.slice(from, at), text.slice(at, to)];
  if (from > 0) lead = `…${lead.replace(/^\S* |^\p{Surrogate}/u, '')}`;
  if (to < text.length) rest = `${rest.replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
  return lead + rest;
}
