// Tells a report of something that happened from a question, by the tense and person of its verbs.
// The Guide says how things usually go, so it cannot answer what did happen.
import type { HandoffReason } from '../../../contract/handoff';
import { PRAISE } from './courtesy';
import { MY, PURCHASE } from './cues';
import { phrases, plainWords } from './phrases';

const STAFF = 'курьер|водитель|мастер|менеджер|продавец';
const PREFIX = '(по|за|пр[ио]|пере|вы|на|о[тб]|ра[зс]|до|и[зс])';
const GONE = '[а-я]{0,4}(ш(ел|л[аои])|(вез|нес)(л[аои])?)';
/** Wishing and looking around are no events: «нашла у вас на сайте букет». */
const MUSED = '(хотел|посоветовал|наш[ел]|выбрал|остались|[а-я]{0,3}(виде|смотре|чита|нрави)л)';
/** Nouns end in -л too, so a bare ending is not enough: «материал», «детали». */
const PAST = `(?!${MUSED}|(дет|пед|мед)али|[а-я]{0,9}(моб|ф)или?(?![^ ]))([а-я]{2,}л(ся|[аои]сь)|[а-я]{2,}[аияыу]ли|${PREFIX}[а-я]+([иуя]л[ао]?|[а-я]ала?)|${GONE})(?! бы)`;

const HAPPENED = phrases(PAST, `(я|мы|она?|${STAFF}) (?!${MUSED})[а-я]{2,}л[аи]?(?! бы)`);
const FAILS = phrases('не [а-я]{2,}([еи]т|[аяую]т)(ся)?', 'не [а-я]{2,}л[аои]?(с[ья])?|перестал*');

/** The customer's side of a deal, in the past tense. */
const BOUGHT = phrases(
  '((заказ|оформ|опла[тч]|заплат|(по)?куп|запис|(за)?бронир|передум)[а-я]{1,5}л|(сда(ва)?|бра|переве)л)[аи]?(с[ья])?(?! бы)',
);
/** The shop's side, which is told with no subject: «с меня взяли». */
const SERVED = phrases(
  '(?<!мы )(достави|присла|отправи|списа|сня|взя|содра|верну|выда|отда|прода|положи|обеща|вручи|собра|начисли|ответи|[а-я]{2,4}звони)л(и|[аои]сь)(?! бы)',
  'оказал(ся|[аои]сь)|долж* был[аои]?',
);
const ARRIVED = phrases(
  '(?<!(я|мы) )(привез(л[аи])?|(при|до|про|у)(ш(ел|л[аои])|ехал[аои]?))(?! бы)|получил[аи]?',
);
/** Whatever these did or fail to do is the shop's business. */
const OURS = phrases(`вы|у вас|ваш*|${STAFF}|сайт|ссылка|промокод|оплата|деньги|${PURCHASE}`);
const MINE = phrases(`мне|меня|нам|${MY}`);
const SPOILT = phrases(
  '(слома|разби|порва|испор[тч][ие]|повре[дж]+[ие]|помя|отклеи|отвали|тресну|лопну|[зу]а?вя|растая|просроче)((л|нн|[нт][аоы])*|[нт])|засох*|прокис*|протек*',
);
/** It went otherwise than it should have. */
const AMISS = phrases(
  '[^ ]+ (но|а)(?! (?!не )[^ ]+те)|не|нет|вместо|только|без|дважды|два раза|лишн*|с (меня|нас|карты)|опозда*|перепута*|забыли',
);
/** Nobody writes how a thing arrived unless to thank or to complain: «привезли рваный мешок». */
const DESCRIBED = phrases(
  '[а-я]{3,}л[аои]? ([^ ]+ )?([а-я]{2,}([ыои]й|ая|ое|ые|ую)|с [а-я]+о[йм])',
);
const LET_DOWN = phrases('перестал*|не понрав*');
const ATTRIBUTES = new RegExp(phrases('[а-я]+([ыо]й|ая|ое|ы[ех]|ую|ого)'), 'g');
const AT_THE_DOOR = phrases(
  '(я|мы|стою|стоим) (уже )?((у|возле|около|перед|под) (двер|вход|магазин|вас)*|на месте)',
  '(я|мы|стою|а|но) ~ (у вас|тут|там|дверь|вы) ~ (закрыт[аоы]|заперт[аоы]|никого)',
);

