import Checkmark from '@spectrum-icons/workflow/Checkmark';
import CheckmarkCircle from '@spectrum-icons/workflow/CheckmarkCircle';
import CheckmarkCircleOutline from '@spectrum-icons/workflow/CheckmarkCircleOutline';
import Clock from '@spectrum-icons/workflow/Clock';
import LockClosed from '@spectrum-icons/workflow/LockClosed';
import MagicWand from '@spectrum-icons/workflow/MagicWand';
import { useSelector } from '@xstate/react';
import { memo, Suspense, use, type ReactNode } from 'react';
import { clockTime } from '../../../../browser/dates';
import { LinkedText } from '../../../../browser/LinkedText';
import { useLongPressFocus } from '../../../../browser/use-long-press-focus';
import type { Author } from '../../../../contract/message';
import type { Attachment } from '../../../model/attachment';
import type { Message } from '../../../model/message';
import { lazyView } from '../../../ui/lazy-view';
import { TextButton } from '../../../ui/TextButton';
import { Attachments } from '../photos/Attachments';
import { SlotsContext } from '../slots';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import './bubble.css';

export const Lead = lazyView(async () => (await import('./Surroundings')).Lead);
const Fate = lazyView(async () => (await import('./Surroundings')).Fate);

const MARKS = {
  queued: Clock,
  sent: Checkmark,
  delivered: CheckmarkCircleOutline,
  read: CheckmarkCircle,
};

interface Props {
  conversation: ConversationRef;
  message: Message;
  question: string | null;
  /** It shows only on hover or focus, so a chat's first paint does without it. */
  hasMenu: boolean;
}

export const MessageBubble = memo(function MessageBubble({
  conversation,
  message,
  question,
  hasMenu,
}: Props): ReactNode {
  const { sources, products, onSaveAsExample } = use(SlotsContext);
  const { author, authorName, external, content, timestamp, status } = message;
  const earlier = message.earlierContents;
  // An example keeps only words, and a caption makes no sense without its photo.
  const isWordsAlone = !message.attachments?.length;
  const composer = useSelector(conversation, ({ context }) => context.composer);
  const choose = { type: 'quote.choose', message } as const;
  const reply = composer.getSnapshot().can(choose) && (
    <TextButton onPress={() => composer.send(choose)}>{text.reply}</TextButton>
  );
  const example = question !== null && isWordsAlone && onSaveAsExample && (
    <TextButton onPress={() => onSaveAsExample({ query: question, response: content })}>
      {text.saveAsExample}
    </TextButton>
  );
  const menu = hasMenu && (reply || example) && (
    <>
      {reply}
      {example}
    </>
  );
  const entries = message.sources.length > 0 && sources?.(message.sources);
  const goods = !!message.products?.length && products?.(message.products);
  const footer = (entries || goods) && (
    <>
      {entries}
      {goods}
    </>
  );
  const bubble = {
    conversation,
    author,
    authorName: external ? text.external[external](authorName) : authorName,
    content,
    attachments: message.attachments,
    choices: message.choices,
    time: timestamp,
    menu,
    lead: (message.quote ?? message.forwarded ?? message.origin) && (
      <Lead conversation={conversation} message={message} />
    ),
    fate: (message.reactions ?? message.isDeleted ?? message.sentAt) && <Fate message={message} />,
    footer: earlier?.length ? <Edits earlier={earlier} now={content} /> : footer,
  };

  if (status === null) return <Bubble {...bubble} />;
  if (status === 'failed' || status === 'unknown') {
    const trouble = (
      <>
        <strong>{text.statuses[status]}</strong>
        <UndeliveredButtons conversation={conversation} message={message} />
        {message.statusReason && <p>{message.statusReason}</p>}
      </>
    );
    return <Bubble {...bubble} trouble={trouble} isCalm={message.isDismissed} />;
  }
  const Mark = MARKS[status];
  const mark = (
    <span title={text.statuses[status]}>
      <Mark size="XS" aria-label={text.statuses[status]} />
    </span>
  );
  return <Bubble {...bubble} mark={mark} />;
});

const Time = ({ time }: { time: number | null }): ReactNode =>
  time !== null && <time dateTime={new Date(time).toISOString()}>{clockTime(time)}</time>;

