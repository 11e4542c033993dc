import * as z from 'zod/mini';

/** Money is roubles on the wire, and whole kopecks wherever it is stored or summed. */
export const toKopecks = (roubles: number): number => Math.round(roubles * 100);
export const toRoubles = (kopecks: number): number => kopecks / 100;

export const wireProduct = z.object({
  id: z.string(),
  name: z.string(),
  /** Null is «по запросу». */
  price: z.nullable(z.number()),
  /** Whether `price` is only the lowest: «от 1500». */
  priceFrom: z.boolean(),
  sku: z.nullable(z.string()),
  unit: z.nullable(z.string()),
  category: z.nullable(z.string()),
  inStock: z.boolean(),
  description: z.nullable(z.string()),
  photo: z.nullable(z.object({ id: z.string(), url: z.string(), thumbnailUrl: z.string() })),
  isSample: z.boolean(),
  position: z.number(),
  version: z.number(),
});
export type WireProduct = z.infer<typeof wireProduct>;

/** What a person types, or a price list says, of a product. */
export type ProductFields = Omit<WireProduct, 'id' | 'photo' | 'isSample' | 'position' | 'version'>;

/** `GET /api/products/categories`. A null name stands for the products without one. */
export const wireCategories = z.array(
  z.object({ name: z.nullable(z.string()), count: z.number() }),
);
export type WireCategories = z.infer<typeof wireCategories>;

export const wireBulkPreview = z.object({
  revision: z.number(),
  selected: z.number(),
  changed: z.number(),
  /** Left as they are, because they have no price or the new one would be out of bounds. */
  skipped: z.number(),
  /** The first of those that would change. */
  examples: z.array(z.object({ before: wireProduct, after: z.nullable(wireProduct) })),
});
export type WireBulkPreview = z.infer<typeof wireBulkPreview>;

export const wireBulkResult = z.object({ changed: z.number() });
