import type { Entry } from '../engine';
import { withoutDays } from './named-days';
import { phrases, plainWords } from './phrases';

const CLOSED =
  'выходной|(?<!(в|на|по|эти) )выходные|закрыт[аоы]?|закрываемся|не работа(ем|ет)|не рабоч*|отдыхаем';
const SHOP = 'мы|у нас|магазин|салон|мастерская|студия|офис';
const ASIDE = 'будет|будем|весь|день|дни|в|на|с|по|и|праздни*|новогодн*|временно';

const SAYS_CLOSED = phrases(CLOSED);
const NAMES_SHOP = phrases(SHOP);
const CLOSURE_WORDS = new RegExp(phrases(CLOSED, SHOP, ASIDE), 'g');

const saysNoMore = (text: string): boolean =>
  plainWords(withoutDays(text)).replace(CLOSURE_WORDS, '').trim() === '';

/** Whether a dated record closes the whole shop, and not just «Доставка не работает». */
export function isClosure({ subject, body, dates }: Entry): boolean {
  if (!dates) return false;
  const isTitleGeneral = saysNoMore(subject);
  // «Выходные» alone may as well head a weekend's offer.
  if (isTitleGeneral && SAYS_CLOSED.test(plainWords(withoutDays(subject)))) return true;
  return body.split(/[.,;!\n](?!\d)/).some((clause) => {
    const words = plainWords(clause);
    return (
      SAYS_CLOSED.test(words) && saysNoMore(clause) && (isTitleGeneral || NAMES_SHOP.test(words))
    );
  });
}
