import { useVirtualizer } from '@tanstack/react-virtual';
import { useSelector } from '@xstate/react';
import { useCallback, useDeferredValue, useEffect, useRef, type ReactNode } from 'react';
import type { Chat } from '../../../model/chat';
import { useToday } from '../calendar/use-today';
import type { InboxRef } from '../inbox.machine';
import type { WaitingListRef } from '../waiting/waiting-list.machine';
import { ChatRow } from './ChatRow';
import { useRowKeys } from './use-row-keys';
import './chat-list.css';

const ROW_HEIGHT = 68;
const ROWS_AHEAD = 10;

interface Props {
  inbox: InboxRef;
  /** Shows how long each chat has waited, in place of its time. */
  timers?: WaitingListRef;
  rows: readonly Chat[];
  /** Absent when there is nothing more to load just now. */
  onNearEnd: (() => void) | undefined;
}

export function ChatRows({ inbox, rows, timers, onNearEnd }: Props): ReactNode {
  const { calendar, chatSelection } = useSelector(inbox, ({ context }) => context);
  const today = useToday(calendar);
  const openId = useSelector(chatSelection, ({ context }) => context.chatId);
  // The first paint of a list draws only what is read; the switches follow a moment later.
  const isSettled = useDeferredValue(true, false);
  const scroller = useRef<HTMLDivElement>(null);
  const onKeyDown = useRowKeys(scroller, openId);

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    estimateSize: () => ROW_HEIGHT,
    overscan: isSettled ? 4 : 0,
  });
  const items = virtualizer.getVirtualItems();

  const isNearEnd = (items.at(-1)?.index ?? -Infinity) >= rows.length - ROWS_AHEAD;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  return (
    <div className="chat-list" ref={scroller} onKeyDown={onKeyDown}>
      <ul style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start, size }) => {
          const chat = rows[index];
          return (
            chat && (
              <li
                key={chat.id}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                style={{ top: start, height: size }}
              >
                <ChatRow
                  chat={chat}
                  today={today}
                  isOpen={chat.id === openId}
                  hasSwitch={isSettled}
                  inbox={inbox}
                  timers={timers}
                />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
