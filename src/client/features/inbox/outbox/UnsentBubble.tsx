import Clock from '@spectrum-icons/workflow/Clock';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { TextButton } from '../../../ui/TextButton';
import { Bubble } from '../conversation/Bubble';
import type { Pending } from './outbox.machine';
import { outboxText as text } from './outbox.text';

export function UnsentBubble({ message, delivery }: Pending): ReactNode {
  const snapshot = useSelector(delivery, (snapshot) => snapshot);
  const bubble = {
    author: 'operator',
    content: message.content,
    attachments: message.photo && [message.photo],
    time: message.createdAt,
  } as const;

  if (!snapshot.matches('stuck')) {
    return <Bubble {...bubble} mark={<Clock size="XS" aria-label={text.sending} />} />;
  }
  const isUnknown = snapshot.matches({ stuck: 'unknown' });
  const trouble = (
    <>
      <strong>{isUnknown ? text.unknown : text.failed}</strong>
      <TextButton onPress={() => delivery.send({ type: 'message.retry' })}>{text.retry}</TextButton>
      <TextButton onPress={() => delivery.send({ type: 'message.discard' })}>
        {text.discard}
      </TextButton>
      {isUnknown && <p>{text.unknownHint}</p>}
    </>
  );
  return <Bubble {...bubble} trouble={trouble} />;
}
