import type { HandoffReason } from '../../../contract/handoff';
import type { SampleEntryName } from './sample-guide';

/** The assistant's line is the name of the Guide entry that it quotes. */
export type SampleLine =
  | [minute: number, author: 'customer' | 'operator', content: string]
  | [minute: number, author: 'assistant', entry: SampleEntryName];

export interface SampleChat {
  name: string;
  channel: string;
  phone?: string;
  tags: string[];
  aiEnabled: boolean;
  /** Earlier days have an hour on the shop's clock, so that nobody answers at night. */
  began: { minutesAgo: number } | { daysAgo: number; hour: number };
  lines: SampleLine[];
  /** How the assistant left the customer's last line to a person, and the draft it offers. */
  handoff?: { reason: HandoffReason; suggestion?: SampleEntryName };
}

/** In the order in which their last messages arrived. */
export const SAMPLE_CHATS: SampleChat[] = [
  {
    name: 'Татьяна Белова',
    channel: 'vk',
    tags: [],
    aiEnabled: true,
    began: { daysAgo: 6, hour: 19 },
    lines: [
      [7, 'customer', 'Добрый вечер! Подарили ваш букет. Что сделать, чтобы он дольше простоял?'],
      [7, 'assistant', 'care'],
    ],
  },
  {
    name: 'Игорь',
    channel: 'max',
    tags: ['Самовывоз'],
    aiEnabled: true,
    began: { daysAgo: 4, hour: 12 },
    lines: [
      [31, 'customer', 'Здравствуйте. Где вы находитесь? Хочу забрать букет сам'],
      [31, 'assistant', 'pickup'],
      [34, 'customer', 'А в выходные открыты?'],
      [34, 'assistant', 'hours'],
    ],
  },
  {
    name: 'Ольга, кофейня «Зерно»',
    channel: 'whatsapp',
    phone: '+79000000103',
    tags: ['Постоянный клиент', 'Опт'],
    aiEnabled: false,
    began: { daysAgo: 3, hour: 10 },
    lines: [
      [12, 'customer', 'Доброе утро! Нам, как обычно, восемь букетиков на столы.'],
      [16, 'operator', 'Доброе утро, Ольга! Есть свежая эустома и кустовая роза. Что поставим?'],
      [21, 'customer', 'Давайте эустому, белую. Счёт на ту же почту.'],
      [28, 'operator', 'Счёт отправили. Привезём завтра к открытию.'],
    ],
  },
  {
    name: 'Светлана',
    channel: 'site',
    tags: [],
    aiEnabled: true,
    began: { daysAgo: 2, hour: 15 },
    lines: [
      [44, 'customer', 'Подскажите, почём у вас розы?'],
      [44, 'assistant', 'range'],
      [47, 'customer', 'А оплатить как можно?'],
      [47, 'assistant', 'paymentExample'],
    ],
  },
  {
    name: 'Дмитрий Орлов',
    channel: 'telegram',
    phone: '+79000000105',
    tags: ['Доставка'],
    aiEnabled: true,
    began: { daysAgo: 1, hour: 11 },
    lines: [
      [5, 'customer', 'Добрый день. Можно к букету добавить открытку?'],
      [5, 'assistant', 'postcardExample'],
      [9, 'customer', 'Тогда 15 белых роз на Лесную, 8, кв. 41. Текст:\nС днём рождения, мама!'],
      [13, 'operator', 'Дмитрий, приняли: 2850 ₽ и 350 ₽ за доставку. Привезём с 14:00 до 15:00.'],
      [202, 'operator', 'Букет вручили. Ваша мама очень обрадовалась!'],
      [215, 'customer', 'Уже позвонила 🙂 Спасибо вам!'],
      [217, 'operator', 'Спасибо, что выбрали нас!'],
    ],
  },
  {
    name: 'Марина Соколова',
    channel: 'vk',
    tags: ['Свадьба'],
    aiEnabled: false,
    began: { daysAgo: 1, hour: 17 },
    lines: [
      [20, 'customer', 'Здравствуйте! Вы делаете букеты невесты? Свадьба через три недели.'],
      [24, 'operator', 'Здравствуйте, Марина, поздравляем! Делаем. Какие цвета вам нравятся?'],
      [33, 'customer', 'Пудровый и сливочный. И ещё нужна бутоньерка жениху.'],
      [38, 'operator', 'Будет очень нежно. Подберём три варианта и пришлём их вместе с ценами.'],
    ],
  },
  {
    name: 'Сергей',
    channel: 'whatsapp',
    phone: '+79000000107',
    tags: ['Доставка'],
    aiEnabled: true,
    began: { minutesAgo: 26 },
    lines: [
      [0, 'customer', 'Здравствуйте, в какое время вы доставляете?'],
      [0, 'assistant', 'delivery'],
      [4, 'customer', 'Можно перенести мой заказ с 12:00 на вечер? Жена будет дома после шести.'],
    ],
    handoff: { reason: 'order' },
  },
  {
    name: 'Алёна Морозова',
    channel: 'telegram',
    phone: '+79000000108',
    tags: ['Новый клиент'],
    aiEnabled: true,
    began: { minutesAgo: 9 },
    lines: [
      [0, 'customer', 'Здравствуйте! Сколько стоит доставка?'],
      [0, 'assistant', 'deliveryExample'],
      [4, 'customer', 'Очень понравился вот этот букет: https://example.com/bukety/nezhnost'],
      [5, 'customer', 'Сможете собрать похожий, но с ранункулюсами?'],
    ],
    handoff: { reason: 'unknown', suggestion: 'range' },
  },
];
