import { useRef, type ReactNode } from 'react';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { UploadRef } from './upload.machine';

export function AttachButton({
  upload,
  onChosen,
}: {
  upload: UploadRef;
  onChosen(): void;
}): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label={text.photo.attach}
        onClick={() => picker.current?.click()}
      >
        <Icon name="photo" />
      </button>
      <input
        ref={picker}
        hidden
        type="file"
        accept="image/*"
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Otherwise choosing the same file again would be no change.
          target.value = '';
          if (file) upload.send({ type: 'photo.choose', file });
          onChosen();
        }}
      />
    </>
  );
}
