import type { GuideSplit } from '../../../contract/guide-import';
import type { ImportList, MissingChoice } from '../../../contract/product-import';
import type { Columns, ImportChoices, ImportPreview } from '../../model/ports/imports';

export type Choice =
  | { table: number; isIncluded: boolean }
  | { table: number; field: string; column: number | null }
  | { missing: MissingChoice }
  | { split: GuideSplit };

/** A column means one thing, so the field that had it gives it up. */
function withColumn(fields: Columns, field: string, column: number | null): Columns {
  const kept = Object.entries(fields).map(([name, had]) => [name, had === column ? null : had]);
  return { ...(Object.fromEntries(kept) as Columns), [field]: column };
}

export function withChoice(choices: ImportChoices, choice: Choice): ImportChoices {
  if (!('table' in choice)) return { ...choices, ...choice };
  const tables = choices.tables.map((table) => {
    if (table.index !== choice.table) return table;
    return 'field' in choice
      ? { ...table, fields: withColumn(table.fields, choice.field, choice.column) }
      : { ...table, isIncluded: choice.isIncluded };
  });
  return { ...choices, tables };
}

const LISTS: readonly ImportList[] = ['changed', 'added', 'skipped', 'missing', 'unchanged'];

/** Those that have rows, beginning with what most needs a look. */
export const listsOf = ({ counts }: ImportPreview): ImportList[] =>
  LISTS.filter((list) => counts[list]);

export const changesAnything = ({ counts, choices }: ImportPreview): boolean =>
  counts.added + counts.changed + (choices.missing === 'keep' ? 0 : (counts.missing ?? 0)) > 0;
