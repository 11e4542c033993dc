// The time of an order. A number is an hour only on evidence: its form, or the words around it.
import type { DateTime } from 'luxon';
import { numberOf, ORDINAL, SMALL_NUMBER } from '../facts/number-words';
import { agreed, END, isCounted, isNaming, spanOf, START } from './reading';
import type { Mention, Reading } from './reading';

export interface Times {
  from?: string;
  to?: string;
}

const HOUR = `(?:${SMALL_NUMBER}|час[ау]?)`;
const NOON = 12 * 60;
const DAY = 24 * 60;

const hourOf = (word: string): number => (word.startsWith('час') ? 1 : numberOf(word));
const minutesOf = (word: string): number =>
  word.startsWith('пол') ? 30 : word.startsWith('четверт') ? 15 : numberOf(word);
/** The hour before the first is the twelfth. */
const hourBefore = (word: string): number => (hourOf(word) - 1 || 12) * 60;

/** Each way to say a time, with its minutes since midnight. All but the last two can be nothing else. */
const FORMS: [pattern: string, read: (first: string, second: string) => number][] = [
  ['(\\d{1,2}):([0-5]\\d)', (hour, minutes) => Number(hour) * 60 + Number(minutes)],
  ['пол(?:день|удн[яю])', () => NOON],
  ['пол(?:ночь|уночи)', () => DAY],
  [
    `(пол|половин[аеуы]|четверть|${SMALL_NUMBER}(?= минут))(?: минут)?[ -]?(${ORDINAL}|(?<=пол[ -]?)\\d{1,2}(?:-?го)?(?! ?[кл]))`,
    (minutes, hour) => hourBefore(hour) + minutesOf(minutes),
  ],
  [
    `без (четверти|${SMALL_NUMBER})(?: минут)? (${HOUR})`,
    (minutes, hour) => hourBefore(hour) + 60 - minutesOf(minutes),
  ],
  [
    `(${HOUR})(?:\\.(?=\\d\\d)|-(?=[03]0|45)| (?=[0-5][05]|[а-я]+дцать|сорок)| ?ч(?:ас[а-я]{0,2})? ?(?=\\d\\d))(${SMALL_NUMBER})(?: мин[а-я]*)?`,
    (hour, minutes) => (minutesOf(minutes) < 60 ? hourOf(hour) * 60 + minutesOf(minutes) : NaN),
  ],
  [`(${HOUR})(?:-?[тмх]и?)?`, (hour) => hourOf(hour) * 60],
];
const WHOLE_FORMS = FORMS.map(([pattern]) => new RegExp(`^(?:${pattern})$`));
const CLOCK = FORMS.map(([pattern]) => pattern.replace(/\((?!\?)/g, '(?:')).join('|');

const point = (name: string): string =>
  `(?<${name}>${CLOCK})(?<${name}Unit> ?ч(?:ас[аоу]?[вм]?)?)?(?: (?<${name}Part>утра|дня|вечера|ночи))?${END}`;

const TIME = new RegExp(
  `${START}(?<!\\d[-.,:/])(?<roughly>час(?:ик)?[ао][вм]? )?` +
    '(?:(?<lead>в районе|не раньше|не поз[жд][а-я]+|около|после|между|до|со?|от|ко?|в|на) ?)?' +
    `${point('first')}(?:(?: ?- ?| до | по |(?<=между .{1,30}) и )${point('last')})?`,
  'g',
);
const PART_OF_DAY = new RegExp(
  `${START}(?:утр(?:ом|ечком)|днем|вечер(?:ом|ком)|ночью|(?:с|до|на|к|в|после|ближе к) (?:утр[ао]|вечер[ау]?|обед[ау]?)|после работы)${END}`,
  'g',
);
const FROM_NOW = new RegExp(
  `${START}через (?:(полчаса)|(?:(${SMALL_NUMBER}|полтора) )?час[а-я]{0,4}|(${SMALL_NUMBER}) мин[а-я]*)${END}`,
  'g',
);

const formOf = (written: string): number => WHOLE_FORMS.findIndex((form) => form.test(written));
const isPlainlyClock = (written: string): boolean => formOf(written) < FORMS.length - 2;

/** With no part of the day named, 1 to 7 is the afternoon, unless written as «07:00». */
function minutesAt(written: string, part = ''): number {
  const form = formOf(written);
  const [, first = '', second = ''] = WHOLE_FORMS[form]!.exec(written)!;
  const minutes = FORMS[form]![1](first, second);
  if (part.includes('ноч'))
    return minutes >= 9 * 60 && minutes < 13 * 60 ? minutes + NOON : minutes;
  if (part.includes('утр') || minutes >= NOON || written.startsWith('0')) return minutes;
  return minutes < 8 * 60 || /вечер|работы/.test(part) ? minutes + NOON : minutes;
}

const clockOf = (minutes: number): string =>
  [Math.floor(minutes / 60) % 24, minutes % 60].map((n) => String(n).padStart(2, '0')).join(':');

type Groups = Partial<Record<string, string>>;

function timesOf(groups: Groups, part: string | undefined): Times | null {
  const { lead = '', first = '', firstPart, last, lastPart } = groups;
  let from = minutesAt(first, firstPart ?? lastPart ?? part);
  if (!(from < DAY + 60)) return null;
  if (!last) return /^(?:до|не поз)/.test(lead) ? { to: clockOf(from) } : { from: clockOf(from) };

  let to = minutesAt(last, lastPart ?? part) || DAY;
  // «с 7 до 9» ends in the evening, and «с 9 до 6 вечера» begins in the morning.
  if (to <= from && to < NOON && !lastPart) to += NOON;
  if (to <= from && !firstPart && !(parseInt(first, 10) > 12)) from -= NOON;
  return from >= 0 && from < to && to <= DAY ? { from: clockOf(from), to: clockOf(to) } : null;
}

/** What is known of the message when its times are read. */
interface Occasion {
  /** Where each mention of a day ends. */
  dayEnds: ReadonlySet<number>;
  /** Where each phone begins. */
  phoneStarts: ReadonlySet<number>;
}

function isTime(reading: Reading, match: RegExpExecArray, occasion: Occasion): boolean {
  const {
    roughly,
    lead,
    first = '',
    firstUnit,
    firstPart,
    last,
    lastUnit,
    lastPart,
  } = match.groups as Groups;
  const span = spanOf(match);
  const [before, after] = [reading.before(span), reading.after(span)];
  const [part, unit] = [lastPart ?? firstPart, lastUnit ?? firstUnit];
  const isPointedAt = lead !== undefined && !/^(?:на|от|до|со?|около)$/.test(lead);

  // «1:14» is a scale.
  if (/:\d[^05]$/.test(first) && !lead && reading.asked !== 'when') return false;
  if (isPlainlyClock(first) || (last && isPlainlyClock(last))) return !/^[.:]?\d/.test(after);
  if (/(?:^| )(?:за|через|по) $/.test(before)) return false;
  // «На 3 дня» and «на 2 ночи» are lengths.
  if (part)
    return /утра|вечера/.test(part) || isPointedAt || !!unit || /^(?:час|с )/.test(match[0]);
  if (roughly) return lead !== undefined && lead !== 'на';

  const gap = /[ ,•]*$/.exec(before.slice(-24))![0];
  const followsDay = [...gap, ''].some((_, back) => occasion.dayEnds.has(span.start - back));
  const isExpected = reading.asked === 'when' || followsDay || /врем[яе][^.!?]*$/.test(before);
  if (unit) return isPointedAt || !!last || (isExpected && !(lead === 'на' && numberOf(first) < 8));

  // In «в субботу в 11 оля 8900…» the noun is a name.
  const isSigned = occasion.phoneStarts.has(
    span.end + (/^ [а-я]+,? /.exec(after)?.[0].length ?? 0),
  );
  if (isCounted(after) && !(isSigned && followsDay && isPointedAt)) return false;
  if (/^ или /.test(after) || /^од/.test(first) || (first.startsWith('час') && !lead)) return false;

  const [, previous] = /([a-zа-я\d]+) $/.exec(before) ?? [];
  // «3 в 1», «чехол к 13», «айфон 12».
  if (previous && /\d/.test(previous) && !last) return false;
  const followsThing = previous !== undefined && previous !== 'время' && isNaming(previous);
  const hasMinutes = /^\d\d?(?:\.[0-5][05]|-00)$/.test(first);
  if (isPointedAt || (last && lead?.startsWith('с')))
    return isExpected || !followsThing || !/\d/.test(first) || hasOthers(before, after);
  if (followsThing) return false;
  if (lead) return isExpected || hasMinutes;
  return (
    reading.asked === 'when' ||
    (hasMinutes && !reading.asked) ||
    (isExpected && (hasMinutes || !!last))
  );
}

const hasOthers = (...around: string[]): boolean => around.some((text) => text.includes('•'));

/** The one time or span that the message names. */
export function readTimes(reading: Reading, occasion: Occasion): Times | undefined {
  const parts = reading.find(PART_OF_DAY);
  reading.cut(parts.map(spanOf));
  const part = agreed(parts.map(([written]) => written));

  const mentions = reading.find(TIME).flatMap((match): Mention<Times | null>[] => {
    const value = isTime(reading, match, occasion) && timesOf(match.groups as Groups, part);
    if (!value) return [];
    const span = spanOf(match);
    // «с 15:00 на 16:00» leaves the first.
    const isLeft = /^со? /.test(match[0]) && !value.to && /^ на \d/.test(reading.after(span));
    return [{ ...span, value: isLeft ? null : value }];
  });
  const named = reading.take(mentions).flatMap(({ value }) => value ?? []);
  // «После 14, но до 16» and «после четырёх, с 16 до 18» each tell one span.
  const whole = named.reduce<Times>((all, one) => ({ ...all, ...one }), {});
  const { from, to } = whole;
  const isOne = named.every((one) => (one.from ?? from) === from && (one.to ?? to) === to);
  const isBackwards = named.length > 1 && !!from && !!to && from >= to;
  return named.length > 0 && isOne && !isBackwards ? whole : undefined;
}

/** «через час», «через 40 минут». */
export function readMoment(reading: Reading, now: DateTime): DateTime | undefined {
  const mentions = reading.find(FROM_NOW).map((match) => {
    const [, half, hours = '1', minutes] = match;
    const value = half ? 30 : minutes ? numberOf(minutes) : numberOf(hours) * 60;
    return { ...spanOf(match), value };
  });
  const minutes = agreed(reading.take(mentions).map(({ value }) => value));
  return minutes === undefined ? undefined : now.plus({ minutes });
}
