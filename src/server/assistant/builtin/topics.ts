import type { Entry } from '../engine';
import { termsOf } from '../retrieval/terms';
import { namesDay, withoutDays } from './named-days';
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
function isClosure({ subject, body, dates }: Entry): boolean {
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

/** Words that say what is asked about a thing, or when it holds, and not what the thing is. */
const FRAMING = new RegExp(
  phrases(
    'скольк*|скока|стоит|стоят|стоить|стоимост*|цен[аыуе]?|почем|выйдет|тариф*|\\d+( \\d{3})? ?(руб*|р)',
    'услови*|правила|информаци*|врем(я|ени)|график*|режим*|часы|расписани*|\\d+ \\d\\d',
    'праздни*|предпраздни*|новогодн*|дни|дней|день|период|особ(ый|ые|ая)|временн*|изменени*',
    'как(ой|ая|ое|ие|ов|ова)?|когда|можно|есть|будет|это|а|и|у|вас|ваш*|в|во|на|по|до|со?|ли|вообще|подскажите|скажите|пожалуйста',
  ),
  'g',
);

const NAMED_DAY = '@day';

/** «Часы работы» has the topic of «Работаете?», which the framing words would split it from. */
const OPEN = 'работаете';
const HOURS = new RegExp(phrases('(режим*|график*|расписани*|часы|время) работы'), 'g');

/** What a text is about: «Условия доставки» and «Сколько стоит доставка 8 марта?» are the same. */
export function topicsOf(text: string): ReadonlySet<string> {
  const words = plainWords(withoutDays(text).replaceAll('₽', 'р'))
    .replace(HOURS, OPEN)
    .replace(FRAMING, ' ');
  return new Set([...termsOf(words), ...(words.match(/\d+/g) ?? [])]);
}

/** In an undated entry, a day narrows the subject: «Привезёте сегодня?» is not about any delivery. */
function subjectOf(title: string, { dates }: Entry): ReadonlySet<string> {
  const topics = topicsOf(title);
  return !dates && namesDay(title) ? new Set([...topics, NAMED_DAY]) : topics;
}

/** A title that lists more is about everything. */
const MAX_SUBJECTS = 10;

const cache = new WeakMap<Entry, ReadonlySet<string>[]>();

/** «Доставка и оплата» has two subjects. A title of mere dates leaves the subject to the text. */
export function subjectsOf(entry: Entry): ReadonlySet<string>[] {
  let subjects = cache.get(entry);
  if (!subjects) {
    const parts =
      entry.kind === 'record' ? entry.subject.split(/ и |, /, MAX_SUBJECTS) : [entry.subject];
    subjects = parts.map((part) => subjectOf(part, entry)).filter(({ size }) => size > 0);
    if (subjects.length === 0) subjects = [topicsOf(entry.body)];
    if (isClosure(entry)) subjects.push(topicsOf(OPEN));
    cache.set(entry, subjects);
  }
  return subjects;
}

export function isWithin(part: ReadonlySet<string>, all: ReadonlySet<string>): boolean {
  for (const topic of part) if (!all.has(topic)) return false;
  return part.size > 0;
}

/** 1 for the same subject, less where one narrows the other, and 0 for different subjects. */
export function kinship(one: Entry, other: Entry): number {
  let best = 0;
  for (const a of subjectsOf(one)) {
    for (const b of subjectsOf(other)) {
      if (isWithin(a, b) || isWithin(b, a)) {
        best = Math.max(best, Math.min(a.size, b.size) / Math.max(a.size, b.size));
      }
    }
  }
  return best;
}
