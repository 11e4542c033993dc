// The catalogue as a workbook that the import reads back unchanged.
import type { ProductFields } from '../../../contract/product';
import { IMPORT_FIELDS, type ImportField } from '../../../contract/product-import';
import { workbookOf, type Value } from '../imports/workbook';
import { TITLES, WORDS } from './price-lists.text';

const WIDTHS: Partial<Record<ImportField, number>> = { name: 50, category: 24, description: 60 };
const USUAL_WIDTH = 14;

function priceOf({ price, priceFrom }: ProductFields): string | number {
  if (price === null) return WORDS.onRequest;
  // The import takes a bare zero for a price that was never set.
  const amount = price === 0 ? WORDS.free : price;
  return priceFrom ? `${WORDS.from} ${String(amount).replace('.', ',')}` : amount;
}

function toRow(product: ProductFields): Value[] {
  const inStock = product.inStock ? WORDS.yes : WORDS.no;
  const cells = { ...product, price: priceOf(product), inStock };
  return IMPORT_FIELDS.map((field) => cells[field]);
}

export function toWorkbook(products: ProductFields[]): Buffer {
  const header = IMPORT_FIELDS.map((field) => TITLES[field]);
  const widths = IMPORT_FIELDS.map((field) => WIDTHS[field] ?? USUAL_WIDTH);
  return workbookOf(WORDS.sheet, widths, [header, ...products.map(toRow)]);
}
