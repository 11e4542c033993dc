import { useSelector } from '@xstate/react';
import { useMemo } from 'react';
import { chatMatcher } from '../../../model/chat';
import type { PagingRef } from '../../../model/paging.machine';
import type { Row } from '../chat-store/chat-rows';
import { chatIn } from '../chat-store/chat-store.machine';
import type { InboxRef } from '../inbox.machine';

const NO_ROWS: readonly Row[] = [];

export const useRows = (paging: PagingRef<Row> | undefined): readonly Row[] =>
  useSelector(paging, (snapshot) => snapshot?.context.list.items ?? NO_ROWS);

/** Those of the rows whose chat matches the search box. */
export function useMatching(inbox: InboxRef, rows: readonly Row[]): readonly Row[] {
  const { store, chatSearch } = useSelector(inbox, ({ context }) => context);
  const query = useSelector(chatSearch, ({ context }) => context.query.trim());
  const chats = useSelector(store, (snapshot) => (query === '' ? null : snapshot));
  return useMemo(() => {
    const matches = chatMatcher(query);
    return chats ? rows.filter(({ id }) => matches(chatIn(chats, id))) : rows;
  }, [rows, chats, query]);
}
