import UserGroup from '@spectrum-icons/workflow/UserGroup';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { ConversationRef } from '../conversation/conversation.machine';
import type { PresenceRef } from './presence.machine';
import { presenceText } from './presence.text';

/** Stands right above the composer, where it stops two operators from answering at once. */
export function Colleagues({ conversation }: { conversation: ConversationRef }): ReactNode {
  const presence = useSelector(
    conversation,
    ({ children }) => children.presence as PresenceRef | undefined,
  );
  const others = useSelector(presence, (snapshot) => snapshot?.context.others);
  if (!others?.length) return null;
  return (
    <p className="conversation__aside conversation__aside--colleagues" role="status">
      <UserGroup size="XS" />
      <span>{presenceText(others)}</span>
    </p>
  );
}