const ASKS = phrases(
  'как(?!ао)*|где|когда|куда|скольк*|скока?|почем|что|чем(?! на)|ли|можно|возмож*|есть|цен[аыу]|стоимость|узнать|интересует',
  '(?<!(в|на|о|при) )[а-я]+[^к ]ете(сь)?|[а-я]+(скаж|совету)[ий]те',
);
const WANTS = phrases('хо[чт]*|нуж(ен|н[аоы])|надо|ищу|давайте|(?!извините|простите)[а-я]{3,}ите');
/** These ask nothing that the Guide could know. */
const OUTCRY = new RegExp(
  phrases('что (теперь |мне )?(делать|такое|это)|это что|как (так|быть)|почему'),
  'g',
);
const ASKS_FOR_WORK = phrases(
  '(?!верн|замен|помен|обмен)[а-я]{3,}[еи]те|(по)?чинить|*ремонт*|скольк*|почем|цена',
);

export const asks = (text: string): boolean => text.includes('?') || ASKS.test(plainWords(text));

/** A deal that has been made is told of, and not merely asked about, as in «пионы привезли?». */
function dealIn(fact: string): HandoffReason | undefined {
  const words = plainWords(fact);
  const clauses = fact.split(',');
  const hasEvent = (clause: string): boolean => {
    const said = plainWords(clause);
    const isTold = MINE.test(said) || !asks(clause);
    return (
      OURS.test(said) &&
      (HAPPENED.test(said) ? isTold || FAILS.test(said) : FAILS.test(said) && !asks(clause))
    );
  };
  const isAmiss = AMISS.test(words) || SPOILT.test(words);
  const arrivals = clauses.filter((clause) => ARRIVED.test(plainWords(clause)));
  const isOwn = isAmiss || MINE.test(words) || OURS.test(words);
  if (SERVED.test(words) || arrivals.some((clause) => isOwn || !asks(clause))) {
    const isFaulted = DESCRIBED.test(words) && !asks(fact) && !PRAISE.test(words);
    return isAmiss || isFaulted ? 'complaint' : 'order';
  }
  if (BOUGHT.test(words)) return SPOILT.test(words) ? 'complaint' : 'order';
  if (clauses.some(hasEvent)) return isAmiss ? 'complaint' : 'order';
  return AT_THE_DOOR.test(words) ? 'order' : undefined;
}

/**
 * Why a person should take a text that reports something, if it does. `facts` are its sentences
 * without their suppositions. To a shop that `repairs` things, a broken one is work and no complaint.
 */
export function reportIn(
  text: string,
  facts: readonly string[],
  repairs: () => boolean,
): HandoffReason | undefined {
  const deals = facts.map(dealIn);
  if (deals.includes('complaint')) return 'complaint';

  const words = plainWords(text);
  const stated = facts.map(plainWords);
  const isQuestion = asks(text) || WANTS.test(words);
  const isOutcry = !ASKS.test(words.replace(OUTCRY, '')) && words.search(OUTCRY) >= 0;
  const tellsOf = (event: RegExp): boolean => stated.some((fact) => event.test(fact));
  // In a question, «разбитый экран» names a kind of thing, and «экран разбит» tells of one.
  const isBroken = isQuestion
    ? stated.some((fact) => SPOILT.test(fact.replace(ATTRIBUTES, '')))
    : tellsOf(SPOILT) || tellsOf(LET_DOWN);
  if (isBroken && (isOutcry || !ASKS_FOR_WORK.test(words)) && !repairs()) return 'complaint';
  if (deals.includes('order')) return 'order';
  // What leads up to a question is its background: «уронил телефон, сколько стоит экран?».
  const isEvent = tellsOf(HAPPENED) || tellsOf(FAILS);
  return isEvent && !isQuestion && words.includes(' ') ? 'unknown' : undefined;
}
