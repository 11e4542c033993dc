import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import { useLocation } from 'wouter';
import type { InboxRef } from '../features/inbox/inbox.machine';
import { chatUrl } from '../features/inbox/selection/use-chat-in-url';

/** A chat that is opened from another screen, as by a click on a notification, brings Chats up. */
export function useChatFromAnywhere(inbox: InboxRef): void {
  const [location, navigate] = useLocation();
  const selection = useSelector(inbox, ({ context }) => context.chatSelection);
  const chatId = useSelector(selection, ({ context }) => context.chatId);
  const follow = useEffectEvent(() => {
    if (chatId !== null && location !== '/') navigate(chatUrl(chatId));
  });
  useEffect(() => follow(), [chatId]);
}
