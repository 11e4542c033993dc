import { useSelector } from '@xstate/react';
import { Suspense, useEffect, type ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { inboxText } from '../features/inbox/inbox.text';
import { useWaitingCount } from '../features/inbox/views/ViewTabs';
import { ShopNotices } from '../features/shop/ShopNotices';
import { PATHS, type Route as Place } from '../model/route';
import { Busy } from '../ui/Busy';
import { lazyView } from '../ui/lazy-view';
import { Notice } from '../ui/Notice';
import type { AppRef } from './app.machine';
import { appText as text } from './app.text';
import { ChatsRoute } from './ChatsRoute';
import { ConnectChannel, FirstSteps } from './FirstSteps';
import { ImportDialog, ImportTools } from './Imports';
import { Navigation } from './Navigation';

const OrdersScreen = lazyView(
  async () => (await import('../features/orders/OrdersScreen')).OrdersScreen,
);
const ProductsScreen = lazyView(
  async () => (await import('../features/products/ProductsScreen')).ProductsScreen,
);
const GuideScreen = lazyView(
  async () => (await import('../features/guide/GuideScreen')).GuideScreen,
);
const AnalyticsScreen = lazyView(
  async () => (await import('../features/analytics/AnalyticsScreen')).AnalyticsScreen,
);
const SettingsScreen = lazyView(
  async () => (await import('../features/settings/SettingsScreen')).SettingsScreen,
);
const SignInScreen = lazyView(
  async () => (await import('../features/session/SignInScreen')).SignInScreen,
);
const NotFoundScreen = lazyView(async () => (await import('./NotFoundScreen')).NotFoundScreen);

export function Shell({ app }: { app: AppRef }): ReactNode {
  // Selecting from the root also rethrows a crashed actor's error into the boundary.
  const screen = useSelector(app, ({ context }) => context.route.screen);
  // These never change. Selecting the whole context would draw the page again for each opened chat.
  const { guide, analytics, connection, shop, session, settings } = app.getSnapshot().context;
  const orders = useSelector(app, ({ children }) => children.ordersLoader);
  const products = useSelector(app, ({ children }) => children.productsLoader);
  const isSignedOut = useSelector(app, (snapshot) => snapshot.matches('signedOut'));
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);
  const isOffline = useSelector(connection ?? undefined, (snapshot) => snapshot?.hasTag('offline'));
  useVisualViewport();
  useTitle(app, screen, isSignedOut);

  if (session && isSignedOut) {
    return (
      <Suspense>
        <SignInScreen session={session} />
      </Suspense>
    );
  }
  return (
    <div className="shell">
      <Navigation app={app} />
      <main className="shell__main">
        {isOffline && <Notice tone="warning">{text.offline}</Notice>}
        {shop && <ShopNotices shop={shop} isOwner={isOwner} />}
        <Suspense fallback={<Busy label={text.loading} />}>
          {screen === 'notFound' ? (
            <NotFoundScreen />
          ) : (
            <Switch location={PATHS[screen]}>
              <Route path={PATHS.chats}>
                <ChatsRoute app={app} />
              </Route>
              <Route path={PATHS.orders}>
                {orders && <OrdersScreen loader={orders} isOwner={isOwner} />}
              </Route>
              <Route path={PATHS.products}>
                {products && (
                  <ProductsScreen
                    loader={products}
                    importTools={<ImportTools app={app} subject="products" />}
                    importOffer={<ImportTools app={app} subject="products" isOffer />}
                  />
                )}
              </Route>
              <Route path={PATHS.guide}>
                <GuideScreen guide={guide} tools={<ImportTools app={app} subject="guide" />} />
              </Route>
              <Route path={PATHS.analytics}>
                <AnalyticsScreen analytics={analytics} noChats={<ConnectChannel app={app} />} />
              </Route>
              <Route path={PATHS.settings}>
                {settings && (
                  <SettingsScreen
                    loader={settings}
                    onSignOut={() => session?.send({ type: 'session.signOut' })}
                    lead={(isBrief) => <FirstSteps app={app} isLink={isBrief} />}
                  />
                )}
              </Route>
            </Switch>
          )}
        </Suspense>
      </main>
      <ImportDialog app={app} />
    </div>
  );
}

/** The tab's title: how many customers wait, and which screen this is. */
function useTitle(app: AppRef, screen: Place['screen'], isSignedOut: boolean): void {
  const { inbox } = app.getSnapshot().context;
  const count = useWaitingCount(useSelector(inbox, ({ context }) => context.team?.waitingList));
  const name = screen === 'chats' || screen === 'notFound' ? '' : `${text[screen]} · `;
  const lead = isSignedOut ? `${text.signIn} · ` : `${count ? `(${count}) ` : ''}${name}`;
  useEffect(() => {
    document.title = lead + inboxText.product;
  }, [lead]);
}

/** iOS lays its keyboard over the page instead of shrinking it, which would hide the composer. */
function useVisualViewport(): void {
  useEffect(() => {
    const viewport = window.visualViewport;
    if (!viewport) return;
    const fit = (): void => {
      const height = Math.round(viewport.height * viewport.scale);
      document.documentElement.style.setProperty('--visible-height', `${height}px`);
      if (viewport.scale === 1) window.scrollTo(0, 0);
    };
    viewport.addEventListener('resize', fit);
    return () => viewport.removeEventListener('resize', fit);
  }, []);
}
