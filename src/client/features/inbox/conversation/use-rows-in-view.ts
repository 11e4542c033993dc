import { useEffect, type RefObject } from 'react';

/** A row is in view when half of it is, or this much of a tall one. */
const ENOUGH_PX = 80;

/**
 * After each drawing, tells the `data-index` of the rows that are within the scroller's bounds. A
 * virtualised list is drawn again whenever it scrolls to other rows, and when it comes to rest.
 */
export function useRowsInView(
  scroller: RefObject<HTMLElement | null>,
  onMeasure: (indexes: number[]) => void,
): void {
  useEffect(() => {
    if (!scroller.current) return;
    const bounds = scroller.current.getBoundingClientRect();
    const inView = [...scroller.current.querySelectorAll<HTMLElement>('[data-index]')].filter(
      (row) => {
        const { top, bottom, height } = row.getBoundingClientRect();
        const shown = Math.min(bottom, bounds.bottom) - Math.max(top, bounds.top);
        return shown >= Math.min(height / 2, ENOUGH_PX);
      },
    );
    onMeasure(inView.map((row) => Number(row.dataset.index)));
  });
}
