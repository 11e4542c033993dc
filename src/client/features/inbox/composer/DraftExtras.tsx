import { ProgressBar } from '@adobe/react-spectrum/ProgressBar';
import Close from '@spectrum-icons/workflow/Close';
import Document from '@spectrum-icons/workflow/Document';
import Reply from '@spectrum-icons/workflow/Reply';
import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { extrasText as text, wordRefusals } from '../../../../browser/extras.text';
import { sizeText } from '../../../../browser/size.text';
import type { Quote } from '../../../../contract/message';
import type { Attachment } from '../../../model/attachment';
import { IconButton } from '../../../ui/IconButton';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { ComposerRef } from './composer.machine';
import './draft-extras.css';

const REPLYING_TO = {
  customer: 'Ответ на сообщение клиента',
  operator: 'Ответ на сообщение магазина',
  assistant: 'Ответ на сообщение ассистента',
};

interface Props {
  composer: ComposerRef;
  /** Hands the focus on, since a pressed button disappears. */
  onAction(): void;
}

/** What the reply being written answers, and its files: on their way, ready, or refused. */
export function DraftExtras({ composer, onAction }: Props): ReactNode {
  const { uploads, held, quote } = useSelector(composer, ({ context }) => context);
  const { files, queue, progress, refusals } = useSelector(uploads, ({ context }) => context);
  // A reply that is written offline must be able to show its quote in the timeline.
  useEffect(() => void import('../conversation/Surroundings').catch(() => undefined), []);
  const act = (event: Parameters<typeof uploads.send>[0]) => (): void => {
    uploads.send(event);
    onAction();
  };

  return (
    <>
      {refusals.length > 0 && (
        <Notice
          tone="negative"
          actions={
            <TextButton onPress={act({ type: 'refusals.dismiss' })}>{text.close}</TextButton>
          }
        >
          {wordRefusals(refusals)}
        </Notice>
      )}
      {(quote || files.length + queue.length > 0) && (
        <div className="draft-extras">
          {quote && (
            <Quoted
              quote={quote}
              onRemove={() => {
                composer.send({ type: 'quote.remove' });
                onAction();
              }}
            />
          )}
          {files.length > 0 && (
            <ul className="draft-files" aria-label={text.attached}>
              {files.map((file) => (
                <Attached
                  key={file.id}
                  file={file}
                  onRemove={act({ type: 'file.remove', id: file.id })}
                />
              ))}
            </ul>
          )}
          {queue.length > 0 && (
            <div className="draft-extras__row">
              <div className="draft-extras__words">
                <ProgressBar
                  label={text.uploading(queue.length, held.length > 0)}
                  value={progress * 100}
                  width="100%"
                />
                {held.map(({ content }, index) => (
                  <p key={index}>{content}</p>
                ))}
              </div>
              <IconButton label={text.cancel} onPress={act({ type: 'uploads.cancel' })}>
                <Close />
              </IconButton>
            </div>
          )}
        </div>
      )}
    </>
  );
}

function Quoted({ quote, onRemove }: { quote: Quote; onRemove(): void }): ReactNode {
  return (
    <div className="draft-extras__row draft-extras__quote">
      <Reply size="S" />
      {quote.thumbnailUrl && <img src={quote.thumbnailUrl} alt="" />}
      <div className="draft-extras__words" role="status">
        <strong>{REPLYING_TO[quote.author ?? 'operator']}</strong>
        <p dir="auto">{quote.content}</p>
      </div>
      <IconButton label={text.removeQuote} onPress={onRemove}>
        <Close />
      </IconButton>
    </div>
  );
}

function Attached({ file, onRemove }: { file: Attachment; onRemove(): void }): ReactNode {
  const { image, detail, size = 0 } = file;
  return (
    <li className={image ? undefined : 'draft-files__document'}>
      {image ? (
        <img src={image.thumbnailUrl} alt={text.preview} />
      ) : (
        <>
          <Document size="S" />
          <div className="draft-extras__words">
            <p title={detail}>{detail}</p>
            <small>{sizeText(size)}</small>
          </div>
        </>
      )}
      <button type="button" className="focusable" aria-label={text.remove(file)} onClick={onRemove}>
        <Close size="XS" />
      </button>
    </li>
  );
}
