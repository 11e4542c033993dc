import { fold } from '../../../contract/fold';
import { SETTING_IDS, type SettingId } from '../../../contract/guide-settings';
import type { Entry } from '../engine';
import { extractFacts, perEntry } from '../facts/extract-facts';
import { termsOf } from '../retrieval/terms';
import { namesDay, withoutDays } from './named-days';
import { phrases, plainWords } from './phrases';

/** Words that say what is asked about a thing, or when it holds, and not what the thing is. */
const FRAMING = new RegExp(
  phrases(
    'скольк*|скока|стоит|стоят|стоить|стоимост*|цен[аыуе]?|почем|выйдет|тариф*|\\d+( \\d{3})? ?(руб*|р)',
    'когда|врем*|график*|режим*|часы|расписани*|\\d+ \\d\\d',
    '(пред)?праздни*|новогодн*|день|период|особ*|изменени*',
    // Without these no set phrase, such as «как заказать», is taken for a topic of its own.
    'как|вас|ваш*|в|на|по|со?',
  ),
  'g',
);

export const NAMED_DAY = '@day';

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

export const SETTING_TOPICS: Record<SettingId, ReadonlySet<string>> = {
  [SETTING_IDS.hours]: topicsOf(OPEN),
  [SETTING_IDS.delivery]: topicsOf('доставка'),
};

/** All that an entry speaks of, in its title or its text. */
export const topicsIn = perEntry(({ subject, body }) => topicsOf(`${subject}\n${body}`));

export type FigureKind = 'hours' | 'price';

export const kindsStatedIn = perEntry(({ body }): FigureKind[] => {
  const stated = new Set(extractFacts(body).map(({ kind }) => kind));
  const kinds: FigureKind[] = [];
  if (stated.has('time')) kinds.push('hours');
  if (stated.has('amount')) kinds.push('price');
  return kinds;
});

export function kindsAskedIn(text: string): FigureKind[] {
  const folded = fold(text);
  const kinds: FigureKind[] = [];
  if (/(?:до|со|во) скольк|время|график|час[аыу]/.test(folded)) kinds.push('hours');
  if (/сто[ия](?:т|м)|цен[аыуе]|почем|платн/.test(folded)) kinds.push('price');
  return kinds;
}

/** A price does not stand in for opening hours; a text with no figures may stand in for either. */
export const areAlike = (a: readonly FigureKind[], b: readonly FigureKind[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((kind) => b.includes(kind));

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
    cache.set(entry, subjects);
  }
  return subjects;
}

export function isWithin(part: ReadonlySet<string>, all: ReadonlySet<string>): boolean {
  for (const topic of part) if (!all.has(topic)) return false;
  return part.size > 0;
}

export const areSame = (one: ReadonlySet<string>, other: ReadonlySet<string>): boolean =>
  one.size === other.size && isWithin(one, other);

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
