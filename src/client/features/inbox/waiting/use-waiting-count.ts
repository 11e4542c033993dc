import { useSelector } from '@xstate/react';
import type { WaitingListRef } from './waiting-list.machine';
import { waitingText } from './waiting.text';

/** How many chats wait, as it is written, or null if none does. */
export const useWaitingCount = (waitingList: WaitingListRef | null): string | null =>
  useSelector(waitingList ?? undefined, (snapshot) => {
    const list = snapshot?.context.list;
    return list?.items.length ? waitingText.count(list.items.length, list.next !== null) : null;
  });
