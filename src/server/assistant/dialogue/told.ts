// What a message tells about an order, apart from what it asks. It knows nothing of what the order
// already has; a language model can stand in for it.
import type { Asks } from '../../../contract/message';
import { phrases, plainWords } from '../builtin/phrases';
import { triage } from '../builtin/triage';
import type { GoodsSubject } from '../catalogue/ask-catalogue';
import { readGoods, type Goods, type GoodsLine } from '../catalogue/goods';
import { readDetails } from '../details/read-details';
import { HOW_MANY } from '../details/reading';
import { wholeWords } from '../facts/fact';
import type { Situation } from './dialogue.types';
import type { DraftDetails } from './memory';
import { wants } from './short-replies';

export interface Told extends Omit<Goods, 'lines'> {
  details: Partial<DraftDetails>;
  wanted: GoodsLine[];
  /** «Без открытки», «вместо роз». */
  unwanted: GoodsLine[];
  /** Whether the goods come on top of the order's or in their place, if the customer says. */
  manner: 'more' | 'instead' | null;
  /** «По одной»: the quantity is for each line that lacks one. */
  isForEach: boolean;
  /** The text without its address, phone and the like. */
  rest: string;
}

const QUESTION_WORD = wholeWords(
  `(?:[дв]о )?${HOW_MANY}|поч[её]м|как(?:[аиоу][ейюя])?|где|куда|что (?:есть|посовет\\p{L}+)|цен[аыу]|стоимость|\\p{L}{1,20} ли`,
  'i',
);
const PROPOSES = wholeWords('можно|давайте|успеете|получится', 'i');

/** «Нужен чайник, привезёте?» */
const proposes = (sentence: string): boolean =>
  PROPOSES.test(sentence) ||
  ((wants(sentence) || /^\d/.test(sentence)) && /вез[её]те\?/.test(sentence));

export const hasQuestionWord = (text: string): boolean => QUESTION_WORD.test(text);

export const isBuying = (text: string): boolean => {
  const sorted = triage(text);
  return sorted.kind === 'question' && sorted.isBuying;
};

/** «15 роз на завтра, сколько доставка?» states one thing and asks another. */
export function splitMessage(text: string): { stated: string; asked: string } {
  const [stated, asked]: [string[], string[]] = [[], []];
  for (const sentence of text.split(/(?<=[!?\n]|\p{L}{5}\. |\d\. )/u)) {
    const at = sentence.search(QUESTION_WORD);
    if (at < 0) {
      (sentence.includes('?') && !proposes(sentence) ? asked : stated).push(sentence);
      continue;
    }
    const comma = sentence.lastIndexOf(',', at) + 1;
    const cut = comma || (at > 0 && isBuying(sentence.slice(0, at)) ? at : 0);
    stated.push(sentence.slice(0, cut));
    asked.push(sentence.slice(cut));
  }
  return { stated: stated.join('').trim(), asked: asked.join('').trim() };
}

const REMOVE = 'убе?р(?:ите|ать)';
const UNWANTED = wholeWords(
  [
    '(?:не|вместо) ([^,.\\n]{1,60}?),? (?:а|давайте|лучше|нужн\\p{L}+|положите)',
    'вместо (не[гие][ох]?|эт[а-я]+|(?:\\p{L}+(?:[ыи]х|ого|ой) ){0,2}\\p{L}+)',
    `(?:без|${REMOVE}) ([^,.\\n]{1,60}?)(?= и |[,.!\\n]|$)`,
    `(?<=^|[,.\\n] ?)([^,.\\n]{1,60}?) (?:не (?:надо|нуж\\p{L}+)|${REMOVE})`,
    '(?:замените|поменяйте) ([^,.\\n]{1,60}?) на',
  ].join('|'),
  'gi',
);
const MORE = phrases('еще|добав*|плюс|также|^и');
const INSTEAD = phrases('нет|ой|стоп|лучше|вместо|замен*|поменя*|тогда|только');
const EACH = phrases('^по|кажд*|по (одн*|дв[ае]|\\d шт*)');
const ANY_TIME = phrases('любое|течение дня|не важно|без разницы');
const COUNTED = /шт|кг/i;

export function readTold(
  { catalogue, synonyms, now }: Situation,
  text: string,
  asked: Asks | null,
  subject: GoodsSubject | null,
): Told {
  const { rest, ...details } = readDetails(text, { now, asked });
  const words = plainWords(rest);
  const goodsIn = (part: string): Goods => readGoods(catalogue, part, subject, synonyms);

  // «Корм без злаков» names a product, and does not take one away.
  const whole = goodsIn(rest);
  const isPartOfName = (said: string): boolean =>
    whole.lines.some(({ products: [first] }) =>
      plainWords(first?.name ?? '').includes(plainWords(said).slice(0, 8)),
    );
  const refused = [...rest.matchAll(UNWANTED)].filter(([said]) => !isPartOfName(said));
  const unwanted = refused.flatMap((match) => goodsIn(match.slice(1).join('')).lines);
  const { lines, unknown, lacking } =
    refused.length > 0 ? goodsIn(rest.replace(UNWANTED, ', ')) : whole;

  const isCorrection = refused.length > 0 || INSTEAD.test(words);
  const manner = MORE.test(words) ? 'more' : isCorrection ? 'instead' : null;
  // A stray figure in a reply about the address is no new quantity.
  const isOnDetails = asked === 'when' || asked === 'address' || asked === 'phone';
  const mayAmend = !isOnDetails || manner !== null || COUNTED.test(rest);
  return {
    details: { ...details, ...(asked === 'when' && ANY_TIME.test(words) && { isAnyTime: true }) },
    wanted: lines.filter(({ isNew }) => isNew || mayAmend),
    unwanted,
    manner,
    isForEach: EACH.test(words),
    unknown,
    lacking,
    rest,
  };
}
