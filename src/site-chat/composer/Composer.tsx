import { useSelector } from '@xstate/react';
import { useRef, type ReactNode, type RefObject } from 'react';
import { isSendKey } from '../../browser/input';
import type { ChatLook } from '../../contract/widget';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { ComposerRef } from './composer.machine';

interface Props {
  composer: ComposerRef;
  look: ChatLook;
  fieldRef: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ composer, look, fieldRef }: Props): ReactNode {
  const snapshot = useSelector(composer, (snapshot) => snapshot);
  const { draft } = snapshot.context;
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
      <AttachedPhoto composer={composer} onAction={focusField} />
      <AttachButton composer={composer} onAction={focusField} />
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
      <Privacy composer={composer} look={look} />
    </div>
  );
}

function Privacy({ composer, look }: Omit<Props, 'fieldRef'>): ReactNode {
  const consent = useSelector(composer, ({ context }) => context.consent);
  if (!look.asksConsent && !look.privacyUrl) return null;
  return (
    <div className="privacy">
      {consent === 'missed' && <p role="alert">{text.consent.needed}</p>}
      {look.asksConsent && (
        <label>
          <input
            type="checkbox"
            checked={consent === 'given'}
            onChange={({ target }) =>
              composer.send({ type: 'consent.change', isGiven: target.checked })
            }
          />
          {text.consent.label}
        </label>
      )}
      {look.privacyUrl && (
        <a href={look.privacyUrl} target="_blank" rel="noreferrer">
          {text.consent.policy}
        </a>
      )}
    </div>
  );
}

interface PhotoProps {
  composer: ComposerRef;
  /** Hands the focus on, since a pressed button may disappear. */
  onAction(): void;
}

function AttachButton({ composer, onAction }: PhotoProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const canAttach = useSelector(composer, (now) =>
    now.can({ type: 'photo.choose', file: new Blob() }),
  );
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label={text.photo.attach}
        disabled={!canAttach}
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
          if (file) composer.send({ type: 'photo.choose', file });
          onAction();
        }}
      />
    </>
  );
}

/** The photo of the message being written: on its way, ready, or refused. */
function AttachedPhoto({ composer, onAction }: PhotoProps): ReactNode {
  const { upload, held, isPhotoLost } = useSelector(composer, ({ context }) => context);
  const snapshot = useSelector(upload, (snapshot) => snapshot);
  const { photo, progress, refusal } = snapshot.context;
  const isUploading = snapshot.matches('uploading');
  const cross = (label: string, act: () => void): ReactNode => (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      onClick={() => {
        act();
        onAction();
      }}
    >
      <Icon name="close" />
    </button>
  );

  return (
    <>
      {(isPhotoLost || snapshot.matches('refused')) && (
        <div className="attached attached-refused">
          <p role="alert">
            <strong>{text.photo.refused}</strong> {isPhotoLost ? text.photo.lost : refusal}
          </p>
          {cross(text.photo.close, () =>
            isPhotoLost
              ? composer.send({ type: 'loss.dismiss' })
              : upload.send({ type: 'refusal.dismiss' }),
          )}
        </div>
      )}
      {(isUploading || photo) && (
        <div className="attached">
          {isUploading ? (
            <label>
              {held.length > 0 ? text.photo.held : text.photo.uploading}
              <progress value={progress} />
              {held.length > 0 && <span className="held">{held.join('\n').trim()}</span>}
            </label>
          ) : (
            <>
              <img src={photo?.image?.thumbnailUrl} alt={text.photo.preview} />
              <p role="status">{text.photo.attached}</p>
            </>
          )}
          {cross(text.photo.remove, () => upload.send({ type: 'photo.remove' }))}
        </div>
      )}
    </>
  );
}
