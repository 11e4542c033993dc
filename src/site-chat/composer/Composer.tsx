import { useSelector } from '@xstate/react';
import { useRef, type ReactNode, type RefObject } from 'react';
import { isSendKey } from '../../browser/input';
import type { PhotoUploadRef } from '../../browser/photo-upload.machine';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { ComposerRef } from './composer.machine';

interface Props {
  composer: ComposerRef;
  fieldRef: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ composer, fieldRef }: Props): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft, upload } = snapshot.context;
  const isTooLong = snapshot.matches('tooLong');
  const focusField = (): void => fieldRef.current?.focus();
  const submit = (): void => {
    composer.send({ type: 'draft.submit' });
    focusField();
  };

  return (
    <div className="composer">
      {isTooLong && (
        <p id="composer-error" className="composer-error" role="alert">
          {text.composer.tooLong(draft.trim().length)}
        </p>
      )}
      <AttachedPhoto upload={upload} onAction={focusField} />
      <AttachButton upload={upload} onAction={focusField} />
      <div className="composer-field" data-text={draft}>
        <textarea
          ref={fieldRef}
          rows={1}
          aria-label={text.composer.label}
          aria-invalid={isTooLong}
          aria-describedby={isTooLong ? 'composer-error' : undefined}
          placeholder={text.composer.placeholder}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => composer.send({ type: 'draft.change', draft: target.value })}
          onKeyDown={(event) => {
            if (!isSendKey(event.nativeEvent)) return;
            event.preventDefault();
            submit();
          }}
        />
      </div>
      <button
        type="button"
        className="composer-send"
        aria-label={text.composer.send}
        disabled={!snapshot.can({ type: 'draft.submit' })}
        onClick={submit}
      >
        <Icon name="send" />
      </button>
    </div>
  );
}

interface PhotoProps {
  upload: PhotoUploadRef;
  /** Hands the focus on, since a pressed button may disappear. */
  onAction(): void;
}

function AttachButton({ upload, onAction }: PhotoProps): ReactNode {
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
          onAction();
        }}
      />
    </>
  );
}

/** The photo of the message being written: on its way, ready, or refused. */
function AttachedPhoto({ upload, onAction }: PhotoProps): ReactNode {
  const snapshot = useSelector(upload, (snapshot) => snapshot);
  const { photo, progress, refusal } = snapshot.context;
  const isUploading = snapshot.matches('uploading');
  const cross = (label: string, type: 'photo.remove' | 'refusal.dismiss'): ReactNode => (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      onClick={() => {
        upload.send({ type });
        onAction();
      }}
    >
      <Icon name="close" />
    </button>
  );

  return (
    <>
      {snapshot.matches('refused') && (
        <div className="attached attached-refused">
          <p role="alert">
            <strong>{text.photo.refused}</strong> {refusal}
          </p>
          {cross(text.photo.close, 'refusal.dismiss')}
        </div>
      )}
      {(isUploading || photo) && (
        <div className="attached">
          {isUploading ? (
            <label>
              {text.photo.uploading}
              <progress value={progress} />
            </label>
          ) : (
            <>
              <img src={photo?.image?.thumbnailUrl} alt={text.photo.preview} />
              <p role="status">{text.photo.attached}</p>
            </>
          )}
          {cross(text.photo.remove, 'photo.remove')}
        </div>
      )}
    </>
  );
}
