import { shallowEqual, useSelector } from '@xstate/react';
import { use, type ReactNode } from 'react';
import type { ConversationRef } from '../conversation/conversation.machine';
import { knownChat } from '../conversation/known-chat';
import { SlotsContext } from '../slots';

/** The assistant's best candidate, offered until the operator starts a reply of their own. */
export function SuggestedDraft({ conversation }: { conversation: ConversationRef }): ReactNode {
  const slots = use(SlotsContext);
  const composer = useSelector(conversation, ({ context }) => context.composer);
  const isEmpty = useSelector(composer, (snapshot) => snapshot.matches('empty'));
  const ids = useSelector(
    conversation,
    ({ context }) => knownChat(context).assistant?.suggested,
    shallowEqual,
  );
  return isEmpty && ids?.length ? slots.suggestion?.(ids) : null;
}
