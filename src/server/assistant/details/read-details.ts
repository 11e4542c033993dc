// The facts of an order other than its goods. What is doubtful stays unread: that costs one
// question, and a misreading costs a wrong order.
import type { DateTime } from 'luxon';
import type { Asks } from '../../../contract/message';
import type { OrderMethod } from '../../../contract/order';
import { MAX_ORDER_COMMENT_LENGTH } from '../../../contract/order-rules';
import { daysOf, findDays, type DayMention } from '../builtin/named-days';
import { wholeWords } from '../facts/fact';
import { isStreetDate, takeAddress, wholeAddress } from './address';
import { readPeople, takePhones, type People } from './people';
import { agreed, HOW_MANY, isCounted, OF_PRICE, Reading, spanOf, START } from './reading';
import { readMoment, readTimes, type Times } from './times';

/** `from` and `to` are one fact: «до 18» gives only `to`, and replaces an earlier `from`. */
interface Details extends Times, People {
  method?: OrderMethod;
  day?: string;
  address?: string;
  comment?: string;
  /** The text without these. */
  rest: string;
}

const QUOTED = '[«"“][^«»"“”\\n]{1,300}[»"”]';
const WRITE = '(?:на|под)пи(?:шите|сать)';
const WHERE = '(?:в|на) (?:открытк|записк|карточк)[еу]';
const COMMENT = new RegExp(
  `${START}(?:(?<label>(?:комментари[йи]|примечание|пожелани[ея])(?: к заказу)? ?[:-] ?)[^\\n]+|` +
    `(?:(?:${WHERE} )?${WRITE}|${WHERE}|(?:с )?надпись?ю?|подпись|текст)(?: (?:в |на |для )?[а-я]+[еи])?(?: ?[:-]? ?${QUOTED}| ?(?::| -)[^\\n]+)|` +
    `(?:${WHERE} ${WRITE}|${WRITE} ${WHERE}) [^\\n?]{2,300}(?=\\n|$))`,
  'g',
);

/** A card's text may name any day or person, so it is cut out first. */
function readComment(reading: Reading): string | undefined {
  const found = reading.find(COMMENT);
  const spans = found.map(spanOf);
  reading.cut(spans);
  const texts = spans.map((span, at) =>
    reading.quote(span).slice(found[at]?.groups?.label?.length),
  );
  return texts.join('\n').slice(0, MAX_ORDER_COMMENT_LENGTH) || undefined;
}

function takeDays(reading: Reading, now: DateTime): { day?: string; ends: Set<number> } {
  const isAsked = reading.asked === 'when';
  const isMeant = (mention: DayMention): boolean => {
    const written = reading.unread.slice(mention.start, mention.end);
    const after = reading.after(mention);
    if (mention.form === 'holiday') return false;
    // «Открытка с 8 марта» congratulates.
    if (mention.form === 'date')
      return (
        !isStreetDate(reading, mention) &&
        !(/^с \d+ [а-я]+$/.test(written) && !isAsked && !after.startsWith(' на '))
      );
    // «Ленина 12/10», «размер 1/12».
    if (mention.form === 'digits') return isAsked || !/^\d+\/\d+$/.test(written);
    if (mention.form !== 'ordinal' || written.includes('числ')) return true;
    // «Давайте второе», «для 12-го айфона».
    const isPlain = /^(?:на |к )|\d-?о?го$/.test(written) || /^ [вкс] /.test(after);
    return !isCounted(after) && !written.startsWith('для') && (isAsked || isPlain);
  };
  // The comma of «айфон 12, 25 января» lists no days.
  const text = reading.unread.replace(/(?<=\d),/g, ';');
  const mentions = findDays(text, now.toISODate()!).filter(isMeant);
  // «с субботы на воскресенье» leaves the first.
  const left = new Set(
    mentions.filter(
      (one) => /^со? /.test(text.slice(one.start, one.end)) && text.startsWith(' на ', one.end),
    ),
  );
  const standing = reading
    .take(mentions)
    .filter((mention) => !left.has(mention))
    .map((mention) =>
      mention.form === 'weekday' && mention.dates[0]?.toISODate() === now.toISODate()
        ? { ...mention, dates: mention.dates.map((date) => date.plus({ weeks: 1 })) }
        : mention,
    );
  const isClear = standing.every(({ form, dates }) => dates.length === 1 && form !== 'weekend');
  return {
    day: isClear ? agreed(daysOf(standing)) : undefined,
    ends: new Set(mentions.map(({ end }) => end)),
  };
}

