// Which products the table shows, and which of them are ticked.
import type { ListChange, Page } from '../../model/paged-list';
import type { Bulk, Categories, Product, ProductFilter } from '../../model/ports/products';

/** The ticked rows. With `isAll` it is all that match, loaded or not, and `ids` are the exceptions. */
export interface Selection {
  isAll: boolean;
  ids: readonly string[];
}

export const NOTHING: Selection = { isAll: false, ids: [] };
export const EVERYTHING: Selection = { isAll: true, ids: [] };

export const isSelected = ({ isAll, ids }: Selection, id: string): boolean =>
  isAll !== ids.includes(id);

export const toBulkSelection = (
  { isAll, ids }: Selection,
  filter: ProductFilter,
): Bulk['selection'] => (isAll ? { ...filter, except: [...ids] } : { ids: [...ids] });

/** How many products the filter lets through. Null for a search whose end is not loaded yet. */
export function countMatching(
  list: Page<Product>,
  { q, category }: ProductFilter,
  categories: Categories,
): number | null {
  if (list.next === null) return list.items.length;
  if (q !== '' || categories.length === 0) return null;
  return categories
    .filter(({ name }) => category === undefined || category === (name ?? ''))
    .reduce((sum, { count }) => sum + count, 0);
}

export const isFiltered = ({ q, category }: ProductFilter): boolean =>
  q !== '' || category !== undefined;

export const withoutRemoved = (
  selection: Selection,
  changes: ListChange<Product>[],
): Selection => ({
  ...selection,
  ids: selection.ids.filter((id) => !changes.some((one) => 'remove' in one && one.remove === id)),
});

/**
 * The changes that the list can take by itself. A row keeps its place, even if it was just added on
 * top or no longer matches.
 */
export function placed(
  changes: ListChange<Product>[],
  list: Page<Product>,
  filter: ProductFilter,
): ListChange<Product>[] {
  const places = new Map(list.items.map(({ id, position }) => [id, position]));
  return changes.flatMap((change): ListChange<Product>[] => {
    if ('remove' in change) return [change];
    const position = places.get(change.put.id);
    if (position !== undefined) return [{ put: { ...change.put, position } }];
    return isFiltered(filter) ? [] : [change];
  });
}
