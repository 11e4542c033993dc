import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { dayLabel } from '../../../../browser/dates';
import { UnsentBubble } from '../outbox/UnsentBubble';
import { conversationText as text } from './conversation.text';
import type { TimelineRow } from './group-by-day';
import { MessageBubble } from './MessageBubble';
import { useStickToBottom } from './use-stick-to-bottom';

const ROWS_AHEAD = 5;
const FAR_FROM_END_PX = 400;

interface Props {
  rows: readonly TimelineRow[];
  today: number;
  sought: { id: string } | null;
  /** Absent when there is nothing older to load just now. */
  onNearTop: (() => void) | undefined;
}

export function Timeline({ rows, today, sought, onNearTop }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useStickToBottom(scroller, rows);
  const items = virtualizer.getVirtualItems();

  const soughtIndex = sought
    ? rows.findIndex((row) => 'message' in row && row.message.id === sought.id)
    : -1;
  const showSought = useEffectEvent(() =>
    virtualizer.scrollToIndex(soughtIndex, { align: 'center' }),
  );
  const isSoughtLoaded = soughtIndex !== -1;
  useEffect(() => {
    if (isSoughtLoaded) showSought();
  }, [sought, isSoughtLoaded]);

  const isNearTop = (items[0]?.index ?? Infinity) < ROWS_AHEAD;
  useEffect(() => {
    if (isNearTop) onNearTop?.();
  }, [isNearTop, onNearTop]);

  return (
    <div className="timeline">
      <div
        className="timeline__scroller focusable"
        ref={scroller}
        role="log"
        aria-label={text.log}
        tabIndex={0}
      >
        <div className="timeline__rows" style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <div
                  key={row.key}
                  className={
                    index === soughtIndex ? 'timeline__row timeline__row--sought' : 'timeline__row'
                  }
                  style={{ top: start }}
                  data-index={index}
                  ref={virtualizer.measureElement}
                >
                  {row.day !== null && (
                    <h3 className="timeline__day">{dayLabel(row.day, today)}</h3>
                  )}
                  {'message' in row ? (
                    <MessageBubble message={row.message} question={row.question} />
                  ) : (
                    <UnsentBubble {...row.pending} />
                  )}
                </div>
              )
            );
          })}
        </div>
      </div>
      {!virtualizer.isAtEnd(FAR_FROM_END_PX) && (
        <ActionButton
          UNSAFE_className="timeline__to-end"
          aria-label={text.toLatest}
          onPress={() => virtualizer.scrollToEnd()}
        >
          <ChevronDown />
        </ActionButton>
      )}
    </div>
  );
}
