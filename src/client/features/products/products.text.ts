import { formatCount, plural } from '../../model/plural';

export const countProducts = (count: number): string =>
  plural(count, ['товар', 'товара', 'товаров']);

export const FIELD_LABELS = {
  name: 'Название',
  category: 'Категория',
  price: 'Цена',
  unit: 'Единица',
  sku: 'Артикул',
  inStock: 'В наличии',
  description: 'Описание',
  photo: 'Фото',
};

export const productsText = {
  title: 'Товары',
  add: 'Добавить',
  addLabel: 'Добавить товар',
  search: 'Поиск товаров',
  searchPlaceholder: 'Название или артикул',
  allCategories: 'Все категории',
  noCategory: 'Без категории',
  loading: 'Загрузка товаров...',
  failed: 'Не удалось загрузить товары',
  outdated: 'Список не обновился, показан прежний.',
  retry: 'Повторить',
  more: 'Показать ещё',
  empty: 'Товаров пока нет',
  emptyHint:
    'Добавьте товары или услуги, и ассистент будет называть их цены. Чтобы вставить цену в свой ответ, наберите в чате «/» и название.',
  addByHand: 'Добавить вручную',
  nothingFound: 'Ничего не найдено',
  nothingFoundHint: 'Поиск идёт по названию, артикулу и категории.',
  showAll: 'Показать все товары',
  sample: 'Пример',
  actions: 'Действия',
  selectAll: 'Выбрать все',
  select: (name: string): string => `Выбрать «${name}»`,
  inStock: (name: string): string => `В наличии: ${name}`,
  edit: (name: string): string => `Редактировать товар «${name}»`,
  editCell: (label: string, value: string): string =>
    `${label}: ${value || 'не указано'}. Изменить`,
  remove: (name: string): string => `Удалить товар «${name}»`,
  removeQuestion: (name: string): string =>
    `Удалить товар «${name}»? Это действие нельзя отменить.`,
  removed: 'Товар удалён',
  stockFailed: 'Не удалось изменить наличие',
  selection: 'Выбранные товары',
  selected: (count: number): string => `Выбрано: ${formatCount(count)}`,
  allFound: (except: number): string =>
    `Выбраны все найденные${except > 0 ? `, кроме ${formatCount(except)}` : ''}`,
  unselect: 'Снять выбор',
};

export const formText = {
  addTitle: 'Новый товар',
  editTitle: 'Редактировать товар',
  added: 'Товар добавлен',
  saved: 'Товар сохранён',
  priceHint: '«1500», «от 1500» или «по запросу»',
  badPrice: 'Напишите «1500», «от 1500» или «по запросу»',
  noName: 'Нужно название',
  unitHint: 'шт, кг, упаковка',
  notSaved: 'Не сохранено.',
  sampleHint: 'Это пример. Если изменить его, он станет вашим товаром.',
  yes: 'Да',
  no: 'Нет',
  addPhoto: 'Добавить фото',
  replacePhoto: 'Заменить фото',
  removePhoto: 'Убрать фото',
  uploading: 'Загрузка фото...',
  photoFailed: 'Фото не загрузилось.',
};

export const quoteText = {
  onRequest: 'цена по запросу',
  outOfStock: 'сейчас нет в наличии',
  withPhoto: 'с фото',
};
