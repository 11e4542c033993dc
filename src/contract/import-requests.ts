// What the imports' routes accept. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import { GUIDE_SPLITS, guideColumns } from './guide-import';
import { IMPORT_FIELDS, IMPORT_LISTS, MISSING_CHOICES } from './product-import';
import { pageQuery, sequenceNumber } from './requests';

const WHOLE = 'должно быть целым неотрицательным числом';
const OBJECT = 'должно быть объектом';
const index = z.int(WHOLE).check(z.gte(0, WHOLE));
const column = z._default(z.nullable(index), null);

const oneOf = <Value extends string>(values: readonly [Value, ...Value[]]) =>
  z.enum(values, `должно быть одним из значений: ${values.join(', ')}`);

function tablesWith<Field extends string>(names: readonly Field[]) {
  const columns = Object.fromEntries(names.map((name) => [name, column]));
  const fields = z.optional(z.object(columns as Record<Field, typeof column>, OBJECT));
  return z.optional(z.array(z.object({ index, fields }, OBJECT), 'должно быть массивом'));
}

export const importChoices = z.object({
  tables: tablesWith(IMPORT_FIELDS),
  missing: z.optional(oneOf(MISSING_CHOICES)),
});

export const guideImportChoices = z.object({
  tables: tablesWith(z.keyof(guideColumns).options),
  split: z.optional(oneOf(GUIDE_SPLITS)),
});

export const importRowsQuery = z.object({
  list: oneOf(IMPORT_LISTS),
  limit: pageQuery.shape.limit,
  /** Only what has a higher `position`. */
  after: z.optional(sequenceNumber),
});
