// Runs in a thread, which ends with the server: whatever compares or changes the whole catalogue.
import type { ProductFields } from '../../../contract/product';
import {
  IMPORT_LISTS,
  type ImportedProduct,
  type ImportList,
  type MissingChoice,
  type WireImportPreview,
  type WireImportResult,
  type WireImportRow,
  type WireUndoResult,
} from '../../../contract/product-import';
import { Failure } from '../../platform/http/failure';
import { readOnce, writeOnce } from '../database';
import type { Upload } from '../imports/pending';
import { withRefusals } from '../../platform/refusing-worker';
import { catalogueRevision } from '../products/store';
import { planImport, type Entry, type Plan } from './plan';
import type { Reading, Summary } from './reading';
import { loadReading, saveRows } from './scratch';
import {
  editsOf,
  readOwnProducts,
  rememberChoices,
  undoImport,
  writeImport,
  type Stored,
} from './store';

/** The catalogue as a preview saw it. */
export interface Comparison {
  counts: WireImportPreview['counts'];
  revision: number;
  /** The shop's own products. */
  size: number;
}

interface Application {
  upload: Upload;
  missing: MissingChoice;
  /** The revision that the owner last saw, and how many products she expects to be added. */
  seen: { revision: number; added: number };
  remember?: Pick<Summary, 'layout' | 'chosen'>;
  /** Shared with the server's thread: products written, and products to write. */
  progress: Int32Array;
  now: number;
}

export interface CatalogueTasks {
  /** Leaves the preview's rows beside the upload. */
  compare(path: string): Promise<Comparison>;
  /** This and `undo` write, so the journal must be held. */
  apply(application: Application): Promise<WireImportResult>;
  undo(input: { id: string; now: number }): Promise<WireUndoResult>;
}

function toShown(fields: ProductFields): ImportedProduct {
  const { name, price, priceFrom, inStock } = fields;
  const labels = {
    sku: fields.sku ?? '',
    unit: fields.unit ?? '',
    category: fields.category ?? '',
  };
  return { name, price, priceFrom, inStock, ...labels };
}

function rowsOf(list: ImportList, plan: Plan<Stored>, { skips }: Reading): WireImportRow[] {
  const ofEntry = ({ item, fields, stored, changes }: Entry<Stored>): Partial<WireImportRow> => ({
    sheet: item.sheet,
    row: item.row,
    product: toShown(fields),
    before: stored ? toShown(stored.fields) : null,
    changes,
  });
  let rows: Partial<WireImportRow>[];
  if (list === 'missing') rows = plan.missing.map(({ fields }) => ({ before: toShown(fields) }));
  else if (list !== 'skipped') rows = plan[list].map(ofEntry);
  else
    rows = skips.map(({ sheet, row, text, reason }) => ({ sheet, row, skipped: { text, reason } }));

  const blank = { sheet: '', row: null, product: null, before: null, changes: [], skipped: null };
  return rows.map((row, at) => ({ position: at + 1, ...blank, ...row }));
}

const resultOf = (plan: Plan<Stored>, { skips }: Reading): WireImportResult => ({
  added: plan.added.length,
  changed: plan.changed.length,
  unchanged: plan.unchanged.length,
  skipped: skips.length,
});

export const catalogueTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<CatalogueTasks>({
    async compare(path) {
      const reading = await loadReading(path);
      // The revision first: a write between the two then counts as unseen.
      const { revision, products } = await readOnce(dataDir, async (db) => ({
        revision: await catalogueRevision(db),
        products: await readOwnProducts(db),
      }));
      const plan = planImport(reading, products);
      for (const list of IMPORT_LISTS) await saveRows(path, list, rowsOf(list, plan, reading));
      const counts = { ...resultOf(plan, reading), missing: plan.missing.length };
      return { counts, revision, size: products.length };
    },

    async apply({ upload, missing, seen, remember, progress, now }) {
      const reading = await loadReading(upload.path);
      return writeOnce(dataDir, now, async (tx) => {
        const plan = planImport(reading, await readOwnProducts(tx.db));
        const edits = editsOf(plan, missing);
        const isUnseen = edits.some(({ stored }) => stored && stored.row.version > seen.revision);
        if (isUnseen || plan.added.length > seen.added) throw new Failure('preview_stale');

        Atomics.store(progress, 1, edits.length);
        await writeImport(tx, upload, edits, (count) => Atomics.add(progress, 0, count));
        if (remember) await rememberChoices(tx, remember.layout, remember.chosen);
        return resultOf(plan, reading);
      });
    },

    undo: ({ id, now }) => writeOnce(dataDir, now, (tx) => undoImport(tx, id)),
  });
