import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { useLocation } from 'wouter';
import type { InboxRef } from '../features/inbox/inbox.machine';
import { inboxText } from '../features/inbox/inbox.text';
import { useWaitingCount } from '../features/inbox/waiting/use-waiting-count';
import { appText } from './app.text';

const SCREENS = new Map([
  ['/guide', appText.guide],
  ['/analytics', appText.analytics],
]);

/** The tab's title: how many customers wait, and which screen this is. */
export function useTitle(inbox: InboxRef, isSignedOut: boolean): void {
  const [location] = useLocation();
  const count = useWaitingCount(
    useSelector(inbox, ({ context }) => context.team?.waitingList ?? null),
  );
  useEffect(() => {
    const screen = isSignedOut ? appText.signIn : SCREENS.get(location);
    const name = [screen, inboxText.product].filter(Boolean).join(' · ');
    document.title = count && !isSignedOut ? `(${count}) ${name}` : name;
  }, [location, count, isSignedOut]);
}
