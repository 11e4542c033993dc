import { useSelector } from '@xstate/react';
import { lazy, type ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { ChatsScreen } from '../features/inbox/ChatsScreen';
import type { AppRef } from './app.machine';

const NotFoundScreen = lazy(async () => ({
  default: (await import('./NotFoundScreen')).NotFoundScreen,
}));

export function Routes({ app }: { app: AppRef }): ReactNode {
  const { inbox } = useSelector(app, ({ context }) => context);

  return (
    <Switch>
      <Route path="/">
        <ChatsScreen inbox={inbox} />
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
