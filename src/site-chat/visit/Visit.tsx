import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import { dropHandlers } from '../../browser/input';
import { Composer } from '../composer/Composer';
import { Icon } from '../Icon';
import { PhotoViewer } from '../PhotoViewer';
import { text } from '../site-chat.text';
import { Conversation } from './Conversation';
import type { VisitRef } from './visit.machine';
import { Welcome } from './Welcome';

export function Visit({ visit }: { visit: VisitRef }): ReactNode {
  const { composer, outbox, viewer } = visit.getSnapshot().context;
  const { upload } = composer.getSnapshot().context;
  const connection = useSelector(visit, ({ children }) => children.connection);
  const isOffline = useSelector(connection, (snapshot) => (snapshot?.context.failures ?? 0) > 0);
  const isBlank = useSelector(
    visit,
    (snapshot) =>
      snapshot.context.messages.length === 0 &&
      !snapshot.matches({ conversation: { open: 'loading' } }),
  );
  const isOutboxEmpty = useSelector(outbox, (snapshot) => snapshot.matches('empty'));
  const field = useRef<HTMLTextAreaElement>(null);
  const focusField = (): void => field.current?.focus();

  return (
    <div className="chat" {...dropHandlers((file) => upload.send({ type: 'photo.choose', file }))}>
      <header className="header">
        <span className="header-mark">
          <Icon name="shop" />
        </span>
        <div>
          <h1>{text.title}</h1>
          <p>{text.subtitle}</p>
        </div>
      </header>
      <main>
        {/* Always there, as screen readers announce only changes inside an existing region. */}
        <div role="status">{isOffline && <p className="notice">{text.offline}</p>}</div>
        {isBlank && isOutboxEmpty ? (
          <Welcome visit={visit} onNamed={focusField} />
        ) : (
          <Conversation visit={visit} onAction={focusField} />
        )}
        <Composer composer={composer} fieldRef={field} />
      </main>
      <PhotoViewer viewer={viewer} />
    </div>
  );
}
