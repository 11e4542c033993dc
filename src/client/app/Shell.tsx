import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { SignOutButton } from '../features/session/SignOutButton';
import { ShopNotices } from '../features/shop/ShopNotices';
import { Busy } from '../ui/Busy';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';
import { appText } from './app.text';
import { ConnectionNotice } from './ConnectionNotice';
import { Navigation } from './Navigation';
import { Routes } from './Routes';
import { useChatFromAnywhere } from './use-chat-from-anywhere';
import { useTitle } from './use-title';
import { useVisualViewport } from './use-visual-viewport';

const SignInScreen = lazyView(
  async () => (await import('../features/session/SignInScreen')).SignInScreen,
);

export function Shell({ app }: { app: AppRef }): ReactNode {
  // Selecting from the root also rethrows a crashed actor's error into the boundary.
  const { inbox, connection, shop, session } = useSelector(app, ({ context }) => context);
  const isSignedOut = useSelector(
    session ?? undefined,
    (snapshot) => snapshot?.matches({ access: 'signedOut' }) ?? false,
  );
  useVisualViewport();
  useTitle(inbox, isSignedOut);
  useChatFromAnywhere(inbox);

  if (session && isSignedOut)
    return (
      <Suspense>
        <SignInScreen session={session} />
      </Suspense>
    );

  return (
    <div className="shell">
      <Navigation inbox={inbox}>{session && <SignOutButton session={session} />}</Navigation>
      <main className="shell__main">
        {connection && <ConnectionNotice connection={connection} />}
        {shop && <ShopNotices shop={shop} />}
        <Suspense fallback={<Busy label={appText.loading} />}>
          <Routes app={app} />
        </Suspense>
      </main>
    </div>
  );
}
