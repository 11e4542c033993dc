import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import { dropHandlers } from '../../browser/input';
import type { ChatLook } from '../../contract/widget';
import { Composer } from '../composer/Composer';
import { failureOf, type HostPort } from '../model/ports';
import { PhotoViewer } from '../PhotoViewer';
import { text } from '../site-chat.text';
import { Conversation } from './Conversation';
import { Header } from './Header';
import { useHost } from './use-host';
import type { VisitRef } from './visit.machine';
import { Welcome } from './Welcome';

interface Props {
  visit: VisitRef;
  look: ChatLook;
  host?: HostPort;
}

export function Visit({ visit, look, host }: Props): ReactNode {
  const { composer, outbox, viewer } = visit.getSnapshot().context;
  const connection = useSelector(visit, ({ children }) => children.connection);
  const outage = useSelector(connection, (snapshot) => {
    if (!snapshot?.hasTag('offline')) return null;
    const failure = failureOf(snapshot.context.error);
    return failure.kind === 'refused' ? failure.reason : text.offline;
  });
  const isBlank = useSelector(
    visit,
    (snapshot) =>
      snapshot.context.messages.length === 0 &&
      !snapshot.matches({ conversation: { open: 'loading' } }),
  );
  const isOutboxEmpty = useSelector(outbox, (snapshot) => snapshot.matches('empty'));
  const field = useRef<HTMLTextAreaElement>(null);
  const focusField = (): void => field.current?.focus();
  useHost(host, field);

  return (
    <div
      className="chat"
      {...dropHandlers((files) => composer.send({ type: 'files.choose', files }))}
    >
      <Header look={look} host={host} />
      <main>
        {/* Always there, as screen readers announce only changes inside an existing region. */}
        <div role="status">{outage && <p className="notice">{outage}</p>}</div>
        {isBlank && isOutboxEmpty ? (
          <Welcome visit={visit} greeting={look.greeting} onNamed={focusField} />
        ) : (
          <Conversation visit={visit} onAction={focusField} />
        )}
        <Composer composer={composer} look={look} fieldRef={field} />
      </main>
      <PhotoViewer viewer={viewer} />
    </div>
  );
}
