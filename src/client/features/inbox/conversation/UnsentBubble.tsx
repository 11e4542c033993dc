import Clock from '@spectrum-icons/workflow/Clock';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import type { Pending } from '../outbox/outbox.machine';
import { Bubble, Lead } from './Bubble';
import type { ConversationRef } from './conversation.machine';
import { conversationText as text } from './conversation.text';

export function UnsentBubble({
  conversation,
  message,
  delivery,
}: Pending & { conversation: ConversationRef }): ReactNode {
  const snapshot = useSelector(delivery, (snapshot) => snapshot);
  const bubble = {
    conversation,
    author: 'operator',
    content: message.content,
    attachments: message.files,
    lead: message.quote && <Lead conversation={conversation} message={message} />,
    time: message.createdAt,
  } as const;

  if (!snapshot.can({ type: 'message.discard' })) {
    return <Bubble {...bubble} mark={<Clock size="XS" aria-label={text.unsent.sending} />} />;
  }
  const isWaiting = snapshot.matches('waiting');
  const isUnknown = snapshot.matches({ stuck: 'unknown' });
  const trouble = (
    <>
      <strong>{text.unsent[isWaiting ? 'waiting' : isUnknown ? 'unknown' : 'failed']}</strong>
      <span className="bubble__actions">
        {!isWaiting && (
          <TextButton onPress={() => delivery.send({ type: 'message.retry' })}>
            {text.retry}
          </TextButton>
        )}
        <TextButton onPress={() => delivery.send({ type: 'message.discard' })}>
          {text.unsent.discard}
        </TextButton>
      </span>
      {isUnknown && (
        <p>
          {!snapshot.can({ type: 'queue.resume' }) && <span>{text.unsent.unknownHint} </span>}
          {text.unsent.notRecalled}
        </p>
      )}
      {!isWaiting && snapshot.can({ type: 'queue.resume' }) && <p>{text.unsent.goesUnasked}</p>}
    </>
  );
  return <Bubble {...bubble} trouble={trouble} isCalm={isWaiting} />;
}
