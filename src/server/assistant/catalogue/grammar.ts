// The words that shopping for anything is done in. No trade's own words belong here.
// Every pattern is for one lower-case word with «е» for «ё», unless it is made by `phrases`.
import { partOfSpeech } from '../../shop/language/morphology';
import { phrases } from '../builtin/phrases';
import { termOf } from '../retrieval/terms';

const oneOf = (words: string): RegExp =>
  new RegExp(`^(?:${words.trim().split(/\s+/).join('|').replaceAll('*', '[а-я]*')})$`);

/** The endings of a noun, of an adjective, and of «банка», «банок» and «баночка». */
const CASE = '(?:[аыуе]|о[вмй])?';
const QUALITY = '[аоуыи][а-я]{1,2}';
const KA = '(?:[ое]ч?е?)?к*';

export const isAdjective = (word: string): boolean =>
  word.length > 4 &&
  (partOfSpeech(word) === 'adjective' ||
    /(?:[нкхчшщж]яя|[^аеи]н(?:юю|ее|ие)|[жч]ь[яюие]й?)$/.test(word));

/** The ending alone takes «разбил» for a noun. */
export const isNoun = (word: string): boolean =>
  partOfSpeech(word) === 'noun' && !/^(?:раз|у|по|за|вы|про|от).+[ия]л$/.test(word);

export const PREPOSITION = oneOf('в во на с со из для от к под по за до у против');
/** After one of these comes what a thing is for, and not what it is. */
export const PURPOSE = oneOf('для от к под на по против');
export const CONJUNCTION = oneOf(', \\+ и или либо а еще также');
export const SENTENCE_END = /^[.!?;\n]$/;
export const SIZE_LETTERS = /^(?:x{0,3}[sl]|m|[смл])$/;
export const COLOUR = oneOf(
  '(?:бел|черн|красн|син|голуб|зелен|желт|сер|розов|оранжев|фиолетов|сиренев|бежев|коричнев)(?:еньк)?[аеиоуыюя][а-я]{1,2}',
);

export const UTMOST = oneOf('сам[ыаоу]* всего всех');
/** «Больше ничего» compares nothing, as «а больше есть?» does. */
export const DOUBTFUL_DEGREE = oneOf('больше меньше выше ниже легче');
export const OTHERS = oneOf('какие други* разные');
/** «Розы цвета фуксии»: it stands between goods and what tells them apart. */
export const TRAIT = oneOf(
  `размер* цвет(?!ы$|ов$)${CASE} вкус${CASE} фирм[аы] марк[аиу] бренд* сорта?`,
);

/** What goods are counted or described in. It need not be in their name. */
export const CONTAINER = oneOf(`
  шт шту[кч]* пач${KA} упаков${KA} короб${KA} бан${KA} бутыл${KA} меш${KA} вет${KA} кус${KA} баллон* тюбик*
  пакет(?:ик)?${CASE} рулон${CASE} порци* флакон* канистр* комплект${CASE} пар[аыу]? квадрат${CASE} модел[ьи]
  объем${CASE} вес${CASE} длин${CASE} высот${CASE} ростом? номер артикул* арт кг литр* метр${CASE} грамм${CASE}`);

const SMALL_TALK = oneOf(`
  прив здрас* девочки девушки ого ух ой ага угу эх хм стоп нынче ночи тысяч* руб рубл* р деньг* денег бюджет* предел*
  район[еа] максимум минимум около итог* выйд* выход[ия]т обойд* встан* сумм* просите стои* стоят цен[аыуе] ценам ценник* прайс* почем
  платн* посчита* подсчита* рассчита* остал* завез* появил* закончил* привезли ассортимент* выбор* посовет* предлож* порекоменд* интересн*
  видел[аи]? отлож* забронир* бер(?:у|ем|ите) заберу привезите идет идут ту же такую готов${QUALITY} свеж* красив* хорош* прост(?:еньк)?${QUALITY}
  качествен* подар(?:ок|ка|очек) любит сайте наличи* складе? вместе понял[аи]? дорого дороговато слушайте жаль жалко супер отлично класс ближайш*`);

const IDLE = oneOf('сколько шт шту[кч]* кг сейчас щас сегодня завтра точно вариант* прода* получ*');

export const isFiller = (word: string): boolean =>
  SMALL_TALK.test(word) ||
  PREPOSITION.test(word) ||
  TRAIT.test(word) ||
  (termOf(word)?.kind ?? 'light') === 'light';
