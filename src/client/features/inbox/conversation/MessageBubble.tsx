import Checkmark from '@spectrum-icons/workflow/Checkmark';
import CheckmarkCircle from '@spectrum-icons/workflow/CheckmarkCircle';
import CheckmarkCircleOutline from '@spectrum-icons/workflow/CheckmarkCircleOutline';
import Clock from '@spectrum-icons/workflow/Clock';
import { memo, use, type ReactNode } from 'react';
import type { Message } from '../../../model/message';
import { TextButton } from '../../../ui/TextButton';
import { deskText } from '../desk/desk.text';
import { SlotsContext } from '../slots';
import { Bubble } from './Bubble';
import { BubbleActions } from './bubble-actions';
import { conversationText as text } from './conversation.text';

const MARKS = {
  queued: Clock,
  sent: Checkmark,
  delivered: CheckmarkCircleOutline,
  read: CheckmarkCircle,
};

interface Props {
  message: Message;
  question: string | null;
}

export const MessageBubble = memo(function MessageBubble({ message, question }: Props): ReactNode {
  const { sources, onSaveAsExample } = use(SlotsContext);
  const { author, authorName, content, timestamp, status } = message;
  const { onResend } = use(BubbleActions);
  const earlier = message.earlierContents;
  // An example keeps only words, and a caption makes no sense without its photo.
  const isWordsAlone = !message.attachments?.length;
  const footer =
    question !== null && isWordsAlone && onSaveAsExample ? (
      <TextButton onPress={() => onSaveAsExample({ query: question, response: content })}>
        {deskText.saveAsExample}
      </TextButton>
    ) : (
      message.sources.length > 0 && sources?.(message.sources)
    );
  const bubble = {
    author,
    authorName,
    content,
    attachments: message.attachments,
    time: timestamp,
    footer: earlier?.length ? <Edits earlier={earlier} /> : footer,
  };

  if (status === null) return <Bubble {...bubble} />;
  if (status === 'failed' || status === 'unknown') {
    const trouble = (
      <>
        <strong>{text.statuses[status]}</strong>
        {onResend && <TextButton onPress={() => onResend(message.id)}>{text.retry}</TextButton>}
        {message.statusReason && <p>{message.statusReason}</p>}
      </>
    );
    return <Bubble {...bubble} trouble={trouble} />;
  }
  const Mark = MARKS[status];
  const mark = (
    <span title={text.statuses[status]}>
      <Mark size="XS" aria-label={text.statuses[status]} />
    </span>
  );
  return <Bubble {...bubble} mark={mark} />;
});

/** An address or a time may have been acted on already, so what it was stays in plain sight. */
function Edits({ earlier }: { earlier: readonly string[] }): ReactNode {
  return (
    <div className="bubble__edits">
      <em>{text.edited}</em>
      {earlier.map((content, index) => (
        <p key={index}>
          {text.earlier} <del>{content}</del>
        </p>
      ))}
    </div>
  );
}
