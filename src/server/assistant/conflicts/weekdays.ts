import { wholeWords } from '../facts/fact';

/** Sets of weekdays are bit masks, with Monday lowest. */
export const EVERY_DAY = 0b1111111;

const NAMES = [
  'понедельник[а-я]*|пн',
  'вторник[а-я]*|вт',
  'сред(?:[аыуе]|ам)|ср',
  'четверг[а-я]*|чт',
  'пятниц[а-я]+|пт',
  'суббот[а-я]+|сб',
  'воскресень[а-я]+|вс',
].map((name) => wholeWords(name));
const DAY = NAMES.map(({ source }) => source).join('|');
const MENTION = wholeWords(
  `(?<daily>ежедневно|каждый день|без выходных)|(?<working>будн[а-я]+|рабочи[а-я]+ дн[а-я]+)|(?<weekend>выходн(?:ые|ым|ых))|` +
    `(?<from>${DAY})(?: ?(?:\\p{Pd}|по|до) ?(?<to>${DAY}))?`,
  'g',
);

const numberOf = (name: string): number => NAMES.findIndex((day) => day.test(name));

function daysOf({ daily, working, from, to }: Record<string, string | undefined>): number {
  if (!from) return daily ? EVERY_DAY : working ? 0b0011111 : 0b1100000;
  const last = numberOf(to ?? from);
  let days = 1 << last;
  for (let day = numberOf(from); day !== last; day = (day + 1) % 7) days |= 1 << day;
  return days;
}

/** The days that lower-case text names, or 0. Those after «кроме» are taken away. */
export function weekdaysIn(text: string): number {
  const [named = 0, excepted = 0] = text
    .split('кроме')
    .map((part) =>
      [...part.matchAll(MENTION)].reduce((all, { groups = {} }) => all | daysOf(groups), 0),
    );
  return excepted ? (named || EVERY_DAY) & ~excepted : named;
}

export const withoutWeekdays = (text: string): string => text.replace(MENTION, ' ');
