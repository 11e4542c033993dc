import type { ClipboardEvent, DragEvent } from 'react';
import type { ComposerRef } from '../composer/composer.machine';

interface DropHandlers {
  onPaste(event: ClipboardEvent): void;
  onDragOver(event: DragEvent): void;
  onDrop(event: DragEvent): void;
}

/** Makes a file pasted or dropped anywhere on the conversation the draft's photo. */
export function photoDropHandlers(composer: ComposerRef): DropHandlers {
  function take(event: ClipboardEvent | DragEvent, [file]: FileList | []): void {
    if (!file) return;
    event.preventDefault();
    composer.send({ type: 'image.choose', file });
  }
  return {
    // Cells copied from a spreadsheet come as text and as a picture of that text.
    onPaste: (event) =>
      take(event, event.clipboardData.types.includes('text/rtf') ? [] : event.clipboardData.files),
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop: (event) => take(event, event.dataTransfer.files),
  };
}
