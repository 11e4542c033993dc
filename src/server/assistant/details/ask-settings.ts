// Answers from the shop's settings: when it is open, and what delivery costs. A clause is taken
// for such a question only when its words are accounted for.
import type { DateTime } from 'luxon';
import type { ShopSettings } from '../../../contract/shop-settings';
import { daysOf, findDays, type DayMention } from '../builtin/named-days';
import { wholeWords, type Span } from '../facts/fact';
import { deliveryText } from './details.text';
import { hoursNow, hoursOnDays, usualHours } from './hours';
import { HOW_MANY, isGrammar, OF_PRICE, OPENS_QUESTION, Reading, spanOf } from './reading';
import { readTimes } from './times';

type Topic = 'hours' | 'delivery';
type Shop = Pick<ShopSettings, 'timezone' | 'hours' | 'specialDays' | 'delivery'>;

interface SettingsAnswer {
  /** The first, if both were asked. */
  topic: Topic;
  text: string;
  /** The days that were asked about. */
  days: string[];
  /** False if more was asked than `text` tells. */
  isWhole: boolean;
}

/** Nobody asks for the hours in a longer message, or for more days than these. */
const MAX_LENGTH = 1_000;
const MAX_DAYS = 92;

const BREAK = new RegExp(
  `[?!;\\n]+|[.,](?!\\d)|(?<=[а-я•]) (?=[иа] (?:еще |что|${OPENS_QUESTION}))`,
  'g',
);

const HOW_LATE = `(?:[двс]о|[ск]) ${HOW_MANY}|(?:до|с) как[а-я]+ (?:часа|времени|пор)|допоздна`;
const OPEN = 'работаете|(?:от|за)кр(?:ыты|(?:ыва|[оы])[ею]т[ес][а-я]+)';
const SCHEDULE = '(?:график|режим|часы|время|расписание) работы';
/** These ask for the hours whatever else the clause holds. */
const SURELY_HOURS = wholeWords(`${SCHEDULE}|(?:${HOW_LATE}) (?:[а-я•]+ ){0,3}(?:${OPEN})`);
const HOURS = wholeWords(
  `${SCHEDULE}|${HOW_LATE}|${OPEN}|работа[еют][тьм]|открыто?|закрыт|график[а-я]*|режим|расписание|рабочий|выходной|круглосуточно`,
  'g',
);
const NOW = wholeWords('сейчас|щас|еще|уже');
const WEEK = wholeWords(
  'будн[а-я]+|выходным|без •+|ежедневно|каждый день|дн(?:и|ям)|[а-я]+(?:ник|ед|ерг|иц|от|ень)[ая]м',
  'g',
);
const HOURS_FILLER =
  /^(?:когда|сейчас|щас|магазин[а-я]*|салон|день|врем[яе][а-я]*|час[а-я]*|узнать|долго)$/;

const DELIVERY = wholeWords('достав[а-я]+|привез[а-я]+|курьер[а-я]*', 'g');
const PRICE = wholeWords(`${OF_PRICE}|обойдется|тариф[а-я]*|берете`, 'g');
const WHAT_SUM = `(?<!(?:за|через|[двс]о|к) )${HOW_MANY}`;
const HOW_MUCH = wholeWords(
  `${WHAT_SUM} (?:(?:у вас|будет|за|•+) )*доставк[ау]|доставка (?:[^ ]+ ){0,4}${WHAT_SUM}`,
);
/** How long it takes, or what the goods come to with it. */
const NOT_THE_TARIFF = wholeWords(
  'врем[а-я]+|дней|часов|минут|ид[еу]т|едет|ждать|занима[а-я]+|займет|длится|(?:с|без) доставк[а-я]+',
);
const DELIVERY_FILLER = /^(?:ско(?:ль)?к[ао]?|городу|сумм[аыу]|заказ[ае]?|выйдет|узнать|когда)$/;

interface Clause extends Span {
  topic: Topic | null;
  /** Its words are all accounted for. */
  isWhole: boolean;
  isEmpty: boolean;
}

const wordsOf = (text: string): string[] =>
  (text.match(/[a-zа-я\d]+/g) ?? []).filter((word) => !isGrammar(word));
const has = (pattern: RegExp, text: string): boolean => text.search(pattern) >= 0;

/** `text` has «•» for its days and times. */
function topicOf(text: string, previous: Topic | null): Pick<Clause, 'topic' | 'isWhole'> {
  const isDelivery = has(DELIVERY, text);
  const asksPrice = has(PRICE, text) || has(HOW_MUCH, text);
  if (asksPrice && !has(NOT_THE_TARIFF, text)) {
    const words = wordsOf(text.replace(DELIVERY, ' ').replace(PRICE, ' '));
    const isWhole = words.every((word) => DELIVERY_FILLER.test(word));
    if (isDelivery || (isWhole && previous === 'delivery')) return { topic: 'delivery', isWhole };
  }
  const words = wordsOf(text.replace(HOURS, ' ').replace(WEEK, ' '));
  const isWhole = words.every((word) => HOURS_FILLER.test(word));
  const followsUp = previous === 'hours' && (/•|сейчас/.test(text) || has(WEEK, text));
  // «Завтра можно?» and «во сколько будет?» are about an order.
  const isAsked = isWhole
    ? (has(HOURS, text) || followsUp) &&
      !/можно|нуж|надо|хочу|давайте|будет$|(?<![а-я])(?:он[аи]?|не)(?![а-я])(?! работаете)/.test(
        text.replace(/можно узнать/, ''),
      )
    : has(SURELY_HOURS, text) && !isDelivery;
  return { topic: isAsked ? 'hours' : null, isWhole };
}

