import { wireAttachment } from '../../../contract/attachment';
import {
  wireBulkPreview,
  wireBulkResult,
  wireCategories,
  wireProduct,
} from '../../../contract/product';
import { refusalCodeOf } from '../../model/failure';
import type { Product, ProductsPort } from '../../model/ports/products';
import { chatPath, type HttpRequest } from '../http/http';
import type { Api } from './api';
import { productFromWire } from './from-wire';

export function createProductsPort(api: Api): ProductsPort {
  const path = '/products';
  const one = async (request: HttpRequest): Promise<Product> =>
    productFromWire(await api.call(wireProduct, request));

  return {
    async list({ q, category, limit }, page, signal) {
      const query = { q, limit: String(limit), ...(category !== undefined && { category }) };
      const { items, next } = await api.page(wireProduct, { path, query, page, signal });
      return { items: items.map(productFromWire), next };
    },
    categories: (signal) => api.call(wireCategories, { path: `${path}/categories`, signal }),
    read: (id) => one({ path: `${path}/${id}` }),
    add: (body) => one({ method: 'POST', path, body }),
    change: (id, body) => one({ method: 'PATCH', path: `${path}/${id}`, body }),
    async remove(id) {
      try {
        await one({ method: 'DELETE', path: `${path}/${id}` });
      } catch (error) {
        if (refusalCodeOf(error) !== 'product_not_found') throw error;
      }
    },
    previewBulk: (body, signal) =>
      api.call(wireBulkPreview, { method: 'POST', path: `${path}/bulk/preview`, body, signal }),
    async applyBulk(bulk, revision) {
      const body = { ...bulk, revision };
      return (await api.call(wireBulkResult, { method: 'POST', path: `${path}/bulk`, body }))
        .changed;
    },
    uploadPhoto: (file, signal) =>
      api.call(wireAttachment, {
        path: `${path}/photos`,
        upload: { file, watch: { signal, onProgress: () => undefined } },
      }),
    copyPhoto: (productId, chatId, signal) =>
      api.call(wireAttachment, {
        method: 'POST',
        path: `${chatPath(chatId)}/product-photos`,
        body: { productId },
        signal,
      }),
  };
}
