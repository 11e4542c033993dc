import { ToastQueue } from '@adobe/react-spectrum/Toast';
import type { Notify } from '../../model/ports/browser';

const TIMEOUT_MS = 5_000;

const MARGINS_PX = 24;

/** Tells the styles how much room to leave, which depends on how the text wraps. */
function reserveRoom(content: HTMLElement): () => void {
  const toast = content.closest<HTMLElement>('[role=alertdialog]') ?? content;
  const sizes = new ResizeObserver(() =>
    document.body.style.setProperty('--toast-room', `${toast.offsetHeight + MARGINS_PX}px`),
  );
  sizes.observe(toast);
  return () => sizes.disconnect();
}

export function createToasts(): Notify {
  let closePrevious: (() => void) | undefined;

  return ({ tone, title, text }) => {
    const content = (
      <span className="toast" ref={reserveRoom}>
        <strong>{title}</strong> <span>{text}</span>
      </span>
    );
    closePrevious?.();
    // Spectrum types a toast's content as a string, and renders any node.
    closePrevious = ToastQueue[tone](content as unknown as string, { timeout: TIMEOUT_MS });
  };
}
