import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import Chat from '@spectrum-icons/workflow/Chat';
import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { shallowEqual, useSelector } from '@xstate/react';
import { memo, useEffect, useEffectEvent, useMemo, useRef, type ReactNode } from 'react';
import { dayLabel } from '../../../../browser/dates';
import { AT_END_PX } from '../../../../browser/use-stay-at-end';
import type { Message } from '../../../model/message';
import type { PagingRef } from '../../../model/paging.machine';
import { Busy } from '../../../ui/Busy';
import { Placeholder } from '../../../ui/Placeholder';
import { useIsPainted } from '../../../ui/use-is-painted';
import { useNextPage } from '../../../ui/use-next-page';
import { todayOf, type CalendarRef } from '../calendar.machine';
import { InternalLine, MessageBubble } from './Bubble';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import { unreadBelow } from './read-marker.machine';
import { groupByDay, type TimelineRow } from './rows';
import { UnsentBubble } from './UnsentBubble';
import { useRowsInView } from './use-rows-in-view';
import { useStickToBottom } from './use-stick-to-bottom';

const ROWS_AHEAD = 5;
const FAR_FROM_END_PX = 400;

interface Props {
  conversation: ConversationRef;
  calendar: CalendarRef;
}

export const Timeline = memo(function Timeline(props: Props): ReactNode {
  const { chatId, history, outbox } = useSelector(props.conversation, ({ context }) => context);
  const messages = useSelector(history, ({ context }) => context.messages);
  const state = useSelector(history, ({ value }) => value.messages);
  const stored = useSelector(messages, ({ context }) => context.list.items);
  const unsent = useSelector(
    outbox,
    ({ context }) => context.pending.filter(({ message }) => message.chatId === chatId),
    shallowEqual,
  );
  const rows = useMemo(() => groupByDay(stored, unsent), [stored, unsent]);

  if (rows.length > 0) return <Rows {...props} messages={messages} rows={rows} />;
  if (state === 'loading') return <Busy label={text.loading} isBrief />;
  if (state === 'failed') return <div className="timeline" />;
  return <Placeholder icon={<Chat />} level={3} title={text.empty} hint={text.emptyHint} />;
});

function Rows({
  conversation,
  calendar,
  messages,
  rows,
}: Props & { messages: PagingRef<Message>; rows: readonly TimelineRow[] }): ReactNode {
  const today = useSelector(calendar, todayOf);
  const sought = useSelector(messages, ({ context }) => context.sought);
  const scroller = useRef<HTMLDivElement>(null);
  const isPainted = useIsPainted();
  const virtualizer = useStickToBottom(scroller, rows, sought !== null, !isPainted);
  const items = virtualizer.getVirtualItems();

  const soughtIndex = sought
    ? rows.findIndex((row) => 'message' in row && row.parts.some(({ id }) => id === sought.id))
    : -1;
  const showSought = useEffectEvent(() =>
    virtualizer.scrollToIndex(soughtIndex, { align: 'center' }),
  );
  const isSoughtLoaded = soughtIndex !== -1;
  useEffect(() => {
    if (isSoughtLoaded) showSought();
  }, [sought, isSoughtLoaded]);

  const readMarker = useSelector(conversation, ({ context }) => context.readMarker);
  const unreadCount = useSelector(readMarker, unreadBelow);
  // While the pages above are fetched, the end of the chat only flashes by.
  const isSeeking =
    useSelector(messages, (snapshot) => snapshot.matches('loadingMore')) &&
    sought !== null &&
    !isSoughtLoaded;
  useRowsInView(scroller, (indexes) => {
    const inView = indexes.flatMap((index) => {
      const row = rows[index];
      return row && 'message' in row && !isSeeking ? row.parts : [];
    });
    readMarker.send({ type: 'view.changed', inView });
  });

  useNextPage(messages, (items[0]?.index ?? Infinity) < ROWS_AHEAD);

  return (
    <div className="timeline">
      <div
        className="timeline__scroller focusable"
        ref={scroller}
        role="log"
        aria-label={text.log}
        tabIndex={0}
      >
        <div className="timeline__rows" style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <div
                  key={row.key}
                  className={
                    index === soughtIndex ? 'timeline__row timeline__row--sought' : 'timeline__row'
                  }
                  style={{ top: start }}
                  data-index={index}
                  ref={virtualizer.measureElement}
                >
                  {row.day !== null && (
                    <h3 className="timeline__day">{dayLabel(row.day, today)}</h3>
                  )}
                  {'message' in row && row.message.internal ? (
                    <InternalLine message={row.message} />
                  ) : 'message' in row ? (
                    <MessageBubble
                      conversation={conversation}
                      message={row.message}
                      question={row.question}
                      hasMenu={isPainted}
                    />
                  ) : (
                    <UnsentBubble conversation={conversation} {...row.pending} />
                  )}
                </div>
              )
            );
          })}
        </div>
      </div>
      {!virtualizer.isAtEnd(unreadCount > 0 ? AT_END_PX : FAR_FROM_END_PX) && (
        <div className="timeline__to-end">
          <ActionButton
            aria-label={
              unreadCount > 0 ? `${text.toLatest}. ${text.unread(unreadCount)}` : text.toLatest
            }
            onPress={() => virtualizer.scrollToEnd()}
          >
            <ChevronDown />
            {unreadCount > 0 && <span className="timeline__unread">{unreadCount}</span>}
          </ActionButton>
        </div>
      )}
    </div>
  );
}
