import type { Author } from '../../../contract/message';

type DemoLine = [minutesAgo: number, author: Author, content: string];

export interface DemoScript {
  id: string;
  phone: string;
  contactName: string;
  aiEnabled: boolean;
  unreadCount: number;
  lines: DemoLine[];
}

export const DEMO_SCRIPTS: DemoScript[] = [
  {
    id: 'demo-1',
    phone: '+7 900 000-00-01',
    contactName: 'Анна',
    aiEnabled: true,
    unreadCount: 2,
    lines: [
      [1470, 'customer', 'Здравствуйте! Сколько стоит доставка?'],
      [1469, 'assistant', 'Доставка по городу стоит 350 рублей, от 5000 рублей — бесплатно.'],
      [6, 'customer', 'Хочу заказать вот такой букет: https://example.com/bouquets/peonies'],
      [5, 'customer', 'Успеете привезти завтра к 10 утра?'],
    ],
  },
  {
    id: 'demo-2',
    phone: '+7 900 000-00-02',
    contactName: 'Михаил',
    aiEnabled: false,
    unreadCount: 0,
    lines: [
      [95, 'customer', 'Добрый день. Можно добавить к заказу открытку?'],
      [92, 'operator', 'Добрый день! Конечно. Что на ней написать?'],
      [90, 'customer', 'С днём рождения, мама!\nЛюблю и обнимаю.'],
      [88, 'operator', 'Подписали, курьер выезжает через полчаса.'],
    ],
  },
  {
    id: 'demo-3',
    phone: '+7 900 000-00-03',
    contactName: 'Елена',
    aiEnabled: true,
    unreadCount: 0,
    lines: [
      [4400, 'customer', 'До скольки вы работаете в субботу?'],
      [4399, 'assistant', 'В субботу и воскресенье мы работаем с 10:00 до 20:00.'],
      [4395, 'customer', 'Спасибо, зайду!'],
    ],
  },
];
