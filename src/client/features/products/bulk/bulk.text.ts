import { MAX_MARKUP_PERCENT } from '../../../../contract/limits';
import { formatCount } from '../../../model/plural';
import { countProducts } from '../products.text';
import type { BulkAction, Repricing } from './bulk-form';

export const ACTIONS: Record<BulkAction, { button: string; title: string; apply: string }> = {
  price: { button: 'Изменить цены', title: 'Изменить цены', apply: 'Применить' },
  inStock: { button: 'В наличии', title: 'Отметить: в наличии', apply: 'Применить' },
  outOfStock: { button: 'Нет в наличии', title: 'Отметить: нет в наличии', apply: 'Применить' },
  delete: { button: 'Удалить', title: 'Удалить выбранные товары?', apply: 'Удалить' },
};

export const WAYS: Record<Repricing['way'], string> = {
  raise: 'Поднять',
  lower: 'Снизить',
  set: 'Назначить одну цену',
};

export const bulkText = {
  way: 'Что сделать с ценами',
  amount: 'На сколько',
  newPrice: 'Новая цена, ₽',
  measure: 'В чём считать',
  percent: 'в процентах',
  roubles: 'в рублях',
  rounded: 'Округлять до рубля',
  badSum: 'Нужна сумма, например 150 или 99,90',
  badPercent: `Нужно число: снижение меньше 100%, повышение до ${formatCount(MAX_MARKUP_PERCENT)}%`,
  noAmount: 'Введите число, и здесь появятся новые цены.',
  counting: 'Считаем...',
  previewFailed: 'Не удалось посчитать.',
  applyFailed: 'Не удалось применить.',
  outdated:
    'Каталог только что изменился, и расчёт сделан заново. Проверьте его: возможно, ваше изменение уже применилось.',
  willChange: (changed: number, selected: number): string =>
    changed === 0
      ? 'Менять нечего.'
      : `Изменим ${countProducts(changed)} из ${formatCount(selected)}.`,
  willDelete: (count: number): string =>
    `Удалим ${countProducts(count)}. Это действие нельзя отменить.`,
  skipped: (count: number): string =>
    `Пропустим ${countProducts(count)}: цена «по запросу», или новая вышла бы нулевой либо слишком большой.`,
  product: 'Товар',
  before: 'Сейчас',
  after: 'Станет',
  inStock: 'в наличии',
  outOfStock: 'нет',
  andMore: (count: number): string => `И ещё ${countProducts(count)}.`,
  changed: (count: number): string => `Изменено товаров: ${formatCount(count)}`,
  deleted: (count: number): string => `Удалено товаров: ${formatCount(count)}`,
};
