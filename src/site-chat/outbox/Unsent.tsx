import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { PhotoViewerRef } from '../../browser/photo-viewer.machine';
import { Bubble } from '../Bubble';
import { describeFailure, text } from '../site-chat.text';
import type { OutboxRef } from './outbox.machine';

interface Props {
  outbox: OutboxRef;
  viewer: PhotoViewerRef;
  /** A pressed button disappears, so focus needs somewhere to go. */
  onAction(): void;
}

export function Unsent({ outbox, viewer, onAction }: Props): ReactNode {
  const snapshot = useSelector(outbox, (snapshot) => snapshot);
  const { queue, failure } = snapshot.context;
  const isStalled = snapshot.matches('stalled');
  const act: OutboxRef['send'] = (event) => {
    outbox.send(event);
    onAction();
  };

  return (
    <>
      {queue.slice(snapshot.hasTag('echoed') ? 1 : 0).map(({ clientId, content, photo }) => (
        <Bubble
          key={clientId}
          author="customer"
          content={content}
          attachments={photo ? [photo] : []}
          viewer={viewer}
          isFailed={isStalled}
        >
          {isStalled ? text.outbox.failed : text.outbox.sending}
          {isStalled && (
            <button
              type="button"
              className="link-button"
              onClick={() => act({ type: 'outbox.discard', clientId })}
            >
              {text.outbox.discard}
            </button>
          )}
        </Bubble>
      ))}
      {isStalled && (
        <div className="failure">
          <p role="alert">{describeFailure(failure)}</p>
          <button type="button" className="retry" onClick={() => act({ type: 'outbox.retry' })}>
            {text.outbox.retry}
          </button>
        </div>
      )}
    </>
  );
}
