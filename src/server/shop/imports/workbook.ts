// Runs in a worker. What an export is made with.
import { utils, write, type CellObject } from '@e965/xlsx';
import type { DateTime } from 'luxon';

export type Value = string | number | CellObject | null;

const DAY_MS = 86_400_000;
/** Excel counts days from 30 December 1899. */
const DAYS_BEFORE_1970 = 25_569;

/** A cell that Excel sorts and filters as a date. It has no time zone, so it holds the clock's reading. */
export const dateCell = (time: DateTime, format: string): CellObject => ({
  t: 'n',
  v: (time.toMillis() + time.offset * 60_000) / DAY_MS + DAYS_BEFORE_1970,
  z: format,
});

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
