import type { HandoffReason } from '../../../contract/handoff';
import { courtesyFor, courtesyForSigns } from './courtesy';
import { CUES, DAMAGE, REPAIR, SUPPOSITION } from './cues';
import { phrases, plainWords, readingsOf } from './phrases';

// Tells a customer who is placing an order from one who asks about ordering.

const MONTH = '(январ|феврал|март|апрел|июн|июл|август|сентябр|октябр|ноябр|декабр)*|мая';
const NOT_GOODS = `${MONTH}|го|числа|лет|год|года|час|часа|часов|минут*|день|дня|дней|недел*|месяц*|раз|раза|р|руб|рубл*|тысяч*|размер*|вопрос*|слов*`;
const QUANTITY = `(\\d{1,3}|один|одну|одно|два|две|три|четыре|пять|шесть|семь|восемь|девять|десять|[а-я]+дцать|сорок|пятьдесят|сто|пару)(?! (${NOT_GOODS})(?![^ ])) [а-яa-z]+`;
const WANT = '(?<!не )(хочу|хотим|хотел[аи]? бы|хотелось бы|буду|будем|готов[аы]?|решил[аи]?)';
const NEED = '(?<!не )(нужно|надо|нужен|нужна|нужны)';
const BUY = '(заказать|купить|приобрести|взять|брать|заказывать|забронировать|оформить заказ на)';
const WILL_BUY = '(?<!не )(возьму|возьмем|куплю|купим|закажу|закажем)';

/** An order, whatever else the customer goes on to ask. */
const DECIDED = phrases(
  '(?<!(не|часто|всегда|обычно|редко|давно|раз|впервые) )(беру|берем|покупаю|покупаем|заказываю|заказываем)(?! (у вас|впервые|в первый|первый|часто|всегда|обычно))',
  'оформляйте|оформляем|оформите|забронируйте|зарезервируйте|отложите|заверните|(примите|запишите) заказ|запишите (меня|нас)',
  `(${WANT} ([^ ]+ ){0,3}${BUY}|${WILL_BUY}|привезите|доставьте|соберите) ([^ ]+ ){0,2}(?<!(на|в|к|до|с|за|через) )${QUANTITY}`,
  `(^|(тогда|а|и|здравствуйте|день) )(мне|нам) (бы |пожалуйста )?${QUANTITY}|^${QUANTITY} ~ пожалуйста`,
);

/** An order, unless it only leads up to a question. */
const WISHED = phrases(
  `(${WANT}|${NEED}) ([^ ]+ ){0,3}${BUY}( у вас)? (?!у вас$)[^ ]+`,
  `(${WANT}|${NEED}|давайте|дайте|сделайте) (мне |нам )?${QUANTITY}`,
  `${WILL_BUY} (?!(позже|потом|сам|сама|сами|в другом)(?![^ ]))[^ ]+|привезите|доставьте|соберите`,
);

const ASKS = phrases(
  'как|как(ой|ая|ое|ие|ую|ов|ова)|где|когда|куда|скольк*|скока|почем|что|ли|можно|можете|возмож(ен|на|но)|есть|цен[аыу]|стоимость|услови*|подскаж*|расскажите|посоветуйте|узнать|уточнить|интересует',
);

const asks = (text: string): boolean => text.includes('?') || ASKS.test(plainWords(text));

/** Whether any clause of the text places an order. One that follows «если» only supposes. */
function placesOrder(text: string): boolean {
  const clauses = text.split(/(?<=[.!?\n])/).flatMap((sentence) => {
    const parts = sentence.split(',');
    const supposed = parts.findIndex((part) => SUPPOSITION.test(plainWords(part)));
    return supposed < 0 ? parts : parts.slice(0, supposed);
  });
  if (clauses.some((clause) => !asks(clause) && DECIDED.test(plainWords(clause)))) return true;
  // A burst or a comma may break the sentence anywhere.
  const words = plainWords(clauses.join(' '));
  return !asks(text) && (DECIDED.test(words) || WISHED.test(words));
}

export type Triage =
  | { kind: 'handoff'; reason: HandoffReason }
  | { kind: 'courtesy'; text: string }
  | { kind: 'question'; text: string };

const ANGER = /[😡🤬😠😤👎💩🤮🖕]/u;
const SADNESS = /[(😞😢😭😔😟🙁☹💔]/u;

/** Each sentence up to its «если». A comma ends the supposition only where «а» or «но» follows. */
const factsIn = (text: string): string[] =>
  text
    .split(/[.!?\n]+|, (?=но |а у меня |а мне )/)
    .map((sentence) => plainWords(sentence).split(SUPPOSITION)[0]?.trim() ?? '');

function reasonToHandOff(text: string): HandoffReason | undefined {
  if (ANGER.test(text)) return 'complaint';
  const readings = readingsOf(text);
  const statements = readings
    .flatMap((reading) => [reading, ...reading.split(/[.!?\n]+/)])
    .map(plainWords);
  const facts = readings.flatMap(factsIn);
  // A burst may break a sentence between its messages.
  if (!statements.some((words) => SUPPOSITION.test(words))) facts.push(...statements);

  const asksForRepair = statements.some((words) => REPAIR.test(words));
  if (!asksForRepair && facts.some((words) => DAMAGE.test(words))) return 'complaint';

  const cued = CUES.find(
    ({ always, asFact }) =>
      statements.some((words) => always.test(words)) || facts.some((words) => asFact?.test(words)),
  );
  return cued?.reason ?? (readings.some(placesOrder) ? 'order' : undefined);
}

const courtesyIn = (text: string): string | undefined =>
  readingsOf(text)
    .map((reading) => courtesyFor(reading))
    .find((reply) => reply !== undefined);

/** Sorts a burst before the Guide is searched. A question loses its sentences of mere politeness. */
export function triage(text: string): Triage {
  const reason = reasonToHandOff(text);
  if (reason) return { kind: 'handoff', reason };

  if (plainWords(text) === '') {
    return SADNESS.test(text)
      ? { kind: 'handoff', reason: 'complaint' }
      : { kind: 'courtesy', text: courtesyForSigns(text) };
  }

  const reply = courtesyIn(text);
  if (reply) return { kind: 'courtesy', text: reply };

  const lines = text
    .split('\n')
    .filter((line) => !courtesyIn(line))
    .map((line) =>
      line
        .split(/(?<=[!.]) /)
        .filter((sentence) => !courtesyIn(sentence))
        .join(' '),
    );
  return { kind: 'question', text: lines.join('\n').trim() || text };
}
