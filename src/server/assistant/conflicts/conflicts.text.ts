import { toRoubles } from '../../../contract/product';
import type { DayHours, ShopSettings, Weekday } from '../../../contract/shop-settings';
import type { ProductRow } from '../../shop/schema/product-tables';

export type PricedProduct = Pick<ProductRow, 'id' | 'name' | 'is_price_from' | 'unit'> & {
  price: number;
};

const ON_DAY: Record<Weekday, string> = {
  mon: 'в понедельник',
  tue: 'во вторник',
  wed: 'в среду',
  thu: 'в четверг',
  fri: 'в пятницу',
  sat: 'в субботу',
  sun: 'в воскресенье',
};

const sum = (roubles: number): string => `${roubles.toLocaleString('ru')}\u00a0₽`;

/** What the shop's data says, beside the Guide's words that disagree. */
export const dataText = {
  hours: (day: Weekday, hours: DayHours): string =>
    `${ON_DAY[day]} ${hours ? `с ${hours.from} до ${hours.to}` : 'выходной'}`,
  delivery: ({ price, freeFrom }: NonNullable<ShopSettings['delivery']>): string =>
    freeFrom === undefined
      ? `${sum(price)} при любой сумме заказа`
      : `${sum(price)}, от ${sum(freeFrom)} бесплатно`,
  product: ({ name, price, is_price_from: isFrom, unit }: PricedProduct): string =>
    `${name}: ${isFrom ? 'от ' : ''}${sum(toRoubles(price))}${unit ? `/${unit}` : ''}`,
};
