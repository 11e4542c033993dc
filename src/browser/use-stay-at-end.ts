import { useLayoutEffect, type RefObject } from 'react';

/** A reader this close to the end of a conversation counts as being there. */
export const AT_END_PX = 40;

/**
 * Keeps a reader who is at the end there, when a growing composer or a phone's keyboard shrinks the
 * scroller, and when `content` grows. A virtualised list follows its own content, and gives none.
 */
export function useStayAtEnd(
  scroller: RefObject<HTMLElement | null>,
  content?: RefObject<HTMLElement | null>,
): void {
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = (): number => (content ? element.scrollHeight : 0) - element.clientHeight;
    let overflow = measure();
    const sizes = new ResizeObserver(() => {
      const lost = measure() - overflow;
      overflow += lost;
      const toEnd = element.scrollHeight - element.clientHeight - element.scrollTop;
      if (lost > 0 && toEnd <= AT_END_PX + lost) element.scrollTop = element.scrollHeight;
    });
    sizes.observe(element);
    if (content?.current) sizes.observe(content.current);
    return () => sizes.disconnect();
  }, [scroller, content]);
}
