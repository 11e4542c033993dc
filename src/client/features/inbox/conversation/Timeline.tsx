import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import Chat from '@spectrum-icons/workflow/Chat';
import ChevronDown from '@spectrum-icons/workflow/ChevronDown';
import { shallowEqual, useSelector } from '@xstate/react';
import { useEffect, useEffectEvent, useMemo, useRef, type ReactNode } from 'react';
import { dayLabel, startOfDay, startOfNextDay } from '../../../../browser/dates';
import { AT_END_PX } from '../../../../browser/use-stay-at-end';
import type { Message } from '../../../model/message';
import type { PagingRef } from '../../../model/paging.machine';
import { Busy } from '../../../ui/Busy';
import { Placeholder } from '../../../ui/Placeholder';
import { useNextPage } from '../../../ui/use-next-page';
import { todayOf, type CalendarRef } from '../calendar.machine';
import type { Pending } from '../outbox/outbox.machine';
import { InternalLine, MessageBubble, UnsentBubble } from './Bubble';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import { unreadBelow } from './read-marker.machine';
import { useRowsInView } from './use-rows-in-view';
import { useStickToBottom } from './use-stick-to-bottom';

const ROWS_AHEAD = 5;
const FAR_FROM_END_PX = 400;
const MAX_QUESTION_LINES = 3;

type TimelineRow = {
  key: string;
  /** Set on the first row of each day. */
  day: number | null;
} & (
  | {
      message: Message;
      /** What the customer had asked, if this is an operator's reply. */
      question: string | null;
    }
  | { pending: Pending }
);

/**
 * Lays out a chat oldest first, its unsent messages last. Rows keep their order of arrival
 * whatever their clocks say, and one without a readable time stays in the day before it.
 */
function groupByDay(latestFirst: readonly Message[], unsent: readonly Pending[]): TimelineRow[] {
  let start = Infinity;
  let end = -Infinity;
  function dayBegunBy(time: number | null): number | null {
    if (time === null || (time >= start && time < end)) return null;
    [start, end] = [startOfDay(time), startOfNextDay(time)];
    return start;
  }

  let asked: string[] = [];
  function questionAnsweredBy({ author, content, sources }: Message): string | null {
    if (author === 'customer' && content !== '') asked.push(content);
    // A greeting or a hand-off answers nothing.
    if (author === 'customer' || (author === 'assistant' && sources.length === 0)) return null;
    const question =
      author === 'operator' && asked.length > 0
        ? asked.slice(-MAX_QUESTION_LINES).join('\n')
        : null;
    asked = [];
    return question;
  }

  const stored = new Set(latestFirst.map(({ clientId }) => clientId));
  // A sent message takes over its unsent row's key, so the bubble stays where it is.
  const messages = latestFirst.toReversed().map((message) => ({
    key: message.clientId === null ? `id:${message.id}` : `client:${message.clientId}`,
    day: dayBegunBy(message.timestamp),
    message,
    question: message.internal ? null : questionAnsweredBy(message),
  }));
  const waiting = unsent
    .filter(({ message }) => !stored.has(message.clientId))
    .map((pending) => ({
      key: `client:${pending.message.clientId}`,
      day: dayBegunBy(pending.message.createdAt),
      pending,
    }));
  return [...messages, ...waiting];
}

interface Props {
  conversation: ConversationRef;
  calendar: CalendarRef;
}

export function Timeline(props: Props): ReactNode {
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
  if (state === 'loading') return <Busy label={text.loading} />;
  if (state === 'failed') return <div className="timeline" />;
  return <Placeholder icon={<Chat />} level={3} title={text.empty} hint={text.emptyHint} />;
}

function Rows({
  conversation,
  calendar,
  messages,
  rows,
}: Props & { messages: PagingRef<Message>; rows: readonly TimelineRow[] }): ReactNode {
  const today = useSelector(calendar, todayOf);
  const sought = useSelector(messages, ({ context }) => context.sought);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useStickToBottom(scroller, rows);
  const items = virtualizer.getVirtualItems();

  const soughtIndex = sought
    ? rows.findIndex((row) => 'message' in row && row.message.id === sought.id)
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
      return row && 'message' in row && !isSeeking ? row.message : [];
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
