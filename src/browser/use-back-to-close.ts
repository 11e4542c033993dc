import { useEffect, useEffectEvent } from 'react';

/** Gives what fills the screen an entry in the history, so that Back closes it and not the page. */
export function useBackToClose(isOpen: boolean, close: () => void): void {
  const onBack = useEffectEvent(close);
  useEffect(() => {
    if (!isOpen) return;
    const listener = (): void => onBack();
    history.pushState({ isOverlay: true }, '');
    addEventListener('popstate', listener);
    return () => {
      removeEventListener('popstate', listener);
      if ((history.state as { isOverlay?: boolean } | null)?.isOverlay) history.back();
    };
  }, [isOpen]);
}
