import type { RouterPort } from '../../../src/client/model/ports/browser';
import type { Route } from '../../../src/client/model/route';

/** An address bar. `visited` lists what was pushed onto its history. */
export function fakeRouter() {
  const listeners = new Set<(route: Route) => void>();
  const visited: string[] = [];
  let route: Route = { screen: 'chats', chatId: null };

  /** As a link or the browser's Back would. */
  function show(screen: Route['screen'], chatId: string | null = null, section?: Route['section']) {
    change({ screen, chatId, ...(section && { section }) });
  }

  function change(to: Route) {
    route = to;
    for (const listener of [...listeners]) listener(route);
  }

  const port: RouterPort = {
    read: () => route,
    go(url) {
      visited.push(url);
      const { searchParams } = new URL(url, 'http://localhost');
      const view = searchParams.get('view');
      if (view) change({ screen: 'orders', chatId: null, view });
      else show('chats', searchParams.get('chat'));
    },
    leave() {
      visited.pop();
      show('chats');
    },
    watch(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  return { port, show, visited };
}
