import { useRef, type HTMLAttributes } from 'react';

const LONG_PRESS_MS = 400;

/** Gives focus to an element that a finger rests on. A scroll cancels the pointer, and so this. */
export function useLongPressFocus(): HTMLAttributes<HTMLElement> {
  const timer = useRef<number>(undefined);
  const cancel = (): void => window.clearTimeout(timer.current);
  return {
    tabIndex: -1,
    onPointerDown({ currentTarget, pointerType }) {
      if (pointerType !== 'touch') return;
      timer.current = window.setTimeout(
        () => currentTarget.focus({ preventScroll: true }),
        LONG_PRESS_MS,
      );
    },
    onPointerUp: cancel,
    onPointerCancel: cancel,
  };
}
