import { useSelector } from '@xstate/react';
import {
  useDeferredValue,
  useEffect,
  useRef,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import type { PagingRef } from '../../../model/paging.machine';
import { useNextPage } from '../../../ui/use-next-page';
import { todayOf } from '../calendar.machine';
import type { Row } from '../chat-store/chat-rows';
import type { InboxRef } from '../inbox.machine';
import { ChatRow, type RowParts } from './ChatRow';
import { useVisibleRows } from './use-visible-rows';
import './chat-list.css';

const ROW_HEIGHT = 68;
const SPARE_ROWS = 4;
const ROWS_AHEAD = 10;

interface Props {
  inbox: InboxRef;
  parts?: RowParts;
  rows: readonly Row[];
  /** Where further rows come from, if anywhere. */
  paging: PagingRef<Row> | undefined;
}

export function ChatRows({ inbox, rows, parts, paging }: Props): ReactNode {
  const { calendar, chatSelection } = useSelector(inbox, ({ context }) => context);
  const today = useSelector(calendar, todayOf);
  const openId = useSelector(chatSelection, ({ context }) => context.chatId);
  // The first paint of a list draws only what is read; the switches follow a moment later.
  const isSettled = useDeferredValue(true, false);
  const scroller = useRef<HTMLDivElement>(null);
  const onKeyDown = useRowKeys(scroller, openId);

  const { first, end } = useVisibleRows(scroller, ROW_HEIGHT);
  const spare = isSettled ? SPARE_ROWS : 0;
  const from = Math.max(0, first - spare);

  useNextPage(paging, end > 0 && end + spare > rows.length - ROWS_AHEAD);

  return (
    <div className="chat-list" ref={scroller} onKeyDown={onKeyDown}>
      <ul style={{ height: rows.length * ROW_HEIGHT }}>
        {rows.slice(from, end + spare).map((row, offset) => (
          <li
            key={row.id}
            aria-posinset={from + offset + 1}
            aria-setsize={rows.length}
            style={{ top: (from + offset) * ROW_HEIGHT, height: ROW_HEIGHT }}
          >
            <ChatRow
              id={row.id}
              match={row.match}
              today={today}
              isOpen={row.id === openId}
              hasSwitch={isSettled}
              inbox={inbox}
              parts={parts}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const rowButtons = (list: HTMLElement | null): HTMLElement[] => [
  ...(list?.querySelectorAll<HTMLElement>('[data-chat]') ?? []),
];

/** Arrows walk the rows, and closing a chat gives focus back to its row. */
function useRowKeys(
  list: RefObject<HTMLElement | null>,
  openId: string | null,
): (event: KeyboardEvent) => void {
  const lastOpenId = useRef(openId);
  useEffect(() => {
    if (openId === null && lastOpenId.current !== null) {
      rowButtons(list.current)
        .find((row) => row.dataset.chat === lastOpenId.current)
        ?.focus();
    }
    lastOpenId.current = openId;
  }, [list, openId]);

  return (event) => {
    const rows = rowButtons(list.current);
    const index = rows.findIndex((row) => row === event.target);
    const step = STEPS[event.key];
    if (index === -1 || step === undefined) return;
    event.preventDefault();
    rows[index + step]?.focus();
  };
}
