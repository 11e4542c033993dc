import type { Generated, Selectable } from 'kysely';

interface ProductsTable {
  /** The order of the list. Never given to another product. */
  id: Generated<number>;
  name: string;
  /** In kopecks. Null is «по запросу». */
  price: number | null;
  /** Whether the price is only the lowest: «от 1500». */
  is_price_from: 0 | 1;
  sku: string | null;
  unit: string | null;
  category: string | null;
  in_stock: 0 | 1;
  description: string | null;
  /** What `product_index` finds it by. */
  terms: string;
  /** A row of `attachments` that belongs to no message or chat. */
  photo_id: string | null;
  /** The id that its maker gave the request, by which a repeat is known. */
  client_id: string | null;
  is_sample: Generated<0 | 1>;
  version: number;
}

/** No row, or the one import that can be undone. */
interface LastImportTable {
  id: string;
  file_name: string;
  applied_at: number;
  /** The `version` that it gave to the products. */
  version: number;
  added: number;
  changed: number;
  deleted: number;
}

/** What the last import did to a product. */
export interface ImportChangeRow {
  product_id: number;
  kind: 'added' | 'changed' | 'deleted';
  /** JSON: the fields that it changed, or all those of a deleted product. */
  before: string | null;
  after: string | null;
  /** A deleted product's, which is kept for as long as this row. */
  photo_id: string | null;
}

export interface ProductTables {
  last_import: LastImportTable;
  import_changes: ImportChangeRow;
  /** The owner's choice of sheets and columns, as JSON, for files of one layout. */
  import_layouts: { layout: string; choices: string; used_at: number };
  products: ProductsTable;
  /** One row: the number of the last write that changed any product. */
  catalogue: { id: 1; revision: number };
}

export type ProductRow = Selectable<ProductsTable>;
