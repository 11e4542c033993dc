import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Icon } from '../Icon';
import { describeFailure, text } from '../site-chat.text';
import type { UploadRef } from './upload.machine';

interface Props {
  upload: UploadRef;
  /** A pressed button disappears, so focus needs somewhere to go. */
  onAction(): void;
}

/** The photo of the message being written: on its way, ready, or refused. */
export function AttachedPhoto({ upload, onAction }: Props): ReactNode {
  const snapshot = useSelector(upload, (snapshot) => snapshot);
  const { photo, progress, failure } = snapshot.context;
  const isBusy = snapshot.matches('busy');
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
            <strong>{text.photo.refused}</strong> {describeFailure(failure)}
          </p>
          {cross(text.photo.close, 'refusal.dismiss')}
        </div>
      )}
      {(isBusy || photo) && (
        <div className="attached">
          {isBusy ? (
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
