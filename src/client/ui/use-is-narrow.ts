import { useCallback, useSyncExternalStore } from 'react';

/** Whether the window is narrower than this. By default: whether a side column has no room. */
export function useIsNarrow(width: number = 1100): boolean {
  const narrow = `(width < ${width}px)`;
  const watchWidth = useCallback(
    (onChange: () => void) => {
      const query = window.matchMedia(narrow);
      query.addEventListener('change', onChange);
      return () => query.removeEventListener('change', onChange);
    },
    [narrow],
  );
  return useSyncExternalStore(watchWidth, () => window.matchMedia(narrow).matches);
}
