import { EXAMPLE_SEEDS, RECORD_SEEDS } from '../../../contract/guide-seeds';
import type { GuideEntry } from '../../shop/guide/store';

const [delivery, hours] = RECORD_SEEDS;
const [hoursExample, deliveryExample] = EXAMPLE_SEEDS;

/** Oldest first. `hours` and `hoursExample` disagree, as the specification's seeds do. */
export const SAMPLE_GUIDE = {
  care: {
    kind: 'record',
    title: 'Уход за букетом',
    content:
      'Подрежьте стебли наискосок и поставьте цветы в прохладную воду. Меняйте её каждый день и держите букет подальше от батареи, солнца и фруктов.',
    tags: ['Уход'],
  },
  range: {
    kind: 'record',
    title: 'Цветы и цены',
    content:
      'Всегда в наличии розы (от 190 рублей за штуку), тюльпаны (от 120 рублей), хризантемы и эустома. Готовые букеты — от 2500 рублей. Пионы привозим под заказ.',
    tags: ['Ассортимент'],
  },
  pickup: {
    kind: 'record',
    title: 'Адрес и самовывоз',
    content:
      'Заказ можно забрать в магазине: улица Садовая, дом 12, вход со стороны сквера. Самовывоз бесплатный.',
    tags: ['Самовывоз', 'Адреса'],
  },
  hours: { kind: 'record', ...hours },
  delivery: { kind: 'record', ...delivery },
  hoursExample: { kind: 'example', ...hoursExample },
  deliveryExample: { kind: 'example', ...deliveryExample },
  paymentExample: {
    kind: 'example',
    category: 'payment',
    query: 'Как можно оплатить заказ?',
    response: 'Картой по ссылке, через СБП или наличными при получении.',
  },
  postcardExample: {
    kind: 'example',
    category: 'products',
    query: 'Можно добавить к букету открытку?',
    response: 'Конечно, открытка бесплатная. Пришлите текст, и мы подпишем её от руки.',
  },
} satisfies Record<string, GuideEntry>;

export type SampleEntryName = keyof typeof SAMPLE_GUIDE;
