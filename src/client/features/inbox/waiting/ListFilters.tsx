import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { WaitingListRef } from './waiting-list.machine';
import { waitingText as text } from './waiting.text';
import './waiting.css';

/** How many chats wait, as it is written, or null if none does. */
export function useWaitingCount(waitingList: WaitingListRef | undefined): string | null {
  const rows = useSelector(waitingList, (snapshot) => snapshot?.context.rows);
  return useSelector(rows, (snapshot) => {
    const list = snapshot?.context.list;
    return list?.items.length ? text.count(list.items.length, list.next !== null) : null;
  });
}

export function ListFilters({ waitingList }: { waitingList: WaitingListRef }): ReactNode {
  const current = useSelector(waitingList, ({ value }) => value.filter);
  const count = useWaitingCount(waitingList);

  return (
    <div className="filters" role="group" aria-label={text.filters}>
      {(['all', 'waiting'] as const).map((filter) => (
        <button
          key={filter}
          type="button"
          className="filters__button focusable"
          aria-pressed={filter === current}
          onClick={() => waitingList.send({ type: `filter.${filter}` })}
        >
          <span>{text[filter]}</span>
          {filter === 'waiting' && count && <span className="filters__count"> {count}</span>}
        </button>
      ))}
    </div>
  );
}

/** How long a customer has waited so far. It runs while the waiting filter is on. */
export function WaitTimer({
  waitingList,
  since,
}: {
  waitingList: WaitingListRef;
  since: number;
}): ReactNode {
  const duration = useSelector(waitingList, ({ context }) => text.duration(context.now - since));
  return (
    <span className="wait-timer">
      <span className="visually-hidden">{text.waits} </span>
      {duration}
    </span>
  );
}
