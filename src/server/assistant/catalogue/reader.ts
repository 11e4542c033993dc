// The catalogue as a worker holds it.
import { fieldsOf } from '../../shop/products/store';
import type { ProductRow } from '../../shop/schema/product-tables';
import { reading } from '../guide-reader';
import { catalogueOf, type Catalogue } from './catalogue';

/** `own` is without the samples. */
export type Catalogues = Record<'all' | 'own', Catalogue>;

/** Of all descriptions together, this much is read: the beginning of each. */
const MAX_DESCRIBED_CHARACTERS = 1_500_000;
const LONGEST_DESCRIPTION = 600;

const DESCRIBED = 'SELECT count(description) FROM products';
const PRODUCTS = `SELECT id, name, price, is_price_from, sku, unit, category, in_stock, is_sample,
    substr(description, 1, ?) AS description
  FROM products ORDER BY id`;

function readCatalogues(file: string): Catalogues {
  const rows = reading(file, (sqlite) => {
    const described = sqlite.prepare<[], number>(DESCRIBED).pluck().get()!;
    const cut = Math.min(LONGEST_DESCRIPTION, Math.floor(MAX_DESCRIBED_CHARACTERS / described));
    return sqlite.prepare<[number], ProductRow>(PRODUCTS).all(cut);
  });
  const indexed = (some: ProductRow[]): Catalogue =>
    catalogueOf(some.map((row) => ({ id: String(row.id), ...fieldsOf(row) })));
  const ownRows = rows.filter((row) => row.is_sample === 0);
  const own = indexed(ownRows);
  let all = ownRows.length === rows.length ? own : undefined;
  return {
    own,
    // Only a trial needs the samples, so a large price list is seldom indexed twice.
    get all() {
      return (all ??= indexed(rows));
    },
  };
}

/** Looks at the database only when `revision`, which is from `catalogueRevision`, has changed. */
export function createCatalogueReader(file: string): (revision: number) => Catalogues {
  let kept: { revision: number; catalogues: Catalogues } | undefined;
  return (revision) => {
    if (kept?.revision !== revision) kept = { revision, catalogues: readCatalogues(file) };
    return kept.catalogues;
  };
}
