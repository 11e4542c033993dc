import { useLayoutEffect, useRef, type RefObject } from 'react';

const NEAR_BOTTOM_PX = 40;

/**
 * Keeps a scroller at its end as it or its only child changes size, unless the reader has scrolled
 * up. A growing `ownCount` brings them back, since they have just written something.
 */
export function useStickToBottom(ownCount: number): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const lastCount = useRef(ownCount);

  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller?.firstElementChild) return;
    let isFollowing = true;
    let lastTop = 0;
    const follow = (): void => {
      if (isFollowing) scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    };
    // A scroll event comes a frame late, when more may have arrived, so only moving up lets go.
    const onScroll = (): void => {
      const { scrollHeight, scrollTop, clientHeight } = scroller;
      const isNearBottom = scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX;
      isFollowing = isNearBottom || (isFollowing && scrollTop >= lastTop);
      lastTop = scrollTop;
    };
    const sizes = new ResizeObserver(follow);
    sizes.observe(scroller);
    sizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', onScroll);
    return () => {
      sizes.disconnect();
      scroller.removeEventListener('scroll', onScroll);
    };
  }, []);

  useLayoutEffect(() => {
    if (ownCount > lastCount.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
    lastCount.current = ownCount;
  }, [ownCount]);

  return ref;
}
