import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import type { Listed } from '../model/paged-list';
import type { PagingRef } from '../model/paging.machine';

/** Reports the scroll position: asks for pages for as long as the list's far end is in sight. */
export function useNextPage<Item extends Listed>(
  paging: PagingRef<Item> | undefined,
  isNearEnd: boolean,
): void {
  const next = useSelector(
    paging,
    (snapshot) => snapshot?.matches('loaded') && snapshot.context.list.next,
  );
  useEffect(() => {
    if (isNearEnd && next) paging?.send({ type: 'list.more' });
  }, [paging, isNearEnd, next]);
}
