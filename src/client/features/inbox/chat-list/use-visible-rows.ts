import { useLayoutEffect, useState, type RefObject } from 'react';

/**
 * The rows of one height that show in a scroller, from `first` to before `end`. The timeline's
 * virtualizer would do, but is a twentieth of the first screen's weight.
 */
export function useVisibleRows(
  scroller: RefObject<HTMLElement | null>,
  rowHeight: number,
): { first: number; end: number } {
  const [first, setFirst] = useState(0);
  const [end, setEnd] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = (): void => {
      const { scrollTop, offsetHeight } = element;
      // A hidden list keeps its rows, so that focus can return to one.
      if (offsetHeight === 0) return;
      setFirst(Math.floor(scrollTop / rowHeight));
      setEnd(Math.ceil((scrollTop + offsetHeight) / rowHeight));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller, rowHeight]);

  return { first, end };
}
