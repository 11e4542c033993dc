import { useSyncExternalStore } from 'react';

const NARROW = '(width < 1100px)';

function watchWidth(onChange: () => void): () => void {
  const query = window.matchMedia(NARROW);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

/** Whether there is no room for a side column. */
export const useIsNarrow = (): boolean =>
  useSyncExternalStore(watchWidth, () => window.matchMedia(NARROW).matches);