/** A note or a hand-over. Both stand in the middle, on neither side of the conversation. */
export const InternalLine = memo(function InternalLine({
  message,
}: Pick<Props, 'message'>): ReactNode {
  const { internal, author, authorName, content, timestamp } = message;
  if (internal === 'handover') {
    return (
      <p className="handover">
        {content} · <Time time={timestamp} />
      </p>
    );
  }
  return (
    <div className="bubble bubble--note" role="note">
      <span className="bubble__author">
        <LockClosed size="XS" />
        {text.note} · {authorName ?? text.authors[author ?? 'operator']}
      </span>
      <div className="bubble__body">
        <p className="bubble__text" dir="auto">
          <LinkedText text={content} />
        </p>
        <span className="bubble__meta">
          <Time time={timestamp} />
        </span>
      </div>
    </div>
  );
});

/** An address or a time may have been acted on already, so what it was stays in plain sight. */
function Edits({ earlier, now }: { earlier: readonly string[]; now: string }): ReactNode {
  // An edit may have replaced only a photo.
  const changed = earlier.filter(
    (content, index) => content && content !== (earlier[index + 1] ?? now),
  );
  return (
    <div className="bubble__edits">
      <em>{text.edited}</em>
      {changed.map((content, index) => (
        <p key={index}>
          {text.earlier} <del>{content}</del>
        </p>
      ))}
    </div>
  );
}

function UndeliveredButtons({
  conversation,
  message,
}: Pick<Props, 'conversation' | 'message'>): ReactNode {
  const command = useSelector(conversation, ({ context }) => context.messageCommand);
  const resend = { type: 'command.run', name: 'resend', id: message.id } as const;
  const canRun = useSelector(command, (snapshot) => snapshot.can(resend));
  if (!canRun) return null;
  return (
    <span className="bubble__actions">
      <TextButton onPress={() => command.send(resend)}>{text.retry}</TextButton>
      {!message.isDismissed && (
        <TextButton onPress={() => command.send({ ...resend, name: 'dismissReply' })}>
          {text.dismissReply}
        </TextButton>
      )}
    </span>
  );
}

interface BubbleProps {
  conversation: ConversationRef;
  author: Author | null;
  authorName?: string;
  content: string;
  attachments?: readonly Attachment[];
  choices?: readonly string[];
  time: number | null;
  /** A small sign after the time. */
  mark?: ReactNode;
  /** Above and under what it holds. Both load when they are first needed. */
  lead?: ReactNode;
  fate?: ReactNode;
  /** A quiet line under the text. */
  footer?: ReactNode;
  /** Its actions, shown on hover, focus or a long press. */
  menu?: ReactNode;
  /** What went wrong, and what can be done about it. */
  trouble?: ReactNode;
  /** The trouble asks nothing of the operator. */
  isCalm?: boolean;
}

export function Bubble({
  conversation,
  author,
  authorName,
  content,
  attachments,
  choices = [],
  time,
  mark,
  lead,
  fate,
  footer,
  menu,
  trouble,
  isCalm,
}: BubbleProps): ReactNode {
  const viewer = useSelector(conversation, ({ context }) => context.photoViewer);
  const longPress = useLongPressFocus();
  const openPhoto = (url: string): void => viewer.send({ type: 'viewer.open', url });
  return (
    <>
      <div
        className={`bubble bubble--${author ?? 'operator'}${trouble && !isCalm ? ' bubble--troubled' : ''}`}
        {...(menu ? longPress : {})}
      >
        <span
          className={
            author === 'customer' || author === null ? 'visually-hidden' : 'bubble__author'
          }
        >
          {author === 'assistant' && <MagicWand size="XS" />}
          {authorName ?? (author ? text.authors[author] : text.unknownAuthor)}
        </span>
        {lead && <Suspense>{lead}</Suspense>}
        {attachments && <Attachments attachments={attachments} onOpenPhoto={openPhoto} />}
        <div className="bubble__body">
          <p className="bubble__text" dir="auto">
            <LinkedText text={content} />
          </p>
          <span className="bubble__meta">
            <Time time={time} />
            {mark}
          </span>
        </div>
        {footer && <div className="bubble__footer">{footer}</div>}
        {fate && <Suspense>{fate}</Suspense>}
        {menu && <div className="bubble__menu">{menu}</div>}
        {trouble && <div className="bubble__trouble">{trouble}</div>}
      </div>
      {choices.length > 0 && (
        <ul className="offered" aria-label={text.choices}>
          {choices.map((choice, index) => (
            <li key={index}>{choice}</li>
          ))}
        </ul>
      )}
    </>
  );
}
