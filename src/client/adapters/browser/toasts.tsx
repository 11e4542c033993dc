import { ToastQueue } from '@adobe/react-spectrum/Toast';
import type { Notify } from '../../model/ports/browser';

const TIMEOUT_MS = 5_000;

export function createToasts(): Notify {
  let closePrevious: (() => void) | undefined;

  return ({ tone, title, text }) => {
    const content = (
      <span className="toast">
        <strong>{title}</strong> <span>{text}</span>
      </span>
    );
    closePrevious?.();
    // Spectrum types a toast's content as a string, and renders any node.
    closePrevious = ToastQueue[tone](content as unknown as string, { timeout: TIMEOUT_MS });
  };
}