function clausesOf({ unread }: Reading, previous: Topic | null): Clause[] {
  const ends = [...[...unread.matchAll(BREAK)].map((match) => spanOf(match).end), unread.length];
  const spans = ends.map((end, at) => ({ start: ends[at - 1] ?? 0, end }));
  const texts = spans.map(({ start, end }) =>
    unread
      .slice(start, end)
      .replace(/[?!.,;\n]/g, ' ')
      .trim(),
  );
  // A day in a clause of its own belongs to the question beside it: «а завтра, до скольки?».
  const subject = texts.map((text) => topicOf(text, null).topic).find(Boolean) ?? previous;
  return texts.map((text, at) => ({
    ...spans[at]!,
    ...topicOf(text, subject),
    isEmpty:
      !text.includes('•') && wordsOf(text).every((word) => /^(?:день|вечер|утро)$/.test(word)),
  }));
}

/** In order, with the days between the ends of «с 30 декабря по 10 января». */
function daysAsked(
  mentions: readonly DayMention[],
  { unread }: Reading,
  text: string,
  now: DateTime,
): string[] {
  const today = now.setZone('utc', { keepLocalTime: true }).startOf('day');
  const inOrder = mentions.toSorted((one, other) => one.start - other.start);
  const days = inOrder.flatMap((mention, at): DayMention[] => {
    const [from, to] = [inOrder[at - 1], mention.dates[0]];
    // On a Sunday, «в выходные» is the next weekend.
    if (mention.form === 'weekend' && to && mention.dates.length === 1)
      return [{ ...mention, dates: [6, 7].map((ahead) => to.plus({ days: ahead })) }];
    const isRange =
      from &&
      /^(?: ?- ?| по | до .*)$/.test(
        unread.slice(from.end, mention.start) +
          (text.startsWith('до ', mention.start) ? 'до ' : ''),
      );
    const first = from?.dates[0];
    if (!isRange || !first || !to) return [mention];
    const last = first > to && mention.form === 'weekday' ? to.plus({ weeks: 1 }) : to;
    // A span that has begun is told from today.
    const start = first > last ? today : first;
    const length = Math.min(last.diff(start, 'days').days + 1, MAX_DAYS + 1);
    from.dates = [];
    return [
      {
        ...mention,
        form: 'date',
        dates: Array.from({ length }, (_, ahead) => start.plus({ days: ahead })),
      },
    ];
  });
  return daysOf(days).sort();
}

export function askSettings(
  text: string,
  shop: Shop,
  now: DateTime,
  previous: Topic | null,
): SettingsAnswer | null {
  if (text.length > MAX_LENGTH) return null;
  const reading = new Reading(text, 'when');
  const folded = reading.unread;
  const mentions = findDays(folded, now.toISODate()!);
  reading.hide(mentions);
  const dated = reading.unread;
  readTimes(reading, { dayEnds: new Set(), phoneStarts: new Set() });

  const clauses = clausesOf(reading, previous);
  const answers = (['hours', 'delivery'] as const).flatMap((topic) => {
    const own = clauses.filter((clause) => clause.topic === topic);
    if (own.length === 0) return [];
    const named = mentions.filter((day) =>
      own.some(({ start, end }) => start <= day.start && day.start < end),
    );
    const days = daysAsked(named, reading, folded, now);
    const partOf = (whole: string) =>
      own.map(({ start, end }) => whole.slice(start, end)).join(' ');
    const isWeek = has(WEEK, partOf(folded)) || has(WEEK, partOf(dated));

    let reply: string | null;
    if (topic === 'delivery') reply = shop.delivery && deliveryText(shop.delivery);
    else if (isWeek) reply = usualHours(shop, now);
    else if (named.length > 0)
      reply = days.length > 0 && days.length <= MAX_DAYS ? hoursOnDays(shop, now, days) : null;
    else if (
      (has(NOW, partOf(reading.unread)) && !partOf(reading.unread).includes('•')) ||
      /^(?:вы )?открыт[ыо]\W*$/.test(partOf(folded).trim())
    )
      reply = hoursNow(shop, now);
    else reply = usualHours(shop, now);
    return reply ? [{ topic, reply, days: isWeek ? [] : days, own }] : [];
  });
  answers.sort((one, other) => one.own[0]!.start - other.own[0]!.start);
  if (!answers[0]) return null;

  const answered = new Set(answers.flatMap(({ own }) => own));
  const others = clauses.filter((clause) => !answered.has(clause) && !clause.isEmpty);
  return {
    topic: answers[0].topic,
    text: answers.map(({ reply }) => reply).join(' '),
    days: [...new Set(answers.flatMap(({ days }) => days))],
    isWhole: others.length === 0 && [...answered].every(({ isWhole }) => isWhole),
  };
}
