import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { chatListText as text } from '../chat-list/chat-list.text';
import type { Team } from '../inbox.machine';
import { waitingRowsOf, type WaitingListRef } from '../waiting/waiting-list.machine';
import './view-tabs.css';

/** How many chats wait, as it is written, or null if none does. */
export function useWaitingCount(waitingList: WaitingListRef | undefined): string | null {
  const rows = waitingList && waitingRowsOf(waitingList);
  return useSelector(rows, (snapshot) => {
    const list = snapshot?.context.list;
    return list?.items.length ? `${list.items.length}${list.next === null ? '' : '+'}` : null;
  });
}

export function ViewTabs({ viewChoice, waitingList }: Team): ReactNode {
  const current = useSelector(viewChoice, ({ context }) => context.filter.view);
  const count = useWaitingCount(waitingList);

  return (
    <div className="filters" role="group" aria-label={text.filters}>
      {(['waiting', 'mine', 'open', 'all'] as const).map((view) => (
        <button
          key={view}
          type="button"
          className="filters__button focusable"
          aria-pressed={view === current}
          onClick={() => viewChoice.send({ type: 'filter.change', change: { view } })}
        >
          <span>{text.views[view]}</span>
          {view === 'waiting' && count && <span className="filters__count"> {count}</span>}
        </button>
      ))}
    </div>
  );
}
