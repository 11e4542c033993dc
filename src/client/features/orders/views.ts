import { isOrderDay, NO_DAY } from '../../../contract/order-rules';
import type { OrderFilter, OrdersOverview } from '../../model/ports/orders';
import { PATHS } from '../../model/route';

const FILTERS = {
  new: { status: 'new' },
  today: { day: 'today' },
  tomorrow: { day: 'tomorrow' },
  undated: { day: NO_DAY },
  all: {},
} satisfies Record<string, OrderFilter>;

export type NamedView = keyof typeof FILTERS;
export const NAMED_VIEWS = Object.keys(FILTERS) as NamedView[];

const isNamed = (view: string): view is NamedView => Object.hasOwn(FILTERS, view);

/** `Date` takes 31 February for a day in March. */
export const isDate = (view: string): boolean =>
  isOrderDay(view) && new Date(view).getUTCDate() === Number(view.slice(-2));

export const isView = (view: string): boolean => isNamed(view) || isDate(view);

export const viewUrl = (view: string): string => `${PATHS.orders}?view=${view}`;

/** A search looks through every order, since whoever searches does not know the day. */
export function filterOf(view: string, query: string): OrderFilter {
  if (query.trim()) return { q: query.trim() };
  return isNamed(view) ? FILTERS[view] : { day: view };
}

export const isOneDay = ({ day }: OrderFilter): boolean => day !== undefined && day !== NO_DAY;

/** The date of the one day that is listed, once it is known. */
export function dateOf({ day }: OrderFilter, overview: OrdersOverview | null): string | undefined {
  if (day === 'today' || day === 'tomorrow') return overview?.[day];
  return day === NO_DAY ? undefined : day;
}
