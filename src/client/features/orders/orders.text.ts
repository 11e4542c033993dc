import type { OrderStatus } from '../../../contract/order';
import { MAX_ORDER_ITEMS } from '../../../contract/order-rules';
import { roubles } from '../../../contract/money';
import { plural } from '../../model/plural';
import type { OrdersOverview } from '../../model/ports/orders';
import type { NamedView } from './views';

export const VIEW_NAMES: Record<NamedView, string> = {
  new: 'Новые',
  today: 'Сегодня',
  tomorrow: 'Завтра',
  undated: 'Без даты',
  all: 'Все',
};

export const ordersText = {
  title: 'Заказы',
  add: 'Новый заказ',
  print: 'Печать',
  export: 'Экспорт',
  views: 'Какие заказы показать',
  day: 'День',
  search: 'Поиск по всем заказам',
  searchPlaceholder: 'Номер, имя, телефон, адрес, товар',
  loading: 'Загрузка заказов...',
  failed: 'Не удалось загрузить заказы',
  outdated: 'Список мог устареть или загрузился не весь.',
  partial: 'Здесь не все заказы: остальные ещё не загружены.',
  retry: 'Повторить',
  more: 'Показать ещё',
  noNew: 'Новых заказов нет',
  noNewHint: 'Здесь появляются заказы, которые ещё никто не подтвердил.',
  showToday: 'Заказы на сегодня',
  noneThatDay: 'На этот день заказов нет',
  noUndated: 'Заказов без даты нет',
  none: 'Заказов пока нет',
  noneHint: 'Заказ можно оформить здесь или рядом с перепиской, в панели клиента.',
  nothingFound: 'Ничего не найдено',
  nothingFoundHint: 'Попробуйте номер заказа, имя, часть телефона или улицу.',
  sum: ({ count, total, unpaid }: OrdersOverview['sum']): string =>
    `${plural(count, ['заказ', 'заказа', 'заказов'])} на ${roubles(total)}` +
    (unpaid > 0 ? `, не оплачено ${roubles(unpaid)}` : ''),
  sumFailed: 'Сумма за день не загрузилась',
  columns: { when: 'Когда', items: 'Состав', customer: 'Кому и куда', total: 'Сумма' },
};

export const orderText = {
  number: (number: number): string => `№ ${number}`,
  title: (number: number): string => `Заказ № ${number}`,
  edit: (number: number): string => `Редактировать заказ № ${number}`,
  chat: (number: number): string => `Открыть чат заказа № ${number}`,
  sample: 'Пример',
  byAssistant: 'Принял ассистент',
  erased: 'Данные клиента стёрты',
  noDay: 'Без даты',
  noTime: 'Без времени',
  until: 'до',
  each: 'по',
  free: 'бесплатно',
  withDelivery: (price: number): string => `с доставкой ${roubles(price)}`,
  withoutDelivery: 'без стоимости доставки',
  priceToFollow: 'стоимость уточним',
  total: 'Итого',
  paid: 'оплачен',
  toPay: 'к оплате',
  when: 'Когда',
  yes: 'да',
  no: 'нет',
};

export const markText = {
  status: (number: number, status: string): string => `${status}: статус заказа № ${number}`,
  group: (number: number): string => `Статус и оплата заказа № ${number}`,
  /** What moves an order on to that status. */
  steps: { confirmed: 'Подтвердить', ready: 'Готов', done: 'Выполнен' } satisfies Partial<
    Record<OrderStatus, string>
  >,
  failed: (number: number): string => `Заказ № ${number} не изменён`,
  overtaken: 'Это только что изменил кто-то другой. Проверьте заказ.',
};

export const formText = {
  search: 'Добавить товар',
  searchPlaceholder: 'Название или артикул',
  searchFailed: 'Каталог не загрузился. Позицию можно вписать вручную.',
  notInCatalogue: 'В каталоге такого нет.',
  outOfStock: 'нет в наличии',
  freeLine: 'Своя позиция',
  full: `В заказе может быть не больше ${MAX_ORDER_ITEMS} позиций.`,
  noLines: 'Добавьте хотя бы одну позицию: из каталога или свою.',
  line: (line: number): string => `Позиция ${line}`,
  lineName: 'Название',
  quantity: (unit?: string): string => (unit ? `Количество, ${unit}` : 'Количество'),
  price: 'Цена, ₽',
  removeLine: (line: number): string => `Удалить позицию ${line}`,
  noName: 'Укажите название',
  badQuantity: 'Например, 3 или 0,5',
  badPrice: 'Укажите цену',
  badSum: 'Например, 350 или 349,50',
  badDay: 'Укажите день, месяц и год',
  badEnd: 'Раньше начала',
  badPhone: 'Например, +7 900 123-45-67',
  byTariff: (price: number): string =>
    `Если не указать, по тарифу магазина: ${price === 0 ? 'бесплатно' : roubles(price)}`,
  noTariff: 'Пока не указана, в сумму не входит',
  recipientHint: 'Имя и телефон, если получит другой человек',
  filled: 'Заполнено из переписки.',
  filledHint: 'Проверьте, прежде чем сохранить.',
  sampleHint: 'Это пример. Если его изменить, он станет вашим заказом.',
  saved: (number: number): string => `Заказ № ${number} сохранён`,
  history: 'История',
  historyFailed: 'История не загрузилась.',
  olderEdits: 'Показать более ранние',
  created: 'Заказ создан',
  authors: { operator: 'Оператор', assistant: 'Ассистент' },
  nothing: 'не указано',
  tariffPrice: 'по тарифу',
  blanked: 'данные стёрты',
  erase: 'Стереть данные клиента из заказа',
  eraseQuestion:
    'Имя, телефон, адрес, получатель и комментарий исчезнут из этого заказа и его истории. Состав и сумма останутся. Это действие нельзя отменить.',
  erased: 'Данные клиента стёрты',
};

export const panelText = {
  title: 'Клиент и заказы',
  close: 'Закрыть панель клиента',
  phone: 'Телефон',
  noPhone: 'не указан',
  username: 'Ник',
  tags: 'Теги',
  note: 'Заметка',
  otherChats: 'Чаты с тем же телефоном',
  customerFailed: 'Не все данные клиента загрузились.',
  noOrders: 'У этого клиента пока нет заказов.',
  quote: 'Вставить в сообщение',
  guide: 'Найти в Гиде',
  chatId: (id: string): string => `ID чата: ${id}`,
};
