import { ProgressBar } from '@adobe/react-spectrum/ProgressBar';
import Close from '@spectrum-icons/workflow/Close';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/IconButton';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { ComposerRef } from '../composer/composer.machine';
import { photosText as text } from './photos.text';
import './photos.css';

/** The photo of the message being written: on its way, ready, or refused. */
export function DraftPhoto({ composer }: { composer: ComposerRef }): ReactNode {
  const photo = useSelector(composer, ({ context }) => context.photo);
  const held = useSelector(composer, ({ context }) => context.held);
  const upload = useSelector(composer, ({ context }) => context.photoUpload);
  const snapshot = useSelector(upload, (snapshot) => snapshot);
  const remove = (): void => upload.send({ type: 'photo.remove' });

  if (snapshot.matches('refused')) {
    return (
      <Notice
        tone="negative"
        title={text.refused}
        actions={<TextButton onPress={remove}>{text.close}</TextButton>}
      >
        {snapshot.context.refusal}
      </Notice>
    );
  }
  if (photo === null) return null;
  return (
    <div className="draft-photo">
      {photo === 'uploading' ? (
        <div className="draft-photo__upload">
          <ProgressBar
            label={held.length > 0 ? text.sendsWhenReady : text.uploading}
            value={snapshot.context.progress * 100}
            width="100%"
          />
          {held.map(({ content }, index) => (
            <p key={index}>{content}</p>
          ))}
        </div>
      ) : (
        <>
          <img src={photo.image?.thumbnailUrl} alt={text.preview} />
          <p role="status">{text.attached}</p>
        </>
      )}
      <IconButton label={text.remove} onPress={remove}>
        <Close />
      </IconButton>
    </div>
  );
}
