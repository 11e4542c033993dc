// What a column's heading says that it holds.
import { fold } from '../../../contract/fold';
import type { ImportField } from '../../../contract/product-import';
import { oneLine } from './values';

/**
 * Besides the fields: `sidePrice` is money that a customer is not usually asked for, `quantity` may
 * or may not be the stock, `trait` tells variants apart, and `other` is of no use.
 */
export type Role = ImportField | 'sidePrice' | 'quantity' | 'trait' | 'currency' | 'other';

export interface Meaning {
  role: Role;
  /** Among columns of one role, the highest is suggested. */
  rank: number;
}

const MAX_HEADING_LENGTH = 100;
const PRICE = '(?<![а-я])цен[аы]|стоимост|price|тариф';

/** The first that matches counts. `<` and `>` stand for the ends of a word. */
const RULES: [Role, rank: number, pattern: string][] = [
  // 1C lists all that the column holds: «Ценовая группа/ Номенклатура/ Характеристика».
  ['name', 3, '(^|/ ?)(номенклатура|наименование|название)( товара)? ?([/,(]|$)'],
  ['currency', 0, '^валюта|<currency'],
  ['other', 0, '^(тип|вид) цен|seo|<meta>|<url>|ссылк|фото|изображ|картинк'],
  ['other', 0, 'photo|image|picture|штрих|barcode|<ean|isbn|тн ?вэд|<u?u?id>|^дата|^date'],
  ['sidePrice', 1, `^(?=.*(${PRICE})).*(скидк|акци|стар|прежн|<old|sale|discount|<карт)`],
  ['sidePrice', 0, 'закуп|себестоим|<вход|purchase|oldprice|^сумма|^итого>|^всего|^total|^amount'],
  ['sidePrice', 0, 'общая стоимост|(стоимость|цена) (заказа|доставки|остат)'],
  ['other', 0, '^(скидк|наценк|ндс|ставка|discount)|^%'],
  ['price', 1, '<опт|<(мелко|крупно)опт|дилер|партнер|wholesale'],
  ['price', 2, `(${PRICE}).*без ндс`],
  ['price', 5, '<розн|<ррц>|retail|цена продаж|продажная'],
  ['price', 4, '(?<![а-я])цен[аы]|price'],
  ['price', 3, 'стоимост|тариф|^прайс$|^cost$|^(в )?(руб|₽|rub|р>)'],
  ['sku', 3, 'артикул|<арт>|<sku>|vendor ?code|<article'],
  [
    'sku',
    1,
    '^код(?! (кат|груп|разд))>|\\.код$|^code$|каталожный|кат\\.? ?(номер|№)|номенклатурный',
  ],
  ['unit', 1, '<ед>(?!.* в )|единиц[аы]( изм|$)|^изм>|^units?$'],
  ['inStock', 2, 'наличи|availab|in ?stock'],
  ['inStock', 1, 'остат(ок|ки)|<ост>|склад|доступно|свободно|stock'],
  ['quantity', 1, '^(кол ?во|кол|количество|quantity|qty|count)[ ,.(]*(шт)?[.)]*$'],
  ['other', 0, '^(№|#|n>|no>|п/п|номер|код)|^(ваш )?заказ|^мин|кратност|срок|гарантия|<кол ?во>'],
  ['category', 2, 'категори|categor'],
  ['category', 1, 'групп|раздел|рубрик|^(тип|вид) (товар|продук)|<group'],
  ['description', 2, '^(?!наименован|назван).*описани|description'],
  ['description', 1, '^состав|^text$|аннотаци'],
  ['trait', 0, 'бренд|производител|изготовител|поставщик|издательств|brand|vendor|^марка'],
  ['name', 3, 'наименован|<наим>|назван|номенклатур|заглавие|<(name|title)$'],
  ['trait', 1, '^(размер|длина|высота|ростовка|диаметр|ширина|толщина|объем|вес>|масса|цвет>)'],
  [
    'trait',
    1,
    'характеристик|^автор|фасовк|упаков|^(тара|формат|вариант|size|colou?r|weight|editions)',
  ],
  ['trait', 0, '^(год|year|стр>|страниц|pages|страна|количеств|тираж|возраст)'],
  ['name', 2, '<(товары?|услуг[аи]|продукт|продукция|позиция|изделие|блюдо|product|item)>|работ'],
  ['name', 1, '^(модель|сорт|имя|model)>'],
  ['other', 0, 'примечан|коммент|^notes?$'],
];

const PATTERNS = RULES.map(([role, rank, source]) => {
  const bounded = source.replace(/(?<!\?)</g, '(?<!\\p{L})').replaceAll('>', '(?!\\p{L})');
  return { meaning: { role, rank }, pattern: new RegExp(bounded, 'u') };
});

export function meaningOf(heading: string): Meaning | undefined {
  if (heading.length > MAX_HEADING_LENGTH) return undefined;
  // A narrow column breaks its heading: «Роз-ница».
  const text = oneLine(
    fold(heading.normalize('NFKC'))
      .replace(/(?<=\p{L})-\s*(?=\p{L})/gu, '')
      .replaceAll('_', ' '),
  );
  return PATTERNS.find(({ pattern }) => pattern.test(text))?.meaning;
}

/** Of a heading in several rows. The lowest tells the role, and all of them together the rank. */
export function meaningOfStack(parts: string[]): Meaning | undefined {
  const whole = meaningOf(parts.join(' '));
  const lowest = meaningOf(parts.at(-1) ?? '');
  return lowest && lowest.role !== 'price' ? lowest : (whole ?? lowest);
}
