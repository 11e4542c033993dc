import type { Chat } from '../../../model/chat';
import { withChanges, type ListChange, type Page, type PagedList } from '../../../model/paged-list';

const REMEMBERED_CHATS = 500;
const JUST_BEGUN_MS = 60_000;

export interface WaitingLine {
  /** Longest wait first. */
  list: PagedList<Chat>;
  /** Of the chats changed lately, in line or not: a slow reply must not bring an ended wait back. */
  versions: ReadonlyMap<string, number>;
}

/** A paged list puts the highest position first, so here it is the start of the wait, negated. */
const inLine = (chat: Chat): Chat => ({ ...chat, position: -(chat.waitingSince ?? 0) });

export const pageInLine = (page: Page<Chat>): Page<Chat> => ({
  ...page,
  items: page.items.map(inLine),
});

/** The line after changes to any chats, and those of them whose wait has `begun`. */
export function withChatChanges(
  line: WaitingLine,
  changes: readonly ListChange<Chat>[],
  now: number,
): WaitingLine & { begun: Chat[] } {
  const shown = new Map(line.list.items.map(({ id, version }) => [id, version]));
  const versions = new Map(line.versions);
  const news = new Map<string, ListChange<Chat>>();

  for (const change of changes) {
    const { id, version } = 'put' in change ? change.put : { id: change.remove, version: Infinity };
    if (version < Math.max(versions.get(id) ?? 0, shown.get(id) ?? 0)) continue;
    versions.delete(id);
    versions.set(id, version);
    const waits = 'put' in change && change.put.waitingSince !== null;
    news.set(id, waits ? { put: inLine(change.put) } : { remove: id });
  }

  // While part of the line is unknown, a chat that is not in it may have been waiting all along.
  const isWhole = !line.list.hasGap && line.list.next === null;
  const hasBegun = ({ id, waitingSince }: Chat): boolean =>
    !shown.has(id) && (isWhole || now - (waitingSince ?? 0) < JUST_BEGUN_MS);

  return {
    list: withChanges(line.list, [...news.values()]),
    versions: new Map([...versions].slice(-REMEMBERED_CHATS)),
    begun: [...news.values()].flatMap((one) => ('put' in one && hasBegun(one.put) ? one.put : [])),
  };
}
