// What the catalogue's routes accept. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import {
  figure,
  MAX_DESCRIPTION_LENGTH,
  MAX_ENTRY_ID_LENGTH,
  MAX_MARKUP_PERCENT,
  MAX_PRICE,
  MAX_PRODUCT_LABEL_LENGTH,
  MAX_PRODUCT_NAME_LENGTH,
  MAX_PRODUCTS,
  MAX_QUERY_LENGTH,
} from './limits';
import { examplesQuery } from './guide-requests';
import { flag, idUpTo, moneyWithin, notBlank, sequenceNumber, string, text } from './requests';

const OBJECT = 'должно быть объектом';
const price = moneyWithin(0, MAX_PRICE);
const id = idUpTo(MAX_ENTRY_ID_LENGTH);
/** An empty one means none. */
export const textOrNone = (limit: number) =>
  z.nullable(text(limit).check(z.trim())).check(z.overwrite((value) => value || null));
const label = textOrNone(MAX_PRODUCT_LABEL_LENGTH);

const fields = z.object({
  name: text(MAX_PRODUCT_NAME_LENGTH).check(z.trim(), notBlank),
  price: z.nullable(price),
  priceFrom: flag,
  sku: label,
  unit: label,
  category: label,
  inStock: flag,
  description: textOrNone(MAX_DESCRIPTION_LENGTH),
  /** From `POST /products/photos`. */
  photoId: z.nullable(id),
});
const someFields = z.partial(fields);
export type ProductChanges = z.infer<typeof someFields>;

export const productParams = z.object({ id: string });
export const productPhotoRequest = z.object({ productId: id });

export const newProduct = z.extend(someFields, {
  name: fields.shape.name,
  price: fields.shape.price,
  /** A repeat with the same one makes no second product. */
  clientId: z.optional(id),
});
export type NewProduct = z.infer<typeof newProduct>;

export const productPatch = z.extend(someFields, {
  /** The values that the edit replaces. If another has been saved since, the edit is refused. */
  was: z.optional(z.object(someFields.shape, OBJECT)),
});
export type ProductPatch = z.infer<typeof productPatch>;

const filter = {
  q: z.optional(text(MAX_QUERY_LENGTH)),
  /** An empty one means those without a category. */
  category: z.optional(text(MAX_PRODUCT_LABEL_LENGTH)),
};

export const productsQuery = z.extend(examplesQuery, filter);
export type ProductsQuery = z.infer<typeof productsQuery>;

const ids = z
  .array(sequenceNumber, 'должно быть массивом строк')
  .check(z.maxLength(MAX_PRODUCTS, `не должно содержать больше ${figure(MAX_PRODUCTS)} товаров`));

/** The products that meet all that is given. */
const selection = z.object({ ...filter, ids: z.optional(ids), except: z.optional(ids) }, OBJECT);
export type ProductSelection = z.infer<typeof selection>;

const PERCENT = `должно быть числом больше -100 и не больше ${figure(MAX_MARKUP_PERCENT)}`;

const bulkChange = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('stock'), inStock: flag }),
    z.object({
      type: z.literal('percent'),
      percent: z.number(PERCENT).check(z.gt(-100, PERCENT), z.lte(MAX_MARKUP_PERCENT, PERCENT)),
      /** New prices are the nearest multiple of this sum. */
      roundTo: z.optional(moneyWithin(0.01, MAX_PRICE)),
    }),
    z.object({ type: z.literal('add'), sum: moneyWithin(-MAX_PRICE, MAX_PRICE) }),
    z.object({ type: z.literal('set'), price }),
    z.object({ type: z.literal('delete') }),
  ],
  'должно быть изменением с типом stock, percent, add, set или delete',
);
export type BulkChange = z.infer<typeof bulkChange>;

export const bulkPreviewRequest = z.object({ selection, change: bulkChange });
export type BulkRequest = z.infer<typeof bulkPreviewRequest>;

export const bulkRequest = z.extend(bulkPreviewRequest, {
  /** The preview's, so that what is done is what was shown, and a repeat does not raise prices twice. */
  revision: z.int('должно быть целым числом'),
});
