import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import { Composer } from '../composer/Composer';
import { OfflineNotice } from '../feed/OfflineNotice';
import { Icon } from '../Icon';
import { dropHandlers } from '../photos/drop-handlers';
import { Viewer } from '../photos/Viewer';
import { text } from '../site-chat.text';
import { Conversation } from './Conversation';
import type { VisitRef } from './visit.machine';
import { Welcome } from './Welcome';

export function Visit({ visit }: { visit: VisitRef }): ReactNode {
  const { composer, outbox, viewer } = visit.getSnapshot().context;
  const feed = useSelector(visit, ({ children }) => children.feed);
  const isBlank = useSelector(
    visit,
    (snapshot) =>
      snapshot.context.messages.length === 0 &&
      !snapshot.matches({ visitor: { known: 'returning' } }),
  );
  const isOutboxEmpty = useSelector(outbox, (snapshot) => snapshot.matches('empty'));
  const field = useRef<HTMLTextAreaElement>(null);
  const focusField = (): void => field.current?.focus();

  return (
    <div className="chat" {...dropHandlers(composer.getSnapshot().context.upload)}>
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
        <OfflineNotice feed={feed} />
        {isBlank && isOutboxEmpty ? (
          <Welcome visit={visit} onNamed={focusField} />
        ) : (
          <Conversation visit={visit} onAction={focusField} />
        )}
        <Composer composer={composer} fieldRef={field} />
      </main>
      <Viewer viewer={viewer} />
    </div>
  );
}
