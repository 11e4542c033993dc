// Runs in a process: the orders as a workbook.
import { DateTime } from 'luxon';
import type { WireOrder } from '../../../contract/order';
import type { OrdersQuery } from '../../../contract/order-requests';
import { MAX_EXPORTED_ORDERS } from '../../../contract/order-rules';
import { FIELD_NAMES, lineOf, METHOD_NAMES, STATUS_NAMES } from '../../../contract/order-words';
import { Failure } from '../../platform/http/failure';
import { readOnce } from '../database';
import { dateCell, workbookOf, type Value } from '../imports/workbook';
import { withRefusals } from '../../platform/refusing-worker';
import type { Db } from '../schema/tables';
import { readShopSettings } from '../settings/store';
import { pagesOfOrders } from './list';
import { REFUSALS, SHEET } from './orders.text';
import { toWireOrder } from './store';

type Column = [title: string, width: number, cell: (order: WireOrder, zone: string) => Value];

const plain = (
  name: 'from' | 'to' | 'address' | 'name' | 'phone' | 'recipient' | 'comment',
  width: number,
): Column => [FIELD_NAMES[name], width, (order) => order[name]];

const DAY_FORMAT = 'dd\\.mm\\.yyyy';

const COLUMNS: Column[] = [
  [SHEET.number, 7, ({ number }) => number],
  [FIELD_NAMES.day, 12, ({ day }) => day && dateCell(DateTime.fromISO(day), DAY_FORMAT)],
  plain('from', 9),
  plain('to', 9),
  [FIELD_NAMES.status, 14, ({ status }) => STATUS_NAMES[status]],
  [FIELD_NAMES.items, 60, ({ items }) => items.map(lineOf).join('; ')],
  [FIELD_NAMES.deliveryPrice, 19, ({ deliveryPrice }) => deliveryPrice],
  [SHEET.total, 12, ({ total }) => total],
  [FIELD_NAMES.paid, 9, ({ paid }) => (paid ? SHEET.yes : SHEET.no)],
  [FIELD_NAMES.method, 12, ({ method }) => method && METHOD_NAMES[method]],
  plain('address', 40),
  plain('name', 20),
  plain('phone', 15),
  plain('recipient', 24),
  plain('comment', 40),
  [
    SHEET.createdAt,
    17,
    ({ createdAt }, zone) => dateCell(DateTime.fromISO(createdAt, { zone }), `${DAY_FORMAT} hh:mm`),
  ],
  [
    SHEET.createdBy,
    16,
    ({ createdBy, creatorName }) => (createdBy === 'assistant' ? SHEET.assistant : creatorName),
  ],
  [SHEET.sample, 9, ({ isSample }) => (isSample ? SHEET.yes : null)],
];

/** Excel's own limit. Only a hundred very long lines reach it. */
const MAX_CELL_LENGTH = 32_767;
const fitted = (value: Value): Value =>
  typeof value === 'string' && value.length > MAX_CELL_LENGTH
    ? `${value.slice(0, MAX_CELL_LENGTH - 1)}…`
    : value;

async function toWorkbook(db: Db, query: OrdersQuery): Promise<Buffer> {
  const { timezone } = await readShopSettings(db);
  const rows: Value[][] = [];
  for await (const page of pagesOfOrders(db, query)) {
    for (const order of page.map(toWireOrder)) {
      rows.push(COLUMNS.map(([, , cell]) => fitted(cell(order, timezone))));
    }
    if (rows.length > MAX_EXPORTED_ORDERS) throw new Failure('body_too_large', REFUSALS.tooMany);
  }
  const widths = COLUMNS.map(([, width]) => width);
  return workbookOf(SHEET.name, widths, [COLUMNS.map(([title]) => title), ...rows]);
}

export interface ExportTasks {
  export(query: OrdersQuery): Promise<Buffer>;
}

export const exportTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<ExportTasks>({
    export: (query) => readOnce(dataDir, (db) => toWorkbook(db, query)),
  });
