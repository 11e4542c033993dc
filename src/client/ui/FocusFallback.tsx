import { useEffect, type RefObject } from 'react';

/**
 * Place inside a dialog whose action may remove the button that opened it. Focus then has nowhere
 * to return to, and goes to the first control beside `anchor` instead.
 */
export function FocusFallback({ anchor }: { anchor: RefObject<HTMLElement | null> }): null {
  useEffect(() => {
    const rescue = (): void => {
      if (document.activeElement !== document.body) return;
      anchor.current?.parentElement?.querySelector<HTMLElement>('button, input')?.focus();
    };
    // Spectrum has its own try at restoring focus in the frame after the dialog is gone.
    return () => void requestAnimationFrame(() => requestAnimationFrame(rescue));
  }, [anchor]);
  return null;
}
