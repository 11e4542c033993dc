import { formatCount, plural, pluralForm } from '../../model/plural';

const inDays = (days: number): string => plural(days, ['день', 'дня', 'дней']);
const inOrders = (count: number): string => plural(count, ['заказ', 'заказа', 'заказов']);
const lastDays = (days: number): string =>
  `${pluralForm(days, ['последний', 'последние', 'последние'])} ${inDays(days)}`;

export const analyticsText = {
  title: 'Аналитика',
  heading: 'Аналитика чатов',
  sample: 'Пример данных',
  withSamples: 'Включая примеры чатов',
  activity: 'Активность чатов',
  activityHint: (days: number): string => `Количество чатов за ${lastDays(days)}`,
  activityToday: 'Количество чатов за сегодня',
  period: (days: number): string => `Выберите период: ${inDays(days)}`,
  chats: (count: number): string => plural(count, ['чат', 'чата', 'чатов']),
  totalChats: 'Всего чатов',
  activeChats: 'Активных чатов',
  messagesToday: 'Сообщений сегодня',
  loading: 'Загрузка аналитики...',
  loadFailed: 'Не удалось загрузить аналитику',
  refreshFailed: 'Не удалось обновить данные.',
  retry: 'Повторить',
  empty: 'За этот период клиенты не писали',
  emptyHint: 'График появится, когда придёт первое сообщение.',
  load: 'Нагрузка по часам',
  loadHint: (peak: number): string => `Чаще всего клиенты пишут с ${peak}:00 до ${peak + 1}:00`,
  hourSpan: (hour: number): string => `${hour}:00–${hour + 1}:00`,
  messages: (count: number): string => plural(count, ['сообщение', 'сообщения', 'сообщений']),
  waitingNow: 'Ждут ответа сейчас',
  nobodyWaits: 'Никто не ждёт',
  waitingHint: 'Им нужен человек. От периода не зависит',
  customers: 'Клиентов',
  longest: 'Дольше всех',
  halfWait: (wait: string): string => `Половина ждёт ${wait} и дольше`,
  justNow: 'меньше минуты',
  peopleWait: 'Как быстро отвечают люди',
  assistantWait: 'Как быстро отвечает ассистент',
  waitHint: (count: number): string =>
    `Учтено ${plural(count, ['обращение', 'обращения', 'обращений'])}`,
  withinHours: 'Считается только рабочее время.',
  noHours: 'Часы работы не заданы, поэтому считаются и ночи.',
  outsideHours: (count: number): string =>
    `Не в счёт ${plural(count, ['ответ', 'ответа', 'ответов'])} в нерабочее время.`,
  noWaits: 'За этот период таких ответов не было',
  median: 'Обычно',
  medianHint: 'В половине случаев — не дольше',
  p90: 'Почти всегда',
  p90Hint: 'В 9 случаях из 10 — не дольше',
  alone: 'Ассистент справился сам',
  aloneHint: 'Чаты, где он ответил на вопрос, оператор не понадобился и никто не ждёт',
  aloneOf: (alone: number, active: number): string =>
    `${formatCount(alone)} из ${plural(active, ['активного чата', 'активных чатов', 'активных чатов'])}`,
  orders: 'Заказы',
  ordersHint: 'По дню оформления, оплаченные и нет',
  noOrders: 'За этот период заказов не было',
  orderCount: 'Заказов',
  takings: (count: number, sum: string): string => `${inOrders(count)} на ${sum}`,
  revenue: 'Выручка',
  revenueByDay: 'Выручка по дням',
  byAssistant: 'Оформил ассистент',
  cancelled: (count: number, sum: string): string =>
    `Не учтены отменённые: ${inOrders(count)} на ${sum}.`,
  sampleOrders: (count: number): string => `Не учтены примеры: ${inOrders(count)}.`,
  channels: 'Заказы по каналам',
  channelsHint: 'Доля ассистента — от числа заказов',
  channel: 'Канал',
  noChannel: 'Без чата',
  operators: 'Сотрудники',
  operatorsHint: 'Ответы клиентам и оформленные заказы за период',
  operator: 'Сотрудник',
  noAccount: 'Без учётной записи',
  removed: (name: string): string => `${name} (учётная запись удалена)`,
  operatorChats: 'Чаты',
  operatorReplies: 'Ответы',
  operatorWait: 'Обычно отвечает',
  handoffs: 'Почему ассистент звал оператора',
  handoffsHint: (count: number): string =>
    `Всего ${plural(count, ['раз', 'раза', 'раз'])} за период`,
  noHandoffs: 'За этот период ассистент не звал оператора',
};

/** Only none is «0%» and only all is «100%», whatever the rounding. */
export function describeShare(part: number, whole: number): string {
  const percent = Math.round((part / whole) * 100);
  if (percent === 0 && part > 0) return 'меньше 1%';
  return `${part < whole ? Math.min(percent, 99) : percent}%`;
}

/** A wait, no more exactly than anyone plans by: «40 с», «12 мин», «1 ч 5 мин», «2 дня 3 ч». */
export function describeWait(seconds: number): string {
  if (seconds < 1) return 'сразу';
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} с`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} мин`;
  if (minutes < 24 * 60) return withRest(`${Math.floor(minutes / 60)} ч`, minutes % 60, 'мин');
  const hours = Math.round(minutes / 60);
  return withRest(inDays(Math.floor(hours / 24)), hours % 24, 'ч');
}

const withRest = (whole: string, rest: number, unit: string): string =>
  rest === 0 ? whole : `${whole} ${rest} ${unit}`;
