import { useEffect, useRef, type KeyboardEvent, type RefObject } from 'react';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const rowButtons = (list: HTMLElement | null): HTMLElement[] => [
  ...(list?.querySelectorAll<HTMLElement>('[data-chat]') ?? []),
];

/** Arrows walk the rows, and closing a chat gives focus back to its row. */
export function useRowKeys(
  list: RefObject<HTMLElement | null>,
  openId: string | null,
): (event: KeyboardEvent) => void {
  const lastOpenId = useRef(openId);
  useEffect(() => {
    if (openId === null && lastOpenId.current !== null) {
      rowButtons(list.current)
        .find((row) => row.dataset.chat === lastOpenId.current)
        ?.focus();
    }
    lastOpenId.current = openId;
  }, [list, openId]);

  return (event) => {
    const rows = rowButtons(list.current);
    const index = rows.findIndex((row) => row === event.target);
    const step = STEPS[event.key];
    if (index === -1 || step === undefined) return;
    event.preventDefault();
    rows[index + step]?.focus();
  };
}
