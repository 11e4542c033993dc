// The few words with which a customer steers a dialogue, whatever the shop sells.
import { phrases, plainWords } from '../builtin/phrases';
import { isGrammar } from '../details/reading';

/** Matches a text made of `core` and of words that `isFiller`, with at least one of the first. */
function onlyOf(core: string, isFiller: (word: string) => boolean): (text: string) => boolean {
  const [needed, allowed] = [phrases(core), new RegExp(phrases(core), 'g')];
  return (text) => {
    const words = plainWords(text);
    const others = words.replace(allowed, '').match(/[^ ]+/g) ?? [];
    return !text.includes('?') && needed.test(words) && others.every(isFiller);
  };
}

const ASSENT = phrases(
  'спасибо|большое|пожалуйста|ой|ну|[ая]|все|тогда|заказ(ываю)?|так|конечно|отлично|хорошо|супер|ок|ага|именно|точно|буду|жд*|беру|подходит|соглас*',
);
const isAssent = (word: string): boolean => ASSENT.test(word);

/** «Ок» and «спасибо» are not enough to store an order. */
export const isYes = onlyOf(
  'да+|верно|правильно|подтверждаю|оформ(ля[йе]|и)(те?|ть|м)?|давайте|все так',
  isAssent,
);
export const isNo = onlyOf('нет|не (верно|так|то|правильно)|изменить', isAssent);
export const isCancel = onlyOf(
  'отмен*|отбой|передумал*|подумаю|не (надо|нуж*|буду|хочу|оформ*)',
  (word) =>
    (isGrammar(word) && !/^(?:не|это.*)$/.test(word)) ||
    /^(?:ой|заказ.*|лучше|ничего|оформлять)$/.test(word),
);

const WANTS = phrases(
  '(?<!не )(хо(чу|т[ие][мл]*)|нуже?н[аоы]?|надо|давайте|возьм*|беру|куп(ить|лю)|зака[жз]*)|бы|^мне',
);
const PLACES = '(оформ|сдела|при(ни)?м)*';
const ORDERING = phrases(
  `(?<!не )(заказать|закажу|купить)|${PLACES} ~ заказ(ик)?|заказ(ик)? ~ ${PLACES}`,
);
export const wants = (text: string): boolean => WANTS.test(plainWords(text));
/** «Добрый день, примете заказ?» asks nothing that the Guide could answer. */
export function onlyOffersOrder(text: string): boolean {
  const words = plainWords(text.split(/[,.!] /).at(-1)!);
  const others = words.split(' ').filter((word) => !isGrammar(word));
  return (
    others.length === 2 &&
    ORDERING.test(others.join(' ')) &&
    others.some((word) => /^заказ(ик)?$/.test(word))
  );
}
export const speaksOfOrdering = (text: string): boolean => ORDERING.test(plainWords(text));
