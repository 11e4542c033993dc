import { MAX_PRODUCT_LABEL_LENGTH, MAX_PRODUCT_NAME_LENGTH } from '../../../../contract/limits';
import type { ProductChanges } from '../../../../contract/product-requests';
import { changesOf, type Form } from '../../../model/editor.machine';
import { refusalCodeOf } from '../../../model/failure';
import type { Product, ProductsPort } from '../../../model/ports/products';
import { readPrice, typedPrice } from '../../../model/price';

/** The fields that can be edited in the table. */
export type CellName = 'name' | 'category' | 'price' | 'unit' | 'sku';

export const MAX_LENGTHS: Record<CellName, number> = {
  name: MAX_PRODUCT_NAME_LENGTH,
  category: MAX_PRODUCT_LABEL_LENGTH,
  price: 30,
  unit: MAX_PRODUCT_LABEL_LENGTH,
  sku: MAX_PRODUCT_LABEL_LENGTH,
};

export interface ProductDraft extends Record<CellName | 'description', string> {
  inStock: boolean;
  photo: { id: string; thumbnailUrl: string } | null;
  isUploading: boolean;
}

export const draftOf = (product?: Product, category?: string): ProductDraft => ({
  name: product?.name ?? '',
  category: product?.category ?? category ?? '',
  price: product ? typedPrice(product) : '',
  unit: product?.unit ?? '',
  sku: product?.sku ?? '',
  description: product?.description ?? '',
  inStock: product?.inStock ?? true,
  photo: product?.photo ? { id: product.photo.id, thumbnailUrl: product.photo.thumbnailUrl } : null,
  isUploading: false,
});

function toChanges({
  price,
  photo,
  isUploading: _,
  ...rest
}: Partial<ProductDraft>): ProductChanges {
  return {
    ...rest,
    ...(price !== undefined && readPrice(price)),
    ...(photo !== undefined && { photoId: photo?.id ?? null }),
  };
}

export const productForm = (products: ProductsPort): Form<ProductDraft, Product> => ({
  isValid: ({ name, price, isUploading }) =>
    name.trim() !== '' && readPrice(price) !== null && !isUploading,

  async save(edit) {
    const { id, version, opened, fields } = edit;
    if (version === null) {
      const product = { name: fields.name, price: null, ...toChanges(fields) };
      return { kind: 'saved', saved: await products.add({ ...product, clientId: `form ${id}` }) };
    }
    try {
      const patch = { ...toChanges(changesOf(edit)), was: toChanges(opened) };
      return { kind: 'saved', saved: await products.change(id, patch) };
    } catch (error) {
      if (refusalCodeOf(error) === 'product_not_found') return { kind: 'gone' };
      if (refusalCodeOf(error) !== 'stale_version') throw error;
      const theirs = await products.read(id);
      return { kind: 'stale', theirs: draftOf(theirs), version: theirs.version };
    }
  },
});
