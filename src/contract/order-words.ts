// The words that the screens and the exported sheet share.
import type { OrderFields, OrderItem, OrderMethod, OrderStatus } from './order';

export const STATUS_NAMES: Record<OrderStatus, string> = {
  new: 'Новый',
  confirmed: 'Подтверждён',
  ready: 'Готов',
  done: 'Выполнен',
  cancelled: 'Отменён',
};

export const METHOD_NAMES: Record<OrderMethod, string> = {
  delivery: 'Доставка',
  pickup: 'Самовывоз',
};

export const FIELD_NAMES: Record<keyof OrderFields, string> = {
  status: 'Статус',
  paid: 'Оплачен',
  items: 'Состав',
  deliveryPrice: 'Стоимость доставки',
  method: 'Получение',
  day: 'Дата',
  from: 'Время с',
  to: 'Время до',
  address: 'Адрес',
  name: 'Имя',
  phone: 'Телефон',
  recipient: 'Получатель',
  comment: 'Комментарий',
};

/** «0,5 кг». */
export const amountOf = ({ quantity, unit }: Pick<OrderItem, 'quantity' | 'unit'>): string =>
  String(quantity).replace('.', ',') + (unit ? ` ${unit}` : '');

export const lineOf = (item: OrderItem): string => `${item.name} × ${amountOf(item)}`;
