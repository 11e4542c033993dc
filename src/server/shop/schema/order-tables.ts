import type { Generated, GeneratedAlways, Selectable } from 'kysely';
import type { OrderAuthor, OrderMethod, OrderStatus } from '../../../contract/order';

/** Money is in kopecks, inside JSON too. */
interface OrdersTable {
  /** Its number. Never given to another order. */
  id: Generated<number>;
  chat_id: string | null;
  /** Its chat's, which it keeps when the chat is erased. */
  channel: string | null;
  status: OrderStatus;
  is_paid: 0 | 1;
  /** JSON: the lines, with the names and prices that they were added with. */
  items: string;
  /** JSON: the shop's delivery terms when the order became a delivery. */
  tariff: string | null;
  /** What a person asked for the delivery, in place of the tariff. */
  named_delivery_price: number | null;
  /** Null for a delivery that has neither. */
  delivery_price: number | null;
  total: number;
  method: OrderMethod | null;
  day: string | null;
  time_from: string | null;
  time_to: string | null;
  address: string | null;
  name: string | null;
  phone: string | null;
  recipient: string | null;
  comment: string | null;
  created_at: number;
  created_by: OrderAuthor;
  /** The account that made it, and the name that it had. Both outlive the account. */
  creator_id: number | null;
  creator_name: string | null;
  /** The id that its maker gave the request, by which a repeat is known. */
  client_id: string | null;
  /** Whether its customer's details were erased. */
  is_erased: Generated<0 | 1>;
  is_sample: Generated<0 | 1>;
  version: number;
  /** Unique, and grows with the day and time that it is due. */
  position: GeneratedAlways<number>;
}

interface OrderEditsTable {
  id: Generated<number>;
  order_id: number;
  made_at: number;
  author: OrderAuthor;
  author_name: string | null;
  /** JSON: the fields that changed. */
  before: string;
  after: string;
  version: number;
}

export interface OrderTables {
  orders: OrdersTable;
  order_edits: OrderEditsTable;
  /** Each chat's phone as E.164, if it can be dialled. */
  chat_phones: { chat_id: string; phone: string };
}

export type OrderRow = Selectable<OrdersTable>;
export type OrderEditRow = Selectable<OrderEditsTable>;
