import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { extrasText, wordRefusals } from '../../browser/extras.text';
import { sizeText } from '../../browser/size.text';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { ComposerRef } from './composer.machine';

export interface ExtrasProps {
  composer: ComposerRef;
  /** Hands the focus on, since a pressed button may disappear. */
  onAction(): void;
}

/** What the message being written answers, and its files: on their way, ready, or refused. */
export function DraftExtras({ composer, onAction }: ExtrasProps): ReactNode {
  const { uploads, held, quote } = useSelector(composer, ({ context }) => context);
  const { files, queue, progress, refusals } = useSelector(uploads, ({ context }) => context);
  const waiting = held.map(({ content }) => content).join('\n');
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
      {refusals.length > 0 && (
        <div className="attached attached-refused">
          <p role="alert">{wordRefusals(refusals)}</p>
          {cross(extrasText.close, () => uploads.send({ type: 'refusals.dismiss' }))}
        </div>
      )}
      {quote && (
        <div className="attached">
          <Icon name="reply" />
          <p className="two-lines" role="status">
            <strong>{text.replyingTo}</strong> <span dir="auto">{quote.content}</span>
          </p>
          {cross(extrasText.removeQuote, () => composer.send({ type: 'quote.remove' }))}
        </div>
      )}
      {files.length > 0 && (
        <ul className="draft-files" aria-label={extrasText.attached}>
          {files.map((file) => (
            <li key={file.id} className={file.image ? undefined : 'draft-document'}>
              {file.image ? (
                <img src={file.image.thumbnailUrl} alt={extrasText.preview} />
              ) : (
                <>
                  <Icon name="document" />
                  <p className="two-lines">
                    <strong>{file.detail}</strong> <span>{sizeText(file.size ?? 0)}</span>
                  </p>
                </>
              )}
              {cross(extrasText.remove(file), () =>
                uploads.send({ type: 'file.remove', id: file.id }),
              )}
            </li>
          ))}
        </ul>
      )}
      {queue.length > 0 && (
        <div className="attached">
          <label>
            {extrasText.uploading(queue.length, held.length > 0)}
            <progress value={progress} />
            {waiting && <span className="held">{waiting.trim()}</span>}
          </label>
          {cross(extrasText.cancel, () => uploads.send({ type: 'uploads.cancel' }))}
        </div>
      )}
    </>
  );
}
