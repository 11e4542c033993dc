import Note from '@spectrum-icons/workflow/Note';
import UserEdit from '@spectrum-icons/workflow/UserEdit';
import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import type { ChatDetails } from '../../../model/chat';
import { IconButton } from '../../../ui/IconButton';
import { lazyView } from '../../../ui/lazy-view';
import type { ConversationRef } from '../conversation/conversation.machine';
import { customerText as text } from './customer.text';

const CustomerCard = lazyView(async () => (await import('./CustomerCard')).CustomerCard);

export function CustomerButton({
  conversation,
  chat,
}: {
  conversation: ConversationRef;
  chat: ChatDetails;
}): ReactNode {
  const card = useSelector(conversation, ({ context }) => context.customerCard);
  const snapshot = useSelector(card, (snapshot) => snapshot);
  const isOpen = !snapshot.matches('closed');
  if (!isOpen && (chat.name === undefined || !snapshot.can({ type: 'card.open', chat })))
    return null;
  return (
    <>
      <IconButton label={text.edit} onPress={() => card.send({ type: 'card.open', chat })}>
        <UserEdit />
      </IconButton>
      <Suspense>{isOpen && <CustomerCard key={card.sessionId} card={card} />}</Suspense>
    </>
  );
}

export function CustomerNote({ note }: { note: string | undefined }): ReactNode {
  if (!note) return null;
  return (
    <p className="conversation__aside conversation__aside--note" title={note}>
      <Note size="XS" />
      <span>
        <strong>{text.noteLabel}</strong> {note}
      </span>
    </p>
  );
}
