import { useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, type RefObject } from 'react';
import { AT_END_PX, useStayAtEnd } from '../../../../browser/use-stay-at-end';

const ESTIMATED_ROW_PX = 64;
const PADDING_PX = 12;
const SPARE_ROWS = 6;

/**
 * Virtualises a conversation. It opens at the end and follows new messages only from there;
 * anywhere else the view holds still, also as older pages arrive above.
 */
export function useStickToBottom(
  scroller: RefObject<HTMLDivElement | null>,
  rows: readonly { key: string; pending?: object }[],
  /** Whether the view is about to go to some row, and so is not to be held at the end. */
  hasTarget: boolean,
  /** The first paint draws only the rows in view. */
  isOpening: boolean,
): Virtualizer<HTMLDivElement, Element> {
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => ESTIMATED_ROW_PX,
    initialOffset: rows.length * ESTIMATED_ROW_PX,
    anchorTo: 'end',
    followOnAppend: true,
    scrollEndThreshold: AT_END_PX,
    paddingStart: PADDING_PX,
    paddingEnd: PADDING_PX,
    overscan: isOpening ? 0 : SPARE_ROWS,
  });

  useLayoutEffect(() => virtualizer.scrollToEnd(), [virtualizer]);

  // Measuring the first rows moves the end, which the virtualizer would find only a frame later.
  const heightToFollow = isOpening && !hasTarget ? virtualizer.getTotalSize() : null;
  useLayoutEffect(() => {
    if (heightToFollow !== null) virtualizer.scrollToEnd();
  }, [virtualizer, heightToFollow]);

  // Whoever has just sent a message wants to see it, wherever they were reading.
  const last = rows.at(-1);
  const justSent = last?.pending ? last.key : null;
  useLayoutEffect(() => {
    if (justSent !== null) virtualizer.scrollToEnd();
  }, [virtualizer, justSent]);

  useStayAtEnd(scroller);

  return virtualizer;
}
