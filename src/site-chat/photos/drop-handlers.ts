import type { DOMAttributes, SyntheticEvent } from 'react';
import type { UploadRef } from './upload.machine';

/** Makes a file pasted or dropped anywhere on the chat the draft's photo. */
export function dropHandlers(upload: UploadRef): DOMAttributes<HTMLElement> {
  function take(event: SyntheticEvent, { files: [file] }: DataTransfer): void {
    if (!file) return;
    event.preventDefault();
    upload.send({ type: 'photo.choose', file });
  }
  return {
    // Office programs put a picture of the copied text beside the text itself.
    onPaste: (event) =>
      event.clipboardData.types.includes('text/rtf') || take(event, event.clipboardData),
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop: (event) => take(event, event.dataTransfer),
  };
}
