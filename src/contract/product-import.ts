// Importing a price list. All of it is the owner's, under `/products/imports`:
//   POST /             multipart `file`  → preview
//   POST /:id/preview  choices           → preview; they replace the earlier choices
//   GET  /:id/rows     rows query        → the latest preview's rows, with a `Link` to the next page
//   POST /:id/apply    choices           → result; 409 `choice_needed` or `preview_stale`
//   GET  /:id/progress                   → progress, while `apply` has not answered
//   GET  /last                           → the import that can be undone
//   POST /:id/undo                       → undo result
import * as z from 'zod/mini';

/** What a column can mean. */
export const IMPORT_FIELDS = [
  'name',
  'price',
  'sku',
  'unit',
  'category',
  'inStock',
  'description',
] as const;
export type ImportField = (typeof IMPORT_FIELDS)[number];

const column = z.nullable(z.number());

/** The `index` of each field's column, or null if the table has none. */
const columnChoice = z.object({
  name: column,
  price: column,
  sku: column,
  unit: column,
  category: column,
  inStock: column,
  description: column,
});
export type ColumnChoice = z.infer<typeof columnChoice>;

/** What becomes of the shop's products that the file does not have. */
export const MISSING_CHOICES = ['keep', 'outOfStock', 'delete'] as const;
const missingChoice = z.enum(MISSING_CHOICES);
export type MissingChoice = z.infer<typeof missingChoice>;

/** What is left out stays as it was in the latest preview. */
export interface ImportChoices {
  /** The tables to take. Sending this answers `needs`. Without `fields`, a table has the suggested ones. */
  tables?: { index: number; fields?: ColumnChoice }[];
  missing?: MissingChoice;
}

/** A sheet, one of the tables that stand side by side on a sheet, or a whole CSV file or feed. */
export const importTableFacts = {
  index: z.number(),
  /** The sheet's name. Empty for a file that has no sheets. */
  title: z.string(),
  isIncluded: z.boolean(),
  /** Why it is not suggested, as a Russian phrase: «Цены не в рублях». */
  note: z.nullable(z.string()),
  /** `title` is the header's text, perhaps empty; `letter` is as in Excel, and empty in a feed. */
  columns: z.array(
    z.object({
      index: z.number(),
      letter: z.string(),
      title: z.string(),
      samples: z.array(z.string()),
    }),
  ),
};
const wireImportTable = z.object({
  ...importTableFacts,
  fields: columnChoice,
  /** How many products it gives with these `fields`. */
  products: z.number(),
});
export type WireImportTable = z.infer<typeof wireImportTable>;

export const wireImportResult = z.object({
  added: z.number(),
  changed: z.number(),
  unchanged: z.number(),
  skipped: z.number(),
});
export type WireImportResult = z.infer<typeof wireImportResult>;

/** While a choice is open, everything here shows the suggestion. */
export const wireImportPreview = z.object({
  id: z.string(),
  fileName: z.string(),
  /** Null, or Russian sentences on what the owner must choose. */
  needs: z.nullable(z.string()),
  /** Russian sentences on what else she should know. They do not stop the import. */
  notes: z.array(z.string()),
  tables: z.array(wireImportTable),
  missing: missingChoice,
  counts: z.extend(wireImportResult, { missing: z.number() }),
});
export type WireImportPreview = z.infer<typeof wireImportPreview>;

export const IMPORT_LISTS = ['added', 'changed', 'unchanged', 'skipped', 'missing'] as const;
export type ImportList = (typeof IMPORT_LISTS)[number];

const importedProduct = z.object({
  name: z.string(),
  /** Roubles; null is «по запросу». */
  price: z.nullable(z.number()),
  priceFrom: z.boolean(),
  sku: z.string(),
  unit: z.string(),
  category: z.string(),
  inStock: z.boolean(),
});
export type ImportedProduct = z.infer<typeof importedProduct>;

export const wireImportRow = z.object({
  /** Its place in the list, from 1. */
  position: z.number(),
  /** The table's `title`. */
  sheet: z.string(),
  /** The row's number as Excel shows it, or the offer's in a feed. Null for a missing product. */
  row: z.nullable(z.number()),
  /** The product as it will be. Null for a skipped row and a missing product. */
  product: z.nullable(importedProduct),
  /** The product as it is. Null for an added or a skipped row. */
  before: z.nullable(importedProduct),
  /** What differs between the two. */
  changes: z.array(z.enum(IMPORT_FIELDS)),
  /** The beginning of a skipped row, and why it is skipped, in Russian. */
  skipped: z.nullable(z.object({ text: z.string(), reason: z.string() })),
});
export type WireImportRow = z.infer<typeof wireImportRow>;

/** Products written so far. `total` is 0 until the writing begins. */
export const wireImportProgress = z.object({ done: z.number(), total: z.number() });
export type WireImportProgress = z.infer<typeof wireImportProgress>;

export const wireLastImport = z.object({
  last: z.nullable(
    z.object({
      id: z.string(),
      fileName: z.string(),
      /** ISO 8601. */
      at: z.string(),
      added: z.number(),
      /** With those marked out of stock. */
      changed: z.number(),
      deleted: z.number(),
    }),
  ),
});
export type WireLastImport = z.infer<typeof wireLastImport>;

/** Whatever was edited by hand since the import stays as edited, and `kept` counts those products. */
export const wireUndoResult = z.object({
  removed: z.number(),
  restored: z.number(),
  kept: z.number(),
});
export type WireUndoResult = z.infer<typeof wireUndoResult>;
