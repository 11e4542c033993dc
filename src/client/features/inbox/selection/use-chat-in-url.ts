import { useEffect, useLayoutEffect } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { ChatSelectionRef } from './chat-selection.machine';

/** Keeps `/?chat=ID` and the selection in step, whichever changes first. */
export function useChatInUrl(selection: ChatSelectionRef): void {
  const [, navigate] = useLocation();
  const [params] = useSearchParams();
  const inUrl = params.get('chat') || null;

  useLayoutEffect(() => {
    selection.send(
      inUrl === null ? { type: 'chat.close' } : { type: 'chat.select', chatId: inUrl },
    );

    let shown = inUrl;
    const { unsubscribe } = selection.subscribe(({ context: { chatId } }) => {
      if (chatId === shown) return;
      shown = chatId;
      navigate(chatId === null ? '/' : `/?chat=${encodeURIComponent(chatId)}`);
    });
    return unsubscribe;
  }, [selection, inUrl, navigate]);

  // A chat left open behind another screen would be marked read unseen.
  useEffect(() => () => selection.send({ type: 'chat.close' }), [selection]);
}
