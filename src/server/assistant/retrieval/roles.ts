import { conceptOf } from './concepts';
import { partOfSpeech } from './morphology';
import { termOf, wordsOf, type Term } from './terms';

const PREPOSITION = /^(?:для|от|без|после|в|во|на|с|со|за|к|под)$/;
/** These usually govern a whole list: «для чая, кофе и какао». */
const LIST_PREPOSITION = /^(?:для|от|без)$/;
const JOINER = /^(?:,|и|или)$/;
const ACTION_NOUN = /^.{3,}(?:[вдзжнрт]к[ау]|[ае]ние)$/;

/** «Замена», «чистка», «восстановление». The ending is a guess, which errs towards calling a person. */
export const isAction = (term: Term): boolean =>
  conceptOf(term.id)?.isAction ??
  (term.kind === 'noun' && ACTION_NOUN.test(term.spelling?.word ?? ''));

/**
 * The terms that stand on their own, and do not qualify another word: «чехол» but not «ноутбука» in
 * «чехол для ноутбука», «замена» but not «экрана» in «замена экрана». A comma counts as a word.
 */
export function headsAmong(words: readonly string[]): Term[] {
  const heads: Term[] = [];
  let isGoverned = false;
  let isInList = false;
  let previous: Term | null = null;
  for (const word of words) {
    const term = termOf(word);
    if (PREPOSITION.test(word)) {
      isGoverned = previous?.id !== '#price';
      isInList = LIST_PREPOSITION.test(word);
    } else if (JOINER.test(word)) {
      isGoverned = isInList;
    } else if (isGoverned) {
      isGoverned = partOfSpeech(word) === 'adjective';
      if (term?.kind === 'number') isInList = false;
    } else {
      isInList = false;
      if (term) heads.push(term);
      isGoverned = term !== null && isAction(term);
    }
    previous = term;
  }
  return heads;
}

export const headsOf = (text: string): Term[] =>
  text
    .split(/[.!?:;—()\n]/)
    .flatMap((sentence) =>
      headsAmong(sentence.split(',').flatMap((part) => [...wordsOf(part), ','])),
    );
