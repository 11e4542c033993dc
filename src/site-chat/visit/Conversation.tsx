import { useSelector } from '@xstate/react';
import { memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import { clockTime, dayLabel } from '../../browser/dates';
import type { PhotoViewerRef } from '../../browser/photo-viewer.machine';
import { useStayAtEnd } from '../../browser/use-stay-at-end';
import { Bubble } from '../Bubble';
import type { ComposerRef } from '../composer/composer.machine';
import { opensDay, type Message } from '../model/message';
import { Unsent } from '../outbox/Unsent';
import { PhoneOffer } from '../phone/PhoneOffer';
import { text } from '../site-chat.text';
import { openChoices, type VisitRef } from './visit.machine';

interface EntryProps {
  message: Message;
  previous: Message | undefined;
  today: number;
  viewer: PhotoViewerRef;
  composer: ComposerRef;
}

const Entry = memo(function Entry({ message, previous, today, viewer, composer }: EntryProps) {
  return (
    <>
      {opensDay(message, previous) && <h2 className="day">{dayLabel(message.time, today)}</h2>}
      <Bubble
        id={message.id}
        author={message.author}
        content={message.content}
        attachments={message.attachments}
        quote={message.quote}
        viewer={viewer}
        onReply={() => composer.send({ type: 'quote.choose', message })}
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
  const { messages, today, outbox, viewer, composer } = useSelector(
    visit,
    ({ context }) => context,
  );
  const isLoading = useSelector(visit, (snapshot) =>
    snapshot.matches({ conversation: { open: 'loading' } }),
  );
  const offer = useSelector(visit, ({ children }) => children.phoneOffer);
  const choices = useSelector(outbox, (snapshot) => openChoices(messages, snapshot));
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useStayAtEnd(scroller, content);
  // It opens at the end, and whoever has just written wants to see it, wherever they were reading.
  useLayoutEffect(() => {
    const scrollToEnd = (): void =>
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    scrollToEnd();
    return outbox.on('message.queued', scrollToEnd).unsubscribe;
  }, [outbox]);

  return (
    <div
      ref={scroller}
      className="scroller"
      role="log"
      aria-label={text.conversation}
      aria-busy={isLoading}
      tabIndex={0}
    >
      <div ref={content} className="messages">
        {isLoading && <p className="loading">{text.loading}</p>}
        {messages.map((message, index) => (
          <Entry
            key={message.id}
            message={message}
            previous={messages[index - 1]}
            today={today}
            viewer={viewer}
            composer={composer}
          />
        ))}
        {choices.length > 0 && (
          <div className="choices" role="group" aria-label={text.choices}>
            {choices.map((choice, index) => (
              <button
                key={index}
                type="button"
                onClick={() => {
                  visit.send({ type: 'choice.press', choice });
                  // Not the field: on a phone its keyboard would cover the next question.
                  scroller.current?.focus({ preventScroll: true });
                }}
              >
                {choice}
              </button>
            ))}
          </div>
        )}
        <Unsent outbox={outbox} viewer={viewer} onAction={onAction} />
        {offer && <PhoneOffer offer={offer} onAction={onAction} />}
      </div>
    </div>
  );
}
