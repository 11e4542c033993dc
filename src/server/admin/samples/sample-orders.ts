import type { NewOrder } from '../../../contract/order-requests';

interface SampleOrder extends NewOrder {
  /** From the day on which the samples are added. */
  inDays: number;
}

/** By the name of the sample chat that speaks of each. */
export const SAMPLE_ORDERS: Record<string, SampleOrder> = {
  'Дмитрий Орлов': {
    inDays: -1,
    from: '14:00',
    to: '15:00',
    status: 'done',
    paid: true,
    items: [{ name: 'Роза белая', price: 190, quantity: 15, unit: 'шт' }],
    method: 'delivery',
    deliveryPrice: 350,
    address: 'Лесная, 8, кв. 41',
    comment: 'Открытка: «С днём рождения, мама!»',
  },
  Сергей: {
    inDays: 0,
    from: '12:00',
    to: '13:00',
    status: 'confirmed',
    paid: true,
    items: [
      { name: 'Букет «Нежность»', price: 2500, quantity: 1 },
      { name: 'Шар с гелием', price: 150, quantity: 3, unit: 'шт' },
    ],
    method: 'delivery',
    deliveryPrice: 350,
    address: 'Садовая, 14, кв. 7',
    recipient: 'Елена',
  },
  Игорь: {
    inDays: 1,
    from: '18:00',
    items: [{ name: 'Тюльпан жёлтый', price: 120, quantity: 25, unit: 'шт' }],
    method: 'pickup',
  },
};
