// What a dialogue remembers. It is stored as JSON, so a later release must go on reading it.
import type { OrderFields, OrderItem } from '../../../contract/order';
import type { GoodsSubject } from '../catalogue/subject';

/** What «а белые?» or «это платно?» is about. The goods outlast an answer on something else. */
export interface Subject {
  last: 'guide' | 'goods' | 'hours' | 'delivery' | null;
  entries: string[];
  goods: GoodsSubject | null;
  /** The quantity that the last answer priced, and so offered to order. */
  quantity: number | null;
}

/** An entry or a product that the customer is asked to choose. */
export interface Option {
  id: string;
  label: string;
}

export interface Clarification {
  /** As the customer asked it. */
  question: string;
  options: Option[];
}

export interface Line {
  /** The products that fit what the customer has said. */
  ids: string[];
  /** The one that they mean, as the catalogue had it at the last turn. Its price may be a person's to name. */
  item: (Pick<OrderItem, 'name' | 'unit'> & { productId: string; price: number | null }) | null;
  /** Until then, what there is to choose from. */
  which: { text: string; named: string[]; options: Option[] } | null;
  /** What they asked for has run out, so even one substitute waits for their word. */
  isSubstitute: boolean;
  quantity: number | null;
  subject: GoodsSubject;
}

export type DraftDetails = Pick<
  OrderFields,
  'method' | 'day' | 'from' | 'to' | 'address' | 'phone' | 'name' | 'recipient' | 'comment'
> & { isAnyTime: boolean };

/** An order that is being gathered. */
export interface Draft extends DraftDetails {
  lines: Line[];
  /** The questions that the customer passed over, once for each time. */
  postponed: string[];
  /** A dated record replaces the hours of its day, in prose that only a person can apply. */
  hasOwnHours?: true;
  /** Null while code cannot name them: a price is on request, or the day has rules of its own. */
  sums: { deliveryPrice: number | null; total: number } | null;
}

export interface Memory {
  subject: Subject;
  clarification: Clarification | null;
  order: Draft | null;
  /** The questions put since the last answer or order, a key for each time. */
  asked: string[];
}

export interface Dialogue {
  state: string | Record<string, string>;
  memory: Memory;
}
