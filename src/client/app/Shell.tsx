import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { ShopNotices } from '../features/shop/ShopNotices';
import { Busy } from '../ui/Busy';
import type { AppRef } from './app.machine';
import { appText } from './app.text';
import { ConnectionNotice } from './ConnectionNotice';
import { Navigation } from './Navigation';
import { Routes } from './Routes';
import { useVisualViewport } from './use-visual-viewport';

export function Shell({ app }: { app: AppRef }): ReactNode {
  // Selecting from the root also rethrows a crashed actor's error into the boundary.
  const { inbox, connection, shop } = useSelector(app, ({ context }) => context);
  useVisualViewport();

  return (
    <div className="shell">
      <Navigation inbox={inbox} />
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
