// Sorts a message before the Guide is searched: for a person, mere politeness, or a question.
import type { HandoffReason } from '../../../contract/handoff';
import { MONTHS } from '../../shop/language/calendar';
import type { Entry } from '../engine';
import { perEntry } from '../facts/extract-facts';
import { SMALL_NUMBER } from '../facts/number-words';
import { termsOf } from '../retrieval/terms';
import { courtesyFor, courtesyForSigns } from './courtesy';
import { CUES, SUPPOSITION } from './cues';
import { phrases, plainWords, readingsOf } from './phrases';
import { asks, reportIn } from './reports';
import { exampleFor } from './word-for-word';

const NOT_GOODS = `${MONTHS.join('|')}|го|числа|лет|года?|час(а|ов)?|минут*|день|дн(я|ей)|недел*|месяц*|раза?|р|руб*|тысяч*|размер*|вопрос*`;
const QUANTITY = `(\\d{1,3}|${SMALL_NUMBER}|одн[уо]|[а-я]+дцать|сорок|пару)(?! (${NOT_GOODS})(?![^ ])) [а-яa-z]+`;
const WANT =
  '(?<!не )(хо(чу|тим)|хотел* бы|буд(у|ем)|готов[аы]?|решил[аи]?|давайте|нуж(ен|н[аоы])|надо)';
const BUY =
  '(зака(зать|зывать)|купить|приобрести|взять|брать|забронировать|(оформить|сделать) заказ)';
const WILL_BUY = '(?<!не )((возьм|закаж)(у|ем)|куп(лю|им)|привезите|доставьте|соберите)';
const COUNTED = `([^ ]+ ){0,2}(?<!(на|в|к|до|с|за|через) )${QUANTITY}`;

/** An order, whatever else the customer goes on to ask. */
const DECIDED = phrases(
  '(?<!(не|часто|всегда|обычно|раз) )(бер(у|ем)|(покупа|заказыва)(ю|ем))(?! (у вас|впервые|в первый|часто))',
  'оформ(ляйте|ляем|ите)|забронируйте|отложите|заверните|(примите|запишите) (заказ|меня|нас)',
  `(${WANT} ([^ ]+ ){0,3}${BUY}|${WILL_BUY}) ${COUNTED}`,
  `(^|(тогда|а|и|здравствуйте|день) )(мне|нам) (бы |пожалуйста )?${QUANTITY}|^${QUANTITY} ~ пожалуйста`,
);

/** An order, unless it only leads up to a question. */
const WISHED = phrases(
  `${WANT} ([^ ]+ ){0,3}${BUY}|(${WANT}|дайте|сделайте) (мне |нам )?${QUANTITY}`,
  `${WILL_BUY} (?!(позже|потом|сам[аи]?|в другом)(?![^ ]))[^ ]+|привезите$`,
  '(мне|нам) бы (?![а-я]+т[ьи](ся)?( |$)|хотел)[^ ]+',
);

/** An order that is put politely, as a question. */
const PROPOSED = phrases(
  `(?<!(как|где|когда|ли) )можно (мне |у вас )?(${BUY} ${COUNTED}|${QUANTITY}|(оформить|сделать) заказ$)`,
  `^${QUANTITY}( [^ ]+){0,6} можно ${BUY}$`,
);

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
  return asks(text) ? PROPOSED.test(words) : DECIDED.test(words) || WISHED.test(words);
}

type Triage =
  | { kind: 'handoff'; reason: HandoffReason }
  | { kind: 'courtesy'; text: string }
  | { kind: 'question'; text: string; isBuying: boolean };

const ANGER = /[😡🤬😠😤👎💩🤮🖕]/u;
const SADNESS = /[(😞😢😭😔😟🙁☹💔]/u;

/** Each sentence up to its «если». A comma ends the supposition only where «а» or «но» follows. */
const factsIn = (text: string): string[] =>
  text.split(/(?<=[.!?\n])(?![.!?\n])|, (?=но |а у меня |а мне )/).map((sentence) => {
    const words = sentence.split(',').map(plainWords).join(' , ');
    const [fact = ''] = words.split(SUPPOSITION, 1);
    return fact === words && sentence.includes('?') ? `${fact}?` : fact;
  });

function cuedIn(readings: readonly string[]): HandoffReason | undefined {
  const statements = readings
    .flatMap((reading) => [reading, ...reading.split(/[.!?\n]+/)])
    .map(plainWords);
  const facts = readings.flatMap(factsIn).map(plainWords);
  // A burst may break a sentence between its messages.
  if (!statements.some((words) => SUPPOSITION.test(words))) facts.push(...statements);
  return CUES.find(
    ({ always, asFact }) =>
      statements.some((words) => always.test(words)) || facts.some((words) => asFact?.test(words)),
  )?.reason;
}

const isOnRepairs = perEntry(({ subject }) => termsOf(subject).includes('#repair'));
const repairers = new WeakMap<readonly Entry[], boolean>();

function offersRepairs(guide: readonly Entry[]): boolean {
  const repairs = repairers.get(guide) ?? guide.some(isOnRepairs);
  repairers.set(guide, repairs);
  return repairs;
}

const courtesyIn = (text: string): string | undefined =>
  readingsOf(text)
    .map((reading) => courtesyFor(reading))
    .find((reply) => reply !== undefined);

/**
 * A question loses its sentences of mere politeness. With the `guide`, an example's own question is
 * a question unless it calls for a person, and a broken thing is no complaint to a repair shop.
 */
export function triage(text: string, guide: readonly Entry[] = []): Triage {
  const readings = readingsOf(text);
  const cued = ANGER.test(text) ? 'complaint' : cuedIn(readings);
  if (cued !== 'person' && guide.length > 0 && exampleFor(guide, text)) {
    return { kind: 'question', text, isBuying: false };
  }
  if (cued && cued !== 'order') return { kind: 'handoff', reason: cued };

  if (plainWords(text) === '') {
    return SADNESS.test(text)
      ? { kind: 'handoff', reason: 'complaint' }
      : { kind: 'courtesy', text: courtesyForSigns(text) };
  }
  const reply = cued ? undefined : courtesyIn(text);
  if (reply) return { kind: 'courtesy', text: reply };

  const isBuying = readings.some(placesOrder);
  const reports = readings.map((one) => reportIn(one, factsIn(one), () => offersRepairs(guide)));
  // «Брала у вас в мае, хочу заказать ещё» is a new order, with its background.
  const reported = reports.find((reason) => reason === 'complaint' || (reason && !isBuying));
  const reason = reported === 'complaint' ? reported : (cued ?? reported);
  if (reason) return { kind: 'handoff', reason };

  const lines = text
    .split('\n')
    .filter((line) => !courtesyIn(line))
    .map((line) =>
      line
        .split(/(?<=[!.]) /)
        .filter((sentence) => !courtesyIn(sentence))
        .join(' '),
    );
  return { kind: 'question', text: lines.join('\n').trim() || text, isBuying };
}
