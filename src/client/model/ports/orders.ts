import type {
  OrderStatus,
  WireCustomer,
  WireOrder,
  WireOrderDraft,
  WireOrderEdit,
  WireOrdersOverview,
} from '../../../contract/order';
import type { NewOrder, OrderPatch } from '../../../contract/order-requests';
import type { Page } from '../paged-list';

export type Order = WireOrder;
export type OrderEdit = WireOrderEdit;
export type OrdersOverview = WireOrdersOverview;
/** What a conversation says of an order. */
export type ToldOrder = WireOrderDraft;
export type Customer = WireCustomer;

/** A key is either left out or has a value. */
export interface OrderFilter {
  /** A date, `today`, `tomorrow` or `none`. */
  day?: string;
  status?: OrderStatus;
  chatId?: string;
  q?: string;
}

/** Each call rejects with a `RequestError`. */
export interface OrdersPort {
  list(
    query: OrderFilter & { limit: number },
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<Order>>;
  overview(day: string, signal: AbortSignal): Promise<OrdersOverview>;
  read(id: string): Promise<Order>;
  /** Latest first. */
  history(id: string, page: string | null, signal: AbortSignal): Promise<Page<OrderEdit>>;
  add(order: NewOrder): Promise<Order>;
  change(id: string, patch: OrderPatch): Promise<Order>;
  eraseCustomer(id: string): Promise<void>;
  customer(chatId: string, signal: AbortSignal): Promise<Customer>;
  readFromChat(chatId: string, signal: AbortSignal): Promise<ToldOrder>;
  download(filter: OrderFilter): void;
  /** Opens the browser's dialog for printing the page. */
  print(): void;
}
