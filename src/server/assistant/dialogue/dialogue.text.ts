// What the assistant says in its own words. It has no gender, and promises a person and no outcome.
import { roubles } from '../../../contract/money';
import { lineSum } from '../../../contract/order-sums';
import { amountOf, FIELD_NAMES, METHOD_NAMES } from '../../../contract/order-words';
import { spacedPhone } from '../../../contract/phone';
import type { Draft, Line } from './memory';
import type { Need } from './needs';

export const CHOICE = {
  person: 'Позвать сотрудника',
  order: 'Оформить заказ',
  yes: 'Да',
  change: 'Изменить',
  cancel: 'Отменить заказ',
};

export const QUESTION = {
  which: 'Уточните, пожалуйста, что вас интересует?',
  thisOne: (label: string): string => `Ваш вопрос об этом: «${label.replace(/[?.!]+$/, '')}»?`,
  offer: 'Оформить заказ?',
  item: 'Что вы хотите заказать?',
  variant: 'Что из этого выбираете?',
  substitute: 'Что-нибудь из этого подойдёт?',
  quantity: (unit = 'шт'): string => (/^шт/i.test(unit) ? 'Сколько штук нужно?' : 'Сколько нужно?'),
  method: 'Вам нужна доставка или заберёте сами?',
  when: 'На какой день и время?',
  day: 'На какой день?',
  time: 'К какому времени?',
  address: 'По какому адресу доставить?',
  phone: 'Напишите, пожалуйста, телефон для связи.',
  check: 'Проверьте, пожалуйста, заказ:',
  confirm: 'Если всё верно, напишите «да».',
  correction: 'Что нужно поправить?',
};

/** After a reply that could not be read, the question says what form the answer should take. */
export const SIMPLER: Partial<Record<Need, string>> = {
  item: 'Напишите, пожалуйста, только название товара.',
  quantity: 'Напишите, пожалуйста, количество цифрами.',
  method: 'Выберите, пожалуйста: доставка или самовывоз?',
  when: 'Напишите, пожалуйста, день и время цифрами.',
  address: 'Напишите, пожалуйста, улицу и номер дома.',
  phone: 'Напишите, пожалуйста, номер телефона полностью.',
};

export const REMARK = {
  partlyAbsent: 'В каталоге нашлось не всё, что вы назвали.',
  unread: 'Извините, не получилось разобрать.',
  takenAsOne: 'Если нужно больше, напишите сколько.',
  changed: 'Пока мы переписывались, цены обновились.',
  outOfStock: (name?: string): string =>
    name ? `${name} — сейчас нет в наличии.` : 'Этого сейчас нет в наличии.',
  dayPassed: 'Этот день уже прошёл.',
  timePassed: 'Это время уже прошло.',
  dayOff: 'В этот день мы не работаем.',
  closedToday: 'Сегодня мы уже закрылись.',
  closedThen: (from: string, to: string): string => `В этот день мы работаем с ${from} до ${to}.`,
  cancelled: 'Хорошо, заказ не оформляем. Если передумаете, напишите.',
  alreadyPlaced: 'Заказ уже записан, сотрудник подтвердит его здесь.',
};

export const orderTaken = (number?: number): string =>
  `Спасибо! Заказ ${number ? `№ ${number} ` : ''}записан. Сотрудник проверит его и подтвердит здесь.`;

export const EXPLANATION = {
  hours: 'Часы работы взяты из расписания в настройках.',
  delivery: 'Стоимость доставки взята из настроек.',
  dated: 'В эти дни настройки заменяет временная запись.',
  bargain: 'Клиент называет свою цену, а о ней договаривается сотрудник.',
  overview: 'Клиент просит весь каталог, и ассистент называет его разделы.',
  noneFits: 'Ни один из предложенных вариантов клиенту не подошёл.',
  ordering: 'Ассистент собирает заказ и спрашивает только то, чего не хватает.',
  askedTwice: 'Ассистент дважды задал вопрос о заказе и не получил понятного ответа.',
  ownHours: 'На день заказа часы работы заменяет временная запись, поэтому заказ примет сотрудник.',
  noSums: 'Ассистент не может сам посчитать сумму заказа, её назовёт сотрудник.',
  agreed: 'Клиент подтвердил заказ. Подтверждение от магазина остаётся за сотрудником.',
  cancelled: 'Клиент отказался от заказа.',
};

export const GATHERED = 'Клиент не закончил заказ. Что известно:';

export function lineInWords({ item, which, quantity }: Line): string {
  if (!item)
    return `Ещё не выбрано${quantity === null ? '' : ` (нужно ${amountOf({ quantity })})`}:\n${which?.text}`;
  if (quantity === null) return item.name;
  const counted = `${item.name} × ${amountOf({ quantity, unit: item.unit })}`;
  return item.price === null
    ? counted
    : `${counted} — ${roubles(lineSum({ price: item.price, quantity }))}`;
}

function methodInWords({ method, sums }: Draft): string | null {
  if (method !== 'delivery' || !sums) return method && METHOD_NAMES[method];
  if (sums.deliveryPrice === null) return 'Доставка — стоимость назовёт сотрудник';
  return `Доставка — ${sums.deliveryPrice > 0 ? roubles(sums.deliveryPrice) : 'бесплатно'}`;
}

const labelled = (label: string, value: string | null): string | null =>
  value && `${label}: ${value}`;

/** All that is known of an order, a fact to a line. */
export const orderInWords = (order: Draft, when: string): string =>
  [
    ...order.lines.map(lineInWords),
    methodInWords(order),
    order.sums &&
      `Итого: ${roubles(order.sums.total)}${order.sums.deliveryPrice === null ? ' без доставки' : ''}`,
    labelled('Когда', when),
    labelled(FIELD_NAMES.address, order.address),
    labelled(FIELD_NAMES.name, order.name),
    labelled(FIELD_NAMES.phone, order.phone && spacedPhone(order.phone)),
    labelled(FIELD_NAMES.recipient, order.recipient),
    labelled(FIELD_NAMES.comment, order.comment),
  ]
    .filter(Boolean)
    .join('\n');
