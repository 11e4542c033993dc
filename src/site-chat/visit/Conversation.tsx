import { useSelector } from '@xstate/react';
import { memo, type ReactNode } from 'react';
import { clockTime } from '../../client/model/dates';
import { dayLabel } from '../../client/model/day-label';
import { Bubble } from '../Bubble';
import { opensDay, type Message } from '../model/message';
import { Unsent } from '../outbox/Unsent';
import type { ViewerRef } from '../photos/viewer.machine';
import { text } from '../site-chat.text';
import { useStickToBottom } from './use-stick-to-bottom';
import type { VisitRef } from './visit.machine';

interface EntryProps {
  message: Message;
  previous: Message | undefined;
  today: number;
  viewer: ViewerRef;
}

const Entry = memo(function Entry({ message, previous, today, viewer }: EntryProps) {
  return (
    <>
      {opensDay(message, previous) && <h2 className="day">{dayLabel(message.time, today)}</h2>}
      <Bubble
        author={message.author}
        content={message.content}
        attachments={message.attachments}
        viewer={viewer}
      >
        <time dateTime={new Date(message.time).toISOString()}>{clockTime(message.time)}</time>
      </Bubble>
    </>
  );
});

export function Conversation({
  visit,
  onAction,
}: {
  visit: VisitRef;
  onAction(): void;
}): ReactNode {
  const { messages, today, outbox, viewer } = useSelector(visit, ({ context }) => context);
  const isLoading = useSelector(visit, (snapshot) =>
    snapshot.matches({ visitor: { known: 'returning' } }),
  );
  const scroller = useStickToBottom(useSelector(outbox, ({ context }) => context.queue.length));

  return (
    <div
      ref={scroller}
      className="scroller"
      role="log"
      aria-label={text.conversation}
      aria-busy={isLoading}
      tabIndex={0}
    >
      <div className="messages">
        {isLoading && <p className="loading">{text.loading}</p>}
        {messages.map((message, index) => (
          <Entry
            key={message.id}
            message={message}
            previous={messages[index - 1]}
            today={today}
            viewer={viewer}
          />
        ))}
        <Unsent outbox={outbox} viewer={viewer} onAction={onAction} />
      </div>
    </div>
  );
}