/** «Сколько», «сейчас», «размеры»: it adds nothing to a question about what was just spoken of. */
export const isIdle = (word: string): boolean =>
  isGrammar(word) ||
  SMALL_TALK.test(word) ||
  TRAIT.test(word) ||
  OTHERS.test(word) ||
  IDLE.test(word);
export const isGrammar = (word: string): boolean => word.length < 2 || termOf(word) === null;

/** A question that has goods in it, and is about something else. */
export const OTHER_TOPIC = oneOf(`
  достав* курьер* самовывоз* оплат* оплач* скидк* скидоч* уступ* отдадите опт оптом акци[яию] рассроч* кредит* гаранти*
  верн[иу]т* возврат* обмен* брак* срок* состав отлича* разниц* фото* где когда почему зачем откуда через долго времени
  вчера позавчера (?:заказыва|заказа|покупа|купи|бра|взя|получи)л[аи]?`);

export const ASKS_PRICE = phrases(
  'почем|цен[аыуе]м?|ценник*|стоимост*|прайс*|платно|по деньгам|*счита[йт]*|обойд*',
  '(?:сколько|че|что) ~ (?:сто[ия]*|вы[йх]*д*|получ*|встанет|отдать|денег|рублей)|какая сумма',
  '(?:сто[ия]т|выйдет|будет|за [^ ]+) ~ сколько|сколько (?:за|будет|вместе|возьмете|берете)',
);
/** With a sum of money, these bargain. */
export const CONCEDES = '(отда|сдела|уступ|прода|скин)[а-я]+те';
export const BARGAINS = phrases(CONCEDES, 'договоримся|если');
export const ASKS_SUM = phrases('вместе|всего|итог*|за все|в сумме|посчита*|выйд*|получ*');
export const ASKS_HOW_MUCH = phrases('сколько');
const ON_SALE = 'наличи*|прода[ею]те|продаж*|завез*';
export const ASKS_STOCK = phrases(
  ON_SALE,
  'есть|име[ею]тся|остал*|привезли|появил*|закончил*|быва[ею]т|найдется',
);
/** Said of goods and of nothing else, unlike «есть» or «сколько стоит». */
export const ASKS_GOODS = phrases(ON_SALE, 'почем');
export const ASKS_CHOICE = phrases(
  'какие|как* ~ есть|вариант*|ассортимент*|покаж*|посовет*|предлож*|нибудь|что ~ есть',
);
export const ASKS_HOW = phrases(
  'как(?! (?:по|насчет|раз|у вас))|чем|можно ли|подойд*|подход*',
  'чего|что (?:такое|входит|внутри)|сколько [а-я]+ть',
  'как[ао]* ~ (?:цвета?|вес|объем|длин*|высот*|фирм*)',
);

export interface Degree {
  by: 'price' | 'size';
  sign: 1 | -1;
  /** «Подлиннее», as against «длинный». */
  isComparative: boolean;
}

const DEGREES: [Degree['by'], Degree['sign'], plain: RegExp, comparative: RegExp][] = [
  [
    'price',
    -1,
    oneOf('дешев* недорог* бюджетн* эконом(?:н|ичн)*'),
    oneOf('(?:по)?дешевле попроще (?:по)?бюджетнее'),
  ],
  ['price', 1, oneOf(`дорог${QUALITY}`), oneOf('(?:по)?дороже посолиднее получше')],
  [
    'size',
    1,
    oneOf('больш(?!е$)* огромн* крупн(?!ее)* длинн(?!ее)* высок*'),
    oneOf('(?:по)?(?:больше|длинн?ее|выше|крупнее|шире|тяжелее|мощнее)'),
  ],
  [
    'size',
    -1,
    oneOf(`мал(?:еньк)?(?!ыш|ин)${QUALITY} небольш* коротк* мелк(?!о[мв]$)${QUALITY}`),
    oneOf('(?:по)?(?:меньше|короче|ниже|мельче|легче)(?<!^короче)'),
  ],
];

export function degreeOf(word: string): Degree | undefined {
  for (const [by, sign, plain, comparative] of DEGREES) {
    const isComparative = comparative.test(word);
    if (isComparative || plain.test(word)) return { by, sign, isComparative };
  }
  return undefined;
}

/** How the words before a sum bound the price. */
export const BOUNDS: [bound: 'most' | 'least' | 'about', words: RegExp][] = [
  [
    'most',
    /(?:^| )(?:до|не (?:дороже|больше|более|выше)|(?<!не )дешевле|пределах|максимум|бюджет[а-я]*|уложиться в)$/,
  ],
  ['least', /(?:^| )(?:от|дороже|не дешевле|минимум)$/],
  ['about', /(?:^| )(?:за|на|около|районе|примерно)$/],
];
