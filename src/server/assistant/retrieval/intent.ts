import { partOfSpeech } from '../../shop/language/morphology';
import type { Entry } from '../engine';
import { conceptOf } from './concepts';
import type { Analysis } from './guide-index';
import { termOf, termsOfWords, wordsOf, type Term } from './terms';

const PREPOSITION = /^(?:для|от|без|после|в|во|на|с|со|за|к|под)$/;
/** These usually govern a whole list: «для чая, кофе и какао». */
const LIST_PREPOSITION = /^(?:для|от|без)$/;
const JOINER = /^(?:,|и|или)$/;
const ACTION_NOUN = /^.{3,}(?:[вдзжнрт]к[ау]|[ае]ние)$/;

/** «Замена», «чистка», «восстановление». The ending is a guess, which errs towards calling a person. */
const isAction = (term: Term): boolean =>
  conceptOf(term.id)?.isAction ??
  (term.kind === 'noun' && ACTION_NOUN.test(term.spelling?.word ?? ''));

/**
 * The terms that stand on their own, and do not qualify another word: «чехол» but not «ноутбука» in
 * «чехол для ноутбука», «замена» but not «экрана» in «замена экрана». A comma counts as a word.
 */
function headsAmong(words: readonly string[]): Term[] {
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

const headsOf = (text: string): Term[] =>
  text
    .split(/[.!?:;—()\n]/)
    .flatMap((sentence) =>
      headsAmong(sentence.split(',').flatMap((part) => [...wordsOf(part), ','])),
    );

/** What a question asks beyond its terms, told by the small words that retrieval drops. */
export interface Intent {
  /** The things whose price or stock is all that it asks about. */
  goods: readonly Term[];
  asksForStock: boolean;
  /** «Как стирать…». */
  asksHow: boolean;
  /** «Не льняное», «не помогло», «доставка не нужна». */
  denies: boolean;
  /** «Без упаковки». */
  excludes: boolean;
}

const STOCK = / (?:есть|прода[ею]\S*|продаже|купить|куплю|приобрести|наличии) /;
/** «Не подскажете» and «не доставляете?» are mere politeness, and «можно не» asks about a rule. */
const DENIAL = /(?<! можно) не (?!\S+[еи]те(?:сь)? |могли |могу найти |знаю |против )/;
const SUPPOSITION = / (?:если|вдруг|чтобы?) .*/;
const NEGATION = /^(?:не|нет|без|нельзя)$/;

function goodsAmong(words: readonly string[], terms: readonly Term[]): Term[] {
  const heads = headsAmong(words).filter(
    ({ kind }) => kind === 'noun' || kind === 'concept' || kind === 'verb',
  );
  // A word that is missing from the terms is part of a set phrase.
  const isThing = (head: Term): boolean =>
    head.kind === 'noun' && !isAction(head) && terms.some(({ id }) => id === head.id);
  return heads.every(isThing) ? heads : [];
}

export function intentOf(words: readonly string[]): Intent {
  const line = ` ${words.join(' ')} `;
  const asksForStock = STOCK.test(line);
  const terms = termsOfWords(words);
  const asksForPrice = terms.some(({ id }) => id === '#price');
  return {
    goods: asksForStock || asksForPrice ? goodsAmong(words, terms) : [],
    asksForStock,
    asksHow: / как \S+т[ьи](?:ся)? /.test(line),
    denies: DENIAL.test(line.replace(SUPPOSITION, ' ')),
    excludes: / без (?!выходных)/.test(line),
  };
}

interface Stance {
  /** The keys of what it names in its own right. */
  offers: ReadonlySet<string>;
  deniesInSubject: boolean;
  denies: boolean;
}

const stances = new WeakMap<Entry, Stance>();

function stanceOf(entry: Entry): Stance {
  let stance = stances.get(entry);
  if (!stance) {
    const text = [entry.subject, entry.body].join('\n');
    const hasNegation = (part: string): boolean =>
      wordsOf(part).some((word) => NEGATION.test(word));
    stance = {
      offers: new Set(headsOf(text).flatMap(({ keys }) => keys.map(([key]) => key))),
      deniesInSubject: hasNegation(entry.subject),
      denies: hasNegation(text),
    };
    stances.set(entry, stance);
  }
  return stance;
}

/** An entry on mending, returning or delivering a thing does not say that the shop sells it. */
const isAboutAction = ({ subject }: Analysis): boolean =>
  subject.some((term, at) =>
    term.kind === 'concept' ? isAction(term) : at === 0 && subject.length > 1 && isAction(term),
  );

/** Whether an entry that has the question's words also answers its kind of question. */
export function meetsIntent(
  fit: { analysis: Analysis; focus: number },
  { goods, asksForStock, denies, excludes }: Intent,
): boolean {
  const stance = stanceOf(fit.analysis.entry);
  if ((denies && !stance.deniesInSubject) || (excludes && !stance.denies)) return false;
  if (goods.length === 0 || fit.focus === 1) return true;
  if ((asksForStock || fit.focus === 0) && isAboutAction(fit.analysis)) return false;
  return goods.some(({ keys }) => keys.some(([key]) => stance.offers.has(key)));
}
