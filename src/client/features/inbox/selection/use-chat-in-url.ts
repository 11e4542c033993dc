import { useLayoutEffect } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { ChatSelectionRef } from './chat-selection.machine';

export const chatUrl = (chatId: string | null): string =>
  chatId === null ? '/' : `/?chat=${encodeURIComponent(chatId)}`;

/** Keeps `/?chat=ID` and the selection in step, whichever changes first. */
export function useChatInUrl(selection: ChatSelectionRef): void {
  const [location, navigate] = useLocation();
  const [params] = useSearchParams();
  const inUrl = params.get('chat') || null;

  useLayoutEffect(() => {
    // The address changes a moment before the screen does.
    if (location !== '/') return;
    selection.send(
      inUrl === null ? { type: 'chat.close' } : { type: 'chat.select', chatId: inUrl },
    );

    let shown = inUrl;
    const { unsubscribe } = selection.subscribe(({ context: { chatId } }) => {
      if (chatId === shown) return;
      shown = chatId;
      navigate(chatUrl(chatId));
    });
    return unsubscribe;
  }, [selection, location, inUrl, navigate]);

  // A chat left open behind another screen would be marked read unseen.
  useLayoutEffect(() => () => selection.send({ type: 'screen.leave' }), [selection]);
}
