import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { PhotoViewerRef } from '../../browser/photo-viewer.machine';
import { Bubble } from '../Bubble';
import { isUnreachable } from '../model/ports';
import { describeFailure, text } from '../site-chat.text';
import { fateOf, type OutboxRef } from './outbox.machine';

interface Props {
  outbox: OutboxRef;
  viewer: PhotoViewerRef;
  /** A pressed button disappears, so focus needs somewhere to go. */
  onAction(): void;
}

export function Unsent({ outbox, viewer, onAction }: Props): ReactNode {
  const snapshot = useSelector(outbox, (snapshot) => snapshot);
  const { queue, failure, echoedId } = snapshot.context;
  const shown = queue.filter(({ clientId }) => clientId !== echoedId);
  const act: OutboxRef['send'] = (event) => {
    outbox.send(event);
    onAction();
  };

  return (
    <>
      {shown.map((outgoing) => {
        const { clientId, content, files = [], quote } = outgoing;
        const fate = fateOf(snapshot, outgoing);
        return (
          <Bubble
            key={clientId}
            author="customer"
            content={content}
            attachments={files}
            quote={quote}
            viewer={viewer}
            isFailed={failure !== null}
          >
            {text.outbox[fate]}
            {fate !== 'sending' && (
              <button
                type="button"
                className="link-button"
                onClick={() => act({ type: 'outbox.discard', clientId })}
              >
                {fate === 'unknown' ? text.outbox.dismiss : text.outbox.discard}
              </button>
            )}
          </Bubble>
        );
      })}
      {failure && shown.length > 0 && (
        <div className="failure">
          <p role="alert">
            {describeFailure(failure)}
            {isUnreachable(failure) && ` ${text.outbox.retrying}`}
          </p>
          <button type="button" className="retry" onClick={() => act({ type: 'outbox.retry' })}>
            {text.outbox.retry}
          </button>
        </div>
      )}
    </>
  );
}
