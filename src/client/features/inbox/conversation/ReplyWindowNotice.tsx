import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/Notice';
import type { CalendarRef } from '../calendar/calendar.machine';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';
import { knownChat } from './known-chat';

/** Explains, before the operator types, that the messenger will no longer take a reply. */
export function ReplyWindowNotice({
  conversation,
  calendar,
}: {
  conversation: ConversationRef;
  calendar: CalendarRef;
}): ReactNode {
  const until = useSelector(conversation, ({ context }) => knownChat(context).replyUntil);
  const isClosed = useSelector(
    calendar,
    ({ context }) => until !== undefined && until <= context.now,
  );
  return (
    isClosed && (
      <Notice tone="warning" title={text.windowClosed}>
        {text.windowClosedHint}
      </Notice>
    )
  );
}
