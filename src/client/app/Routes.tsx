import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';
import { ChatsRoute } from './ChatsRoute';

const GuideScreen = lazyView(
  async () => (await import('../features/guide/GuideScreen')).GuideScreen,
);
const AnalyticsScreen = lazyView(
  async () => (await import('../features/analytics/AnalyticsScreen')).AnalyticsScreen,
);
const NotFoundScreen = lazyView(async () => (await import('./NotFoundScreen')).NotFoundScreen);

export function Routes({ app }: { app: AppRef }): ReactNode {
  const { guide, analytics } = useSelector(app, ({ context }) => context);

  return (
    <Switch>
      <Route path="/">
        <ChatsRoute app={app} />
      </Route>
      <Route path="/guide">
        <GuideScreen guide={guide} />
      </Route>
      <Route path="/analytics">
        <AnalyticsScreen analytics={analytics} />
      </Route>
      <Route path="/knowledge">
        <Redirect to="/guide" replace />
      </Route>
      <Route>
        <NotFoundScreen />
      </Route>
    </Switch>
  );
}
