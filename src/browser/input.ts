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

/**
 * A spreadsheet or a word processor puts a picture of what was copied beside its text. A copied
 * picture has no text but its address, and a copied file has its name but no markup.
 */
function holdsText(data: DataTransfer): boolean {
  if (!data.types.some((type) => type === 'text/html' || type === 'text/rtf')) return false;
  const text = data.getData('text/plain').trim();
  return text !== '' && !(data.types.includes('text/uri-list') && !/\s/.test(text));
}

/** Hands over the files that are pasted or dropped anywhere on the element that takes these. */
export function dropHandlers(onFiles: (files: File[]) => void): DOMAttributes<HTMLElement> {
  function take(event: SyntheticEvent, { files }: DataTransfer): void {
    if (files.length === 0) return;
    event.preventDefault();
    onFiles([...files]);
  }
  return {
    onPaste: (event) => holdsText(event.clipboardData) || take(event, event.clipboardData),
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop: (event) => take(event, event.dataTransfer),
  };
}
