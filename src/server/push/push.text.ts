import type { PushKind } from '../../contract/push';

type Titles = Record<PushKind, { one(name: string): string; many(count: number): string }>;

/** The same for one chat or order, and for several that share a push. */
export const TITLES: Titles = {
  wait: { one: (name) => `${name}: ждёт ответа`, many: (count) => `Ждут ответа: ещё ${count}` },
  overdue: {
    one: (name) => `${name}: до сих пор без ответа`,
    many: (count) => `Клиентов давно без ответа: ${count}`,
  },
  handover: {
    one: (name) => `Вам передали чат: ${name}`,
    many: (count) => `Вам передали чаты: ${count}`,
  },
  snooze: {
    one: (name) => `Пора вернуться к чату: ${name}`,
    many: (count) => `Вернулись отложенные чаты: ${count}`,
  },
  order: { one: (name) => `Новый заказ ${name}`, many: (count) => `Новые заказы: ${count}` },
};

export const pushText = {
  order: (number: number, roubles: number): string =>
    `№ ${number} на ${roubles.toLocaleString('ru', { minimumFractionDigits: roubles % 1 ? 2 : 0 })} ₽`,
  waited: (minutes: number): string =>
    `Ждёт ${minutes < 120 ? `${minutes} мин` : `${Math.floor(minutes / 60)} ч`}.`,
  allWaiting: (count: number): string => `Всего ждут ответа: ${count}`,
  allNew: (count: number): string => `Всего новых заказов: ${count}`,
  testTitle: 'Пробное уведомление',
  testBody: 'Всё работает: так Прилавок сообщит о клиентах и заказах.',
};
