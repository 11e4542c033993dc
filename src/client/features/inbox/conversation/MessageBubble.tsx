import Checkmark from '@spectrum-icons/workflow/Checkmark';
import CheckmarkCircle from '@spectrum-icons/workflow/CheckmarkCircle';
import CheckmarkCircleOutline from '@spectrum-icons/workflow/CheckmarkCircleOutline';
import Clock from '@spectrum-icons/workflow/Clock';
import { memo, type ReactNode } from 'react';
import type { Message } from '../../../model/message';
import { Bubble } from './Bubble';
import { conversationText as text } from './conversation.text';

const MARKS = {
  queued: Clock,
  sent: Checkmark,
  delivered: CheckmarkCircleOutline,
  read: CheckmarkCircle,
};

export const MessageBubble = memo(function MessageBubble({
  message,
}: {
  message: Message;
}): ReactNode {
  const { author, content, timestamp, status } = message;
  const bubble = { author, content, time: timestamp };

  if (status === null) return <Bubble {...bubble} />;
  if (status === 'failed' || status === 'unknown') {
    return <Bubble {...bubble} trouble={<strong>{text.statuses[status]}</strong>} />;
  }
  const Mark = MARKS[status];
  const mark = (
    <span title={text.statuses[status]}>
      <Mark size="XS" aria-label={text.statuses[status]} />
    </span>
  );
  return <Bubble {...bubble} mark={mark} />;
});
