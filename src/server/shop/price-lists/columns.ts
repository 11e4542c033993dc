// Which of a table's columns is which, and what of that is a guess.
import type { ColumnChoice } from '../../../contract/product-import';
import type { Role } from './headings';
import { NEEDS, NOTES, TABLES } from './price-lists.text';
import { isNumeric, isWordy, shareOf, varietyOf, type Column, type Table } from './tables';
import { isPriceLike, namesForeignMoney, readStock } from './values';

export interface Suggestion {
  fields: ColumnChoice;
  /** What the owner must confirm. */
  doubts: string[];
  notes: string[];
  isForeign: boolean;
}

interface Pick {
  column?: Column;
  doubt?: string;
  note?: string;
}

const UNIT = /^(шт|штука|кг|гр?|л|мл|м|м2|м²|уп|упак|пач|пачка|компл|набор|пара|рул|час|усл)\.?$/i;

const labelOf = ({ title, letter }: Column): string => title || TABLES.column(letter);
const isUnit = ({ sample }: Column): boolean =>
  shareOf(sample, ({ text }) => UNIT.test(text)) > 0.7;
const isForeign = ({ title }: Column): boolean =>
  namesForeignMoney(title) || (/тыс/i.test(title) && !/\d/.test(title));

/** Row numbers: they begin at 1, and mostly rise by the sample's step. */
export function isCounter({ sample }: Column): boolean {
  const numbers = sample.map(({ text }) => Number(text));
  const step = numbers[1]! - numbers[0]!;
  const steady = numbers.filter((number, at) => number - numbers[at - 1]! === step).length;
  return /^1\.?$/.test(sample[0]?.text ?? '') && step > 0 && steady >= (numbers.length - 1) * 0.7;
}

/** An article or a barcode: it has leading zeros, or more digits than a price. */
const isCode = ({ sample }: Column): boolean =>
  shareOf(sample, ({ text }) => /^(0\d+|\d{8,})$/.test(text)) > 0.5;

/** The filled columns of a role, the likeliest first. */
function headed(columns: Column[], role: Role): Column[] {
  const rankOf = ({ meaning, isHidden }: Column): number => meaning!.rank - (isHidden ? 10 : 0);
  return columns
    .filter(({ meaning, sample }) => meaning?.role === role && sample.length > 0)
    .sort((a, b) => rankOf(b) - rankOf(a));
}

function pickName(columns: Column[]): Pick {
  const named = headed(columns, 'name');
  // One heading may be merged over the groups' column and the names'.
  const [column] = named
    .filter(({ title }) => title === named[0]?.title)
    .sort((a, b) => varietyOf(b) - varietyOf(a));
  if (column) return { column };

  const wordy = columns.filter((one) => isWordy(one) && !isUnit(one));
  const unheaded = wordy.filter(({ meaning }) => !meaning);
  const candidates = unheaded.length > 0 ? unheaded : wordy;
  const most = Math.max(...candidates.map(varietyOf));
  const likely = candidates.filter((one) => varietyOf(one) >= most * 0.7);
  const spaced = likely.find(
    ({ sample }) => shareOf(sample, ({ text }) => !/^\S*\d\S*$/.test(text)) > 0.5,
  );
  const guess = spaced ?? likely[0];
  const isSure = likely.length === 1 && unheaded.length > 0;
  return { column: guess, doubt: guess && !isSure ? NEEDS.name(labelOf(guess)) : undefined };
}

function pickPrice({ columns, hasHeader }: Table, name: Column | undefined): Pick {
  const hasPrices = ({ sample }: Column): boolean => sample.some(isPriceLike);
  const prices = headed(columns, 'price').filter(hasPrices);
  const sides = headed(columns, 'sidePrice').filter(hasPrices);
  const inRoubles = prices.filter((column) => !isForeign(column));
  const rivals = inRoubles.length > 0 ? inRoubles : prices;
  const [column] = rivals;
  if (column && rivals.length > 1) return { column, doubt: NEEDS.price(rivals.map(labelOf)) };
  if (column) {
    const others = [...prices, ...sides].filter((one) => one !== column).map(labelOf);
    return { column, note: others[0] && NOTES.otherPrices(labelOf(column), others) };
  }
  if (sides[0]) return { column: sides[0], doubt: NEEDS.unnamedPrice(labelOf(sides[0])) };

  // Its cells cannot be read, and each row will say so.
  const empty = columns.find(({ meaning }) => meaning?.role === 'price');
  if (empty) return { column: empty };

  const numeric = columns.filter(
    (one) => one !== name && !one.meaning && isNumeric(one) && !isCounter(one) && !isCode(one),
  );
  const after = numeric.filter(({ index }) => index > (name?.index ?? -1));
  const guesses = after.length > 0 ? after : numeric;
  const [guess] = guesses;
  if (!guess) return {};
  if (guesses.length > 1) return { column: guess, doubt: NEEDS.price(guesses.map(labelOf)) };
  if (hasHeader || after.length === 0) {
    return { column: guess, doubt: NEEDS.unnamedPrice(labelOf(guess)) };
  }
  return { column: guess, note: NOTES.noHeader };
}

function pickStock(columns: Column[]): Pick {
  const stocks = headed(columns, 'inStock');
  if (stocks[1] && stocks[1].meaning?.rank === stocks[0]?.meaning?.rank) {
    return { note: NOTES.severalStocks };
  }
  // An order form has a «Количество» of zeros, for the buyer to fill in.
  const counted = headed(columns, 'quantity').find(({ sample }) => sample.some(readStock));
  return { column: stocks[0] ?? counted };
}

function pickSku({ columns, hasHeader }: Table, name: Column | undefined): Column | undefined {
  // A «Код» that only counts rows would match the wrong products once a row is inserted.
  if (hasHeader)
    return headed(columns, 'sku').find((one) => one.meaning!.rank > 1 || !isCounter(one));
  return columns.find(
    (one) =>
      (one.index < (name?.index ?? 0) || isCode(one)) &&
      varietyOf(one) === one.sample.length &&
      shareOf(one.sample, ({ text }) => /^(?=\S*\d)\S{4,}$/.test(text)) > 0.8,
  );
}

export function suggestColumns(table: Table): Suggestion {
  const { columns, preamble } = table;
  const name = pickName(columns);
  const price = pickPrice(table, name.column);
  const stock = pickStock(columns);
  const free = (column: Column | undefined): number | null =>
    column && column !== name.column && column !== price.column ? column.index : null;
  const saysForeign = preamble.some(({ cells }) =>
    cells.some(
      (cell) =>
        cell && /цен/i.test(cell.text) && !/руб/i.test(cell.text) && namesForeignMoney(cell.text),
    ),
  );
  const picks = [name, price, stock];
  return {
    fields: {
      name: name.column?.index ?? null,
      price: price.column?.index ?? null,
      sku: free(pickSku(table, name.column)),
      unit: free(headed(columns, 'unit')[0] ?? columns.find((one) => !one.meaning && isUnit(one))),
      category: free(headed(columns, 'category')[0]),
      inStock: free(stock.column),
      description: free(headed(columns, 'description')[0]),
    },
    doubts: picks.flatMap(({ doubt }) => doubt ?? []),
    notes: picks.flatMap(({ note }) => note ?? []),
    isForeign:
      namesForeignMoney(table.title) ||
      (price.column !== undefined && isForeign(price.column)) ||
      (saysForeign && !/руб|₽/i.test(price.column?.title ?? '')),
  };
}
