// eslint-disable-next-line no-restricted-imports -- These are handlers for both pages' views.
import type { DOMAttributes, SyntheticEvent } from 'react';

/** Safari ends a composition before its Enter arrives, and marks that Enter only with this code. */
const COMPOSITION_KEY_CODE = 229;

/** Enter sends, unless Shift is held or an input method is using it to confirm a word. */
export const isSendKey = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' &&
  !event.shiftKey &&
  !event.isComposing &&
  event.keyCode !== COMPOSITION_KEY_CODE;

/** Hands over a file that is pasted or dropped anywhere on the element that takes these. */
export function dropHandlers(onFile: (file: File) => void): DOMAttributes<HTMLElement> {
  function take(event: SyntheticEvent, { files: [file] }: DataTransfer): void {
    if (!file) return;
    event.preventDefault();
    onFile(file);
  }
  return {
    // Office programs put a picture of the copied text beside the text itself.
    onPaste: (event) =>
      event.clipboardData.types.includes('text/rtf') || take(event, event.clipboardData),
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop: (event) => take(event, event.dataTransfer),
  };
}
