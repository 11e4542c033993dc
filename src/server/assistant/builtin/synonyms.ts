import type { Synonym } from '../../../contract/shop-settings';
import { fold } from '../../../contract/fold';
import { formsOf, WORD } from '../../shop/search/terms';
import { LONGEST_QUESTION } from '../retrieval/question';

const formsIn = (text: string): string[][] =>
  (text.match(WORD) ?? []).map((word) => formsOf(fold(word)));

/** Replaces each `from`, in any grammatical form, with its `to`. The longest phrase wins. */
function reworded(text: string, pairs: (readonly [from: string, to: string])[]): string {
  const phrases = pairs
    .map(([from, to]) => ({ from: formsIn(from), to }))
    .sort((one, other) => other.from.length - one.from.length);
  const [words, forms] = [[...text.matchAll(WORD)], formsIn(text)];
  let [result, copied] = ['', 0];
  for (let at = 0; at < words.length; at++) {
    const found = phrases.find(({ from }) =>
      from.every((wanted, offset) => forms[at + offset]?.some((form) => wanted.includes(form))),
    );
    if (!found?.from.length) continue;
    result += text.slice(copied, words[at]!.index) + found.to;
    at += found.from.length - 1;
    copied = words[at]!.index + words[at]![0].length;
  }
  return result + text.slice(copied);
}

/** The ways to read a text, the likeliest first. Either word of a pair may be the one in the Guide. */
export function wordingsOf(text: string, synonyms: readonly Synonym[]): string[] {
  if (synonyms.length === 0 || text.length > LONGEST_QUESTION) return [text];
  const forward = synonyms.map(({ word, meaning }) => [word, meaning] as const);
  const backward = synonyms.map(({ word, meaning }) => [meaning, word] as const);
  return [...new Set([reworded(text, forward), text, reworded(text, backward)])];
}