const SELF = 'сам[аи]?';
const COLLECT = 'забер(?:у|е[мт])|заб[еи]?рать';
const COME = '(?:за|при|под[ъьо]?)(?:[ей]?д(?:у|ем)|скоч(?:у|им)|бегу|несу|везу)';
const PICKUP = wholeWords(
  `(?:я )?(?:самовывоз[а-я]*|(?:${SELF} )?(?:${COLLECT}|${COME})(?: (?:к вам|у вас|${SELF}|из [а-я]+|в (?:магазин|салон|мастерскую))){0,2})`,
  'g',
);
const THERE = '(?:в офис|на дом|домой|на работу)';
const DELIVERY = wholeWords(
  `(?:${THERE} )?(?:(?:с )?достав(?:(?:оч)?к[а-я]+|ьте|ит[ье])|[а-я]{0,3}вез(?:[еи]те|т?и)|курьер(?:ом)?)(?: ${THERE})?`,
  'g',
);
/** These mean a delivery only beside an address: «отправьте фото» does not. */
const SEND = wholeWords('отправ(?:ьте|ить)|пришлите', 'g');
const QUESTION = `(?<![а-я])(?:${HOW_MANY}|${OF_PRICE}|есть|ли|как|где|откуда|когда)(?![а-я])`;
const ASKS_BEFORE = new RegExp(`${QUESTION}[^,.!?•\\n]{0,20}$`);
const ASKS_AFTER = new RegExp(`^[^,.!?\\n]{0,20}${QUESTION}`);

function takeMethods(reading: Reading) {
  const isReply = reading.asked === 'method' || reading.asked === 'address';
  const find = (pattern: RegExp, value: OrderMethod) =>
    reading
      .find(pattern)
      .map((match) => ({ ...spanOf(match), value, words: match[0] }))
      // «Сколько стоит доставка?» chooses nothing.
      .filter(
        (one) => !ASKS_BEFORE.test(reading.before(one)) && !ASKS_AFTER.test(reading.after(one)),
      );

  const pickups = reading.take(find(PICKUP, 'pickup'));
  if (isReply)
    pickups.push(...reading.take(find(wholeWords(`(?:я )?${SELF}(?![ ][а-я])`, 'g'), 'pickup')));
  const named = find(DELIVERY, 'delivery');
  if (reading.asked === 'method') named.push(...find(SEND, 'delivery'));
  if (reading.asked === 'method' && named.length + pickups.length === 0)
    named.push(...find(wholeWords(THERE, 'g'), 'delivery'));
  const deliveries = reading.take(named);
  return { pickups, deliveries, isDeliveryRefused: named.length > 0 && deliveries.length === 0 };
}

/** The nouns by which a correction names a fact: «время поменяйте на 16:00». */
const LABELS: [keyof Details, RegExp][] = [
  ['day', wholeWords('дат[ау]', 'g')],
  ['from', wholeWords('время', 'g')],
  ['address', wholeWords('адрес', 'g')],
  ['address', SEND],
  ['phone', wholeWords('номер(?! ?\\d)', 'g')],
];

export function readDetails(
  text: string,
  { now, asked }: { now: DateTime; asked: Asks | null },
): Details {
  const reading = new Reading(text, asked);
  const comment = readComment(reading);
  // A name in quotes is a product's: «Пятница», «8 Марта».
  if (asked !== 'address') reading.hide(reading.find(new RegExp(QUOTED, 'g')).map(spanOf));
  const phones = takePhones(reading);
  const { day, ends: dayEnds } = takeDays(reading, now);
  const { pickups, deliveries, isDeliveryRefused } = takeMethods(reading);
  const sendings = [...deliveries, ...reading.find(SEND).map(spanOf)].map(({ end }) => end);
  const place = takeAddress(reading, sendings);
  const moment = readMoment(reading, now);
  const times = readTimes(reading, {
    dayEnds,
    phoneStarts: new Set(phones.map(({ start }) => start)),
  });
  const people = readPeople(reading, phones);

  // «Приеду к шести» beside an address is the way home, and «заберу на Ленина 5» names the shop.
  const isDelivered = deliveries.length > 0 || place !== undefined;
  const isCollected =
    isDeliveryRefused || pickups.some(({ words }) => !isDelivered || /сам|заб/.test(words));
  const method = agreed<OrderMethod>([
    ...(isCollected ? (['pickup'] as const) : []),
    ...(deliveries.length > 0 || (place && !isCollected) ? (['delivery'] as const) : []),
  ]);

  const facts = {
    method,
    ...(moment && !day && !times
      ? { day: moment.toISODate()!, from: moment.toFormat('HH:mm') }
      : { day, ...times }),
    address: place && method !== 'pickup' ? wholeAddress(reading, place) : undefined,
    ...people,
    comment,
  };
  const found = Object.fromEntries(Object.entries(facts).filter(([, value]) => value));
  for (const [fact, label] of LABELS)
    if (fact in found) reading.cut(reading.find(label).map(spanOf));
  return { ...found, rest: reading.rest() };
}
