import { useEffect, type RefObject } from 'react';
import type { HostPort } from '../model/ports';

/** In the widget, opening the chat focuses its field, and Escape closes it. */
export function useHost(host: HostPort | undefined, field: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    if (!host) return;
    const onKeyDown = ({ key, isComposing, defaultPrevented }: KeyboardEvent): void => {
      // An open photo, or the draft's quote, takes the key first.
      const isTaken = isComposing || defaultPrevented || document.querySelector('dialog[open]');
      if (key === 'Escape' && !isTaken) host.close();
    };
    document.addEventListener('keydown', onKeyDown);
    const unwatch = host.watchOpening(() => {
      // On a touch screen, the keyboard would cover the reply that the visitor came to read.
      if (!matchMedia('(pointer: coarse)').matches) field.current?.focus();
    });
    return () => {
      document.removeEventListener('keydown', onKeyDown);
      unwatch();
    };
  }, [host, field]);
}
