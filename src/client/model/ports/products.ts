import type { WireBulkPreview, WireCategories, WireProduct } from '../../../contract/product';
import type { BulkChange, NewProduct, ProductPatch } from '../../../contract/product-requests';
import type { Attachment } from '../attachment';
import type { Page } from '../paged-list';

/** Its `position` is higher the earlier it stands in the catalogue, as a paged list expects. */
export type Product = WireProduct;
export type Categories = WireCategories;
export type BulkPreview = WireBulkPreview;

export interface ProductFilter {
  q: string;
  /** Empty for the products without one; absent for all. */
  category?: string;
}

export interface Bulk {
  selection: { ids: string[] } | (ProductFilter & { except: string[] });
  change: BulkChange;
}

/** Each call rejects with a `RequestError`. */
export interface ProductsPort {
  list(
    query: ProductFilter & { limit: number },
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<Product>>;
  categories(signal: AbortSignal): Promise<Categories>;
  read(id: string): Promise<Product>;
  add(product: NewProduct): Promise<Product>;
  change(id: string, patch: ProductPatch): Promise<Product>;
  /** One that is gone already counts as removed. */
  remove(id: string): Promise<void>;
  previewBulk(bulk: Bulk, signal: AbortSignal): Promise<BulkPreview>;
  /** Resolves to how many products changed. Refused if the catalogue is past that revision. */
  applyBulk(bulk: Bulk, revision: number): Promise<number>;
  uploadPhoto(file: Blob, signal: AbortSignal): Promise<Attachment>;
  /** The product's photo, for a reply in that chat. */
  copyPhoto(productId: string, chatId: string, signal: AbortSignal): Promise<Attachment>;
}
