import {
  WEEKDAYS,
  type DayHours,
  type SpecialDay,
  type Weekday,
} from '../../../../contract/shop-settings';

export const shopText = {
  about: 'О магазине',
  name: 'Название',
  nameHint: 'Его видят покупатели в чате на сайте.',
  notSet: 'Не указано',
  timezone: 'Часовой пояс',
  hours: 'Часы работы',
  hoursHint: 'Когда магазин закрыт, ассистент скажет покупателю, во сколько ответит сотрудник.',
  noHours: 'Пока не указаны.',
  hoursRule:
    'Если конец раньше начала, магазин работает за полночь. С 00:00 до 00:00 — круглосуточно.',
  opens: (day: string): string => `${day}: открытие`,
  closes: (day: string): string => `${day}: закрытие`,
  dayOff: 'Выходной',
  sameEveryDay: 'Везде как в понедельник',
  specialDays: 'Особые дни',
  specialDaysHint: 'Праздники, отпуск, сокращённый день. В эти дни обычные часы не действуют.',
  noSpecialDays: 'Пока нет.',
  firstDay: 'Первый день',
  lastDay: 'Последний день',
  lastDayHint: 'Пусто, если день один',
  wrongDay: 'Укажите день, месяц и год',
  wrongLastDay: 'Не раньше первого дня',
  note: 'Повод',
  isOpen: 'Работаем',
  addDay: 'Добавить особый день',
  removeDay: 'Удалить особый день',
  delivery: 'Доставка',
  byPerson: 'Цену доставки называет сотрудник',
  fixed: 'У доставки постоянная цена',
  price: 'Цена доставки, ₽',
  priceShown: 'Цена',
  freeFrom: 'Бесплатно при заказе от, ₽',
  freeFromShown: 'Бесплатно',
  fromSum: (sum: string): string => `при заказе от ${sum}`,
  optional: 'Необязательно',
  wrongSum: 'Укажите сумму цифрами, например 350',
};

export const DAY_NAMES: Record<Weekday, string> = {
  mon: 'Понедельник',
  tue: 'Вторник',
  wed: 'Среда',
  thu: 'Четверг',
  fri: 'Пятница',
  sat: 'Суббота',
  sun: 'Воскресенье',
};

export function hoursText(hours: DayHours): string {
  if (!hours) return shopText.dayOff;
  return hours.from === hours.to ? 'Круглосуточно' : `${hours.from}–${hours.to}`;
}

/** Neighbouring days with the same hours share a row. */
export function weekRows(week: Record<Weekday, DayHours>): [string, string][] {
  const runs: { first: Weekday; last: Weekday; hours: string }[] = [];
  for (const day of WEEKDAYS) {
    const [run, hours] = [runs.at(-1), hoursText(week[day])];
    if (run?.hours === hours) run.last = day;
    else runs.push({ first: day, last: day, hours });
  }
  return runs.map(({ first, last, hours }) => [
    first === last ? DAY_NAMES[first] : `${DAY_NAMES[first]} — ${DAY_NAMES[last].toLowerCase()}`,
    hours,
  ]);
}

const dates = new Intl.DateTimeFormat('ru', { dateStyle: 'long', timeZone: 'UTC' });

export const specialDayRow = ({ from, to, hours, note }: SpecialDay): [string, string] => [
  dates.formatRange(Date.parse(from), Date.parse(to || from)),
  [hoursText(hours), note].filter(Boolean).join(' · '),
];

/** The zones that a Russian-speaking shop is likely to be in, from west to east. */
export const ZONES: Record<string, string> = {
  'Europe/Berlin': 'Берлин',
  'Europe/Kaliningrad': 'Калининград',
  'Europe/Moscow': 'Москва, Санкт-Петербург',
  'Europe/Minsk': 'Минск',
  'Europe/Samara': 'Самара, Саратов',
  'Asia/Yerevan': 'Ереван',
  'Asia/Tbilisi': 'Тбилиси',
  'Asia/Yekaterinburg': 'Екатеринбург, Уфа, Пермь',
  'Asia/Almaty': 'Алматы, Астана',
  'Asia/Tashkent': 'Ташкент',
  'Asia/Omsk': 'Омск',
  'Asia/Bishkek': 'Бишкек',
  'Asia/Krasnoyarsk': 'Красноярск, Новосибирск',
  'Asia/Irkutsk': 'Иркутск',
  'Asia/Yakutsk': 'Якутск, Чита',
  'Asia/Vladivostok': 'Владивосток, Хабаровск',
  'Asia/Magadan': 'Магадан, Южно-Сахалинск',
  'Asia/Kamchatka': 'Петропавловск-Камчатский',
};

export const zoneText = (zone: string): string => ZONES[zone] ?? zone;
