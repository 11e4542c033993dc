// Writes an import, with what it takes to undo it, and undoes it. Each runs in a worker's one write.
import { sql } from 'kysely';
import type { ProductFields } from '../../../contract/product';
import type {
  MissingChoice,
  WireLastImport,
  WireUndoResult,
} from '../../../contract/product-import';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import { fieldsOf, findProducts, readAllProducts, toDraft, writeProducts } from '../products/store';
import type { ImportChangeRow, ProductRow } from '../schema/product-tables';
import type { Db } from '../schema/tables';
import type { Plan } from './plan';
import type { TableChoices } from './reading';

export interface Stored {
  row: ProductRow;
  fields: ProductFields;
}

/** One product's part in an import. It has no `stored` if it is added, and no `fields` if deleted. */
interface Edit {
  stored?: Stored;
  fields?: ProductFields;
}

const BATCH = 1_000;
const MAX_LAYOUTS = 100;

function* inBatches<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}

export async function readOwnProducts(db: Db): Promise<Stored[]> {
  const rows = await readAllProducts(db);
  return rows.filter((row) => row.is_sample === 0).map((row) => ({ row, fields: fieldsOf(row) }));
}

/** Deletions come first, since they make room. */
export function editsOf({ added, changed, missing }: Plan<Stored>, choice: MissingChoice): Edit[] {
  const ofMissing = missing.flatMap((stored): Edit[] => {
    if (choice === 'delete') return [{ stored }];
    const isMarked = choice === 'outOfStock' && stored.fields.inStock;
    return isMarked ? [{ stored, fields: { ...stored.fields, inStock: false } }] : [];
  });
  return [...ofMissing, ...changed, ...added];
}

/** Those of `fields` that `other` has otherwise. A price and its «от» go together. */
function differing(fields: ProductFields, other: ProductFields): Partial<ProductFields> {
  const valueOf = (of: ProductFields, name: string): unknown =>
    name.startsWith('price') ? `${of.price} ${of.priceFrom}` : of[name as keyof ProductFields];
  return Object.fromEntries(
    Object.entries(fields).filter(([name]) => valueOf(fields, name) !== valueOf(other, name)),
  );
}

async function recordEdits(tx: Tx, edits: Edit[]): Promise<void> {
  const rows = edits.flatMap(({ stored, fields }) => {
    if (!stored) return [];
    const { id, photo_id } = stored.row;
    return fields
      ? [[id, 'changed', differing(stored.fields, fields), differing(fields, stored.fields), null]]
      : [[id, 'deleted', stored.fields, null, photo_id]];
  });
  await sql`INSERT INTO import_changes (product_id, kind, before, after, photo_id)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4
    FROM json_each(${JSON.stringify(rows)})`.execute(tx.db);
}

async function forgetLastImport(tx: Tx): Promise<void> {
  await tx.db.deleteFrom('last_import').execute();
  await tx.db.deleteFrom('import_changes').execute();
}

/** One that changes nothing leaves the import before it to be undone. */
export async function writeImport(
  tx: Tx,
  { id, fileName }: { id: string; fileName: string },
  edits: Edit[],
  onWritten: (count: number) => void,
): Promise<void> {
  if (edits.length === 0) return;
  await forgetLastImport(tx);
  const { newest } = await tx.db
    .selectFrom('products')
    .select((eb) => eb.fn.max<number | null>('id').as('newest'))
    .executeTakeFirstOrThrow();

  for (const batch of inBatches(edits)) {
    await recordEdits(tx, batch);
    await writeProducts(tx, {
      save: batch.flatMap(({ fields, stored }) => (fields ? toDraft(fields, stored?.row) : [])),
      remove: batch.flatMap(({ fields, stored }) => (fields ? [] : stored!.row.id)),
    });
    onWritten(batch.length);
  }

  await sql`INSERT INTO import_changes (product_id, kind)
    SELECT id, 'added' FROM products WHERE id > ${newest ?? 0}`.execute(tx.db);
  const added = edits.filter(({ stored }) => !stored).length;
  const deleted = edits.filter(({ fields }) => !fields).length;
  const counts = { added, deleted, changed: edits.length - added - deleted };
  await tx.db
    .insertInto('last_import')
    .values({ id, file_name: fileName, applied_at: tx.now, version: tx.seq, ...counts })
    .execute();
}

export async function readLastImport(db: Db): Promise<WireLastImport['last']> {
  const row = await db.selectFrom('last_import').selectAll().executeTakeFirst();
  if (!row) return null;
  const { id, file_name: fileName, added, changed, deleted } = row;
  return { id, fileName, at: new Date(row.applied_at).toISOString(), added, changed, deleted };
}

/** The product with the import's changes taken back, except in the fields that were edited since. */
function reverted(
  change: ImportChangeRow,
  row: ProductRow,
): { fields: ProductFields; isWhole: boolean } {
  const current = fieldsOf(row);
  const edited = differing(current, { ...current, ...JSON.parse(change.after!) });
  const fields = { ...current, ...JSON.parse(change.before!), ...edited };
  return { fields, isWhole: Object.keys(edited).length === 0 };
}

/** What a person has done since the import is never undone with it. */
export async function undoImport(tx: Tx, id: string): Promise<WireUndoResult> {
  const last = await tx.db.selectFrom('last_import').selectAll().executeTakeFirst();
  if (last?.id !== id) throw new Failure('nothing_to_undo');
  const result = { removed: 0, restored: 0, kept: 0 };
  // By kind, the added go before the deleted come back, which keeps within the limit.
  const changes = await tx.db.selectFrom('import_changes').selectAll().orderBy('kind').execute();

  for (const batch of inBatches(changes)) {
    const ids = batch.map(({ product_id }) => product_id);
    const rows = new Map((await findProducts(tx.db, ids)).map((row) => [row.id, row]));
    const save: ReturnType<typeof toDraft>[] = [];
    const remove: number[] = [];
    for (const change of batch) {
      const { kind, product_id, photo_id } = change;
      const row = rows.get(product_id);
      if (kind === 'deleted') {
        save.push({ ...toDraft(JSON.parse(change.before!)), id: product_id, photo_id });
        result.restored++;
      } else if (row && kind === 'changed') {
        const { fields, isWhole } = reverted(change, row);
        save.push(toDraft(fields, row));
        result[isWhole ? 'restored' : 'kept']++;
      } else if (row?.version === last.version) {
        remove.push(product_id);
        result.removed++;
      } else if (row) result.kept++;
    }
    await writeProducts(tx, { save, remove });
  }
  await forgetLastImport(tx);
  return result;
}

export async function rememberChoices(tx: Tx, layout: string, chosen: TableChoices): Promise<void> {
  await tx.db
    .replaceInto('import_layouts')
    .values({ layout, choices: JSON.stringify(chosen), used_at: tx.now })
    .execute();
  await sql`DELETE FROM import_layouts WHERE layout NOT IN (
    SELECT layout FROM import_layouts ORDER BY used_at DESC LIMIT ${MAX_LAYOUTS})`.execute(tx.db);
}

export async function readRememberedChoices(db: Db): Promise<Map<string, TableChoices>> {
  const rows = await db.selectFrom('import_layouts').select(['layout', 'choices']).execute();
  return new Map(rows.map(({ layout, choices }) => [layout, JSON.parse(choices)]));
}
