import { WEEKDAYS } from '../../shop/language/calendar';

interface Concept {
  /** In the notation of `WordList`. */
  words?: string;
  /** Set phrases, matched between word boundaries and before single words. */
  phrases?: string;
  /** An aspect of some subject, such as its price: alone it does not say what is being asked about. */
  isAspect?: true;
  /** It may be the shop's whole trade, and then goes without saying in many entries. */
  isTrade?: true;
  /** Something done to a thing, which does not imply that the thing is for sale. */
  isAction?: true;
  /** An entry that speaks of this concept speaks of these too. */
  implies?: readonly string[];
}

const HOW_MUCH = 'ско(?:ль)?к[а-я]{0,2}';
const NUMBER = '(?:номер|телефон)\\S{0,3}';
/** Beside these, «сегодня» asks for haste. */
const HASTE = '(?:достав|привез|довез|успе|сдела|готов|получ|отправ)';

/** What customers of any shop ask about, and the ways they put it. */
export const CONCEPTS: Readonly<Record<string, Concept>> = {
  price: {
    isAspect: true,
    words: `цена =цен =стоит =стоят =стоить стоимост* =почем тариф* обойд* платн*
      допла* дорого недорог* дешев* руб рубл*`,
    phrases: `${HOW_MUCH} (?:\\S+ ){0,2}?(?:выйдет|выходит|берете|возьмете|денег)|во сколько (?:\\S+ )?(?:обойд|встан)\\S+|(?<! (?:до|со|во|за|через|на|времени) )${HOW_MUCH}(?= $)|(?<=^ )${HOW_MUCH}(?= \\S+[аз] $)|по чем|сколько за`,
  },
  free: { words: 'бесплатн* даром', implies: ['price'] },
  when: {
    isAspect: true,
    words: '=когда время времени',
    phrases: `(?<!(?:вы|сегодня) (?=\\S+ скольки $))(?:до|со?|во?|к) (?:${HOW_MUCH}|к\\S+ час[аыу])`,
  },
  duration: {
    isAspect: true,
    words: 'срок* быстро долго ждать',
    phrases: `${HOW_MUCH} (?:(?:по )?времени|дней|часов|минут|месяцев|лет|недель|длится|идет|за[нй]\\S+т|делается)|(?:за|через) (?:сколько|какое время)|как скоро`,
    implies: ['when'],
  },
  open: {
    words: `работае* =работают =работать =открыты =открыт =открыто открыва* открое*
      =открытия закрыт* закрыва* закрое* график*`,
    phrases:
      '(?:режим|график|расписание|час|время)\\S* работы|рабоч\\S+ (?:время|часы|график)|работа(?= (?:в|по|на) )|(?:вы|сегодня) (?:до|со) скольки(?= $)|(?<=^ )до скольки(?= сегодня $)',
    implies: ['when'],
  },
  weekend: { words: 'выходн* суббот* воскресен* =сб =вс', implies: ['when'] },
  weekday: {
    words: 'будн* понедельник* вторник* среда четверг* пятниц* =пн =пт',
    implies: ['when'],
  },
  daily: {
    words: 'ежедневн*',
    phrases: 'без выходных|каждый день',
    implies: ['weekend', 'weekday'],
  },
  holiday: { words: 'праздни* новогодн* =майские', phrases: 'нов(?:ый|ого|ому) год\\S*' },
  night: { words: 'ночь ночной круглосуточн*' },
  address: {
    words: `адрес находит* =находимся распол* добрат* доехать =проехать
      =ул проспект* переул*`,
    phrases: `(?:где|как) [вн]ас (?:можно )?найти|где вы(?! \\S+[еи]те )|вы где|где (?:ваш\\S* |у вас )?(?:магазин|салон|офис|точка)\\S*|куда (?:к вам )?\\S*(?:ехать|[йд]ти|ходить)|(?:как|к вам) (?:пройти|попасть)`,
  },
  parking: {
    words: 'парков* припарков* стоянк*',
    phrases: 'машину (?:\\S+ ){0,4}?п?оставить|п?оставить машину',
  },
  phone: {
    words: '=тел позвонить дозвон* связаться контакты',
    phrases: `номер\\S* телефон\\S*|у вас ${NUMBER}(?= $)|(?:ваш|дайте|скиньте|подскажите) ${NUMBER}(?: для связи)?|${NUMBER} (?:ваш|дайте|магазина|для связи)`,
  },
  site: { words: 'сайт* ссылк*' },
  online: { words: 'онлайн интернет удаленно' },
  catalog: { words: 'каталог* прайс* ассортимент* =меню' },
  photo: { words: 'фото фотк* фотограф* сфот*' },
  howToOrder: {
    phrases: `как (?:\\S+ ){0,3}?(?:(?:сделать|оформить) заказ|заказ\\S*ть|купить)|оформление заказа|(?:хочу|хотел\\S* бы) (?:сделать|оформить) заказ`,
  },
  delivery: {
    isAction: true,
    words: `достав* привез* привоз* довез* довоз* отвез* возит* возим везет* курьер*`,
  },
  shipping: {
    words: 'посылк* пересыл* межгород* иногородн* регион* сдэк* =почтой',
    phrases:
      '(?:в|из) друг\\S+ город\\S*|по (?:всей )?(?:россии|стране)|почт\\S+ россии|транспортн\\S+ компани\\S+',
    implies: ['delivery'],
  },
  suburb: {
    words: 'пригород* загород* область посел* деревн* дача =км километр*',
    phrases: 'за (?:предел\\S+ )?город\\S*',
  },
  urgent: {
    words: 'срочн* экспресс* побыстрее быстрее ускор*',
    phrases: `(?:в )?день (?:в день|заказа|обращения)|в тот же день|(?:сегодня|сейчас)(?=.{0,60} ${HASTE})|(?<= ${HASTE}.{0,60})(?:сегодня|сейчас)`,
    implies: ['duration'],
  },
  pickup: {
    words: 'самовывоз* забра* забер* забира* пвз',
    phrases: 'пункт\\S* выдачи',
  },
  notice: { words: 'сообщ* уведом* предупре* смс*' },
  minimum: {
    words: 'миним*',
    phrases: '(?<!бесплатн.{0,40})от какой суммы(?!.{0,40} бесплатн)',
  },
  pay: {
    words: 'опла* запла* плати* =плачу платеж* распла* рассчитат* расчет деньги',
  },
  card: { words: 'карта карточк* терминал*', implies: ['pay'] },
  cash: { words: 'нал налик* наличн* наличк*', implies: ['pay'] },
  transfer: { words: 'сбп перевод перевест* переведу qr куар*', implies: ['pay'] },
  onReceipt: {
    words: 'наложенн*',
    phrases: '(?:при|после) получени[ия]|по факту',
  },
  prepayment: { words: 'предоплат* аванс*', implies: ['pay'] },
  instalments: { words: 'рассрочк* =частями =долями кредит', implies: ['pay'] },
  receipt: { words: 'чек' },
  business: {
    words: 'юрлиц* =ооо =ип организаци* безнал* =счет =счету ндс',
    phrases: 'юр(?:идическ\\S+)? лиц\\S*',
  },
  return: {
    isAction: true,
    words: 'возвра* вернут* верну вернете обмен*',
    phrases:
      '(?:сда|прим|прин|возьм)\\S+ (?:обратно|назад)|(?:обратно|назад) (?:сда|прим|прин|возьм)\\S+|\\S\\Sмен[ия]ть(?= на друг)',
  },
  change: {
    isAction: true,
    words: 'замен* помен* смени* смена меняе* меняю* =менять измен*',
  },
  cancel: { words: 'отмен* отказат* откаж* передума*' },
  reschedule: { words: 'перенес* перенос переноси*' },
  booking: {
    words: 'запись записат* запиш* записыва* брон* заброн* резерв* зарезерв* отлож* придерж*',
  },
  defect: { words: 'брак бракован* дефект*' },
  discount: { words: 'скид* акци* распродаж*' },
  promoCode: { words: 'промокод* промик* купон*', implies: ['discount'] },
  bonus: { words: 'бонус* балл кешб* кэшб* лояльност*' },
  gift: { words: 'подар* дарить' },
  voucher: { words: 'сертификат*', phrases: 'подарочн\\S+ карт\\S+', implies: ['gift'] },
  note: { words: 'открытк* открыточ* записк*' },
  packaging: { words: 'упак* запак* заверн*' },
  anonymous: { words: 'аноним*', phrases: 'от кого' },
  rental: { isAction: true, isTrade: true, words: 'аренд* прокат* напрокат' },
  repair: { isAction: true, isTrade: true, words: 'ремонт* отремонт* почин* чини*' },
  install: { isAction: true, isTrade: true, words: 'установ* монтаж*' },
  care: { isAction: true, words: 'уход ухаж*' },
  keep: { isAction: true, words: 'хран* сохран* годност* дольше подольше' },
  tryOn: { words: 'примерк* примери* примеря* помери*' },
  genuine: { words: 'оригинал* подлинн* поддел* настоящ* =паль' },
  ingredients: { words: 'состав ингредиент*', phrases: 'из чего' },
  origin: { words: '=откуда производ*' },
  reason: { isAspect: true, words: '=почему =зачем' },
  child: { words: 'ребен* дети =детям =детьми детск* малыш* сын доч*' },
  cat: { words: 'кот кошк* кошач* котен* котят*' },
  dog: { words: 'собак* собач* пес щен*' },
  pensioner: { words: 'пенси* пожил*' },
  foreign: { words: 'иностран* зарубеж* загран*', phrases: 'за границ\\S+' },
  birthday: { words: '=др именин*', phrases: 'д(?:ень|ня|ню|нем) рожден\\S+' },
  custom: {
    words: 'индивидуальн* персональн*',
    phrases: '(?:на|под) заказ(?= $| (?:дела|мож))',
  },
  own: { phrases: 'со сво(?:им|ей|ими)' },
  dealWith: {
    isAspect: true,
    phrases: `работае(?:те|м)(?= со? (?!\\d|#|утра|${WEEKDAYS.join('|')}))`,
  },
};

/** The concept behind a term's id, if it stands for one. */
export const conceptOf = (id: string): Concept | undefined =>
  id.startsWith('#') ? CONCEPTS[id.slice(1)] : undefined;
