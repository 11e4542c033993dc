import type { Chat } from '../../../model/chat';
import type { ListChange, Listed, Page } from '../../../model/paged-list';
import type { ListSource } from '../../../model/paging.machine';
import type { ChatStoreRef } from './chat-store.machine';

/** What a list holds of a chat: its id and its place. The chat itself is in the store. */
export type Row = Listed & Pick<Chat, 'match'>;

interface ListOfChats {
  load(page: string | null, signal: AbortSignal): Promise<Page<Chat>>;
  /** Whether a changed chat is in the list, or null if only the server can tell. */
  includes?(chat: Chat, isShown: boolean): boolean | null;
  /** Spam is in no list but one that asks for it. */
  isSpam?: boolean;
  /** Higher stands first. */
  positionOf?(chat: Chat): number | null;
}

/** Feeds a paging machine: fetched chats go to the store, and the store's changes move the rows. */
export function chatRows(
  store: ChatStoreRef,
  {
    load,
    isSpam = false,
    includes = () => true,
    positionOf = (chat) => chat.position,
  }: ListOfChats,
): ListSource<Row> {
  const rowOf = (chat: Chat, match: Row['match']): Row => ({
    id: chat.id,
    position: positionOf(chat),
    version: chat.version,
    match,
  });

  function moveOf(chat: Chat, rows: readonly Row[]): ListChange<Row> | [] {
    const shown = rows.find(({ id }) => id === chat.id);
    const isIncluded = (chat.status === 'spam') === isSpam && includes(chat, shown !== undefined);
    if (isIncluded === null) return [];
    return isIncluded ? { put: rowOf(chat, shown?.match) } : { remove: chat.id };
  }

  return {
    async load({ page, signal }) {
      const { items, next } = await load(page, signal);
      signal.throwIfAborted();
      store.send({ type: 'chats.fetched', chats: items });
      return { items: items.map((chat) => rowOf(chat, chat.match)), next };
    },
    watch: (listener, shown) =>
      store.on('*', (event) => {
        const { items, racing } = shown();
        if (event.type === 'chats.changed') {
          listener(event.changes.flatMap((one) => ('put' in one ? moveOf(one.put, items) : one)));
        } else if (event.type === 'chats.expiring') {
          const rows = [...items, ...racing.flatMap((one) => ('put' in one ? one.put : []))];
          store.send({ type: 'chats.keep', ids: rows.map(({ id }) => id) });
        }
      }).unsubscribe,
  };
}
