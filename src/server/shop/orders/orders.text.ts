import { figure, MAX_PRICE } from '../../../contract/limits';
import { MAX_EXPORTED_ORDERS } from '../../../contract/order-rules';

export const REFUSALS = {
  noPrice: (name: string): string => `У товара «${name}» нет точной цены. Укажите её в заказе.`,
  bareLine: (line: number): string =>
    `В позиции ${line} нужно указать товар из каталога или название и цену.`,
  tooDear: `Сумма заказа не должна быть больше ${figure(MAX_PRICE)} ₽.`,
  endsEarly: 'Время «до» не должно быть раньше времени «с».',
  tooMany: `В один файл помещается не больше ${figure(MAX_EXPORTED_ORDERS)} заказов. Выберите день или уточните поиск.`,
};

export const SHEET = {
  name: 'Заказы',
  number: '№',
  total: 'Сумма',
  createdAt: 'Создан',
  createdBy: 'Кто принял',
  assistant: 'Ассистент',
  sample: 'Пример',
  yes: 'да',
  no: 'нет',
};
