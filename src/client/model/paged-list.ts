export interface Listed {
  id: string;
  /** Higher is later. Null where the server gives only a bare order. */
  position: number | null;
  /** Higher is newer. Always 0 where the server keeps no versions. */
  version: number;
}

/** Items come latest first. `next` asks for the older ones, and is null at the end. */
export interface Page<Item> {
  items: readonly Item[];
  next: string | null;
}

export type ListChange<Item> = { put: Item } | { remove: string };

/** The pages loaded so far, kept current by pushed changes and refreshes that may overtake them. */
export interface PagedList<Item> extends Page<Item> {
  /** Changes since the last request began. Its reply may predate them, so they are replayed. */
  racing: readonly ListChange<Item>[];
  /** No page has come yet, or changes were missed: only the next refresh can be trusted. */
  hasGap: boolean;
}

export const emptyList = <Item>(): PagedList<Item> => ({
  items: [],
  next: null,
  racing: [],
  hasGap: true,
});

/** Call as a request for a page begins. */
export const awaitingPage = <Item>(list: PagedList<Item>): PagedList<Item> => ({
  ...list,
  racing: [],
});

export const withGap = <Item>(list: PagedList<Item>): PagedList<Item> => ({
  ...list,
  hasGap: true,
});

export function withChanges<Item extends Listed>(
  list: PagedList<Item>,
  changes: readonly ListChange<Item>[],
): PagedList<Item> {
  return changes.reduce((before, change) => {
    // An echo of what is shown already is no news, and must not override the reply under way.
    if ('put' in change && isShown(before, change.put)) return before;
    return { ...before, items: applied(before, [change]), racing: [...before.racing, change] };
  }, list);
}

/** Puts a fresh first page in place, and keeps the older pages if it reaches down to them. */
export function withFirstPage<Item extends Listed>(
  list: PagedList<Item>,
  page: Page<Item>,
): PagedList<Item> {
  const known = new Map(list.items.map((item) => [item.id, item]));
  const fresh = uniqueById(page.items).map((item) => reuse(known.get(item.id), item));
  const older = page.next === null || list.hasGap ? [] : itemsAfter(list.items, fresh.at(-1));
  const merged = {
    items: uniqueById([...fresh, ...older]),
    next: older.length > 0 ? list.next : page.next,
  };
  return { ...merged, items: applied(merged, list.racing), racing: [], hasGap: false };
}

export function withOlderPage<Item extends Listed>(
  list: PagedList<Item>,
  page: Page<Item>,
): PagedList<Item> {
  const merged = { items: uniqueById([...list.items, ...page.items]), next: page.next };
  return { ...list, ...merged, items: applied(merged, list.racing), racing: [] };
}

function applied<Item extends Listed>(
  page: Page<Item>,
  changes: readonly ListChange<Item>[],
): readonly Item[] {
  return changes.reduce(
    (items, change) =>
      'put' in change
        ? withItem({ items, next: page.next }, change.put)
        : items.filter((item) => item.id !== change.remove),
    page.items,
  );
}

function withItem<Item extends Listed>({ items, next }: Page<Item>, item: Item): readonly Item[] {
  const index = items.findIndex(({ id }) => id === item.id);
  const known = items[index];
  if (known && known.version > item.version) return items;
  if (known?.position === item.position) return items.with(index, reuse(known, item));

  const others = known ? items.toSpliced(index, 1) : items;
  const place = others.findIndex((other) => (other.position ?? 0) < (item.position ?? Infinity));
  if (place !== -1) return others.toSpliced(place, 0, item);
  // Below the last loaded item it belongs to a page that is yet to come.
  return next === null || known ? [...others, item] : others;
}

function itemsAfter<Item extends Listed>(items: readonly Item[], last: Item | undefined): Item[] {
  const index = items.findIndex(
    ({ id, position }) => id === last?.id && position === last.position,
  );
  return index === -1 ? [] : items.slice(index + 1);
}

const isShown = <Item extends Listed>({ items }: Page<Item>, item: Item): boolean =>
  items.some((known) => known.id === item.id && isSame(known, item));

export const isSame = <Item>(one: Item, other: Item): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

/** An unchanged item keeps its identity, so its row is not drawn again. */
const reuse = <Item>(known: Item | undefined, item: Item): Item =>
  known && isSame(known, item) ? known : item;

function uniqueById<Item extends Listed>(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
}
