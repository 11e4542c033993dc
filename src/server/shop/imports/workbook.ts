// Runs in a worker. What an export is made with.
import { utils, write } from '@e965/xlsx';

export type Value = string | number | null;

/** The format reads `_x0041_` as a character's code, and SheetJS does not escape it. */
const escaped = (value: Value): Value =>
  typeof value === 'string' ? value.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') : value;

/** A string is stored as text, so that one which begins with «=» is no formula. */
export function workbookOf(name: string, widths: number[], rows: Value[][]): Buffer {
  const sheet = utils.aoa_to_sheet(
    rows.map((row) => row.map(escaped)),
    { dense: true },
  );
  sheet['!cols'] = widths.map((wch) => ({ wch }));
  return write(utils.book_new(sheet, name), {
    type: 'buffer',
    bookType: 'xlsx',
    compression: true,
    bookSST: true,
  });
}
