// eslint-disable-next-line no-restricted-imports -- `navigate` is wouter's one plain function.
import { navigate } from 'wouter/use-browser-location';
import type { RouterPort } from '../../model/ports/browser';
import { PATHS, SECTIONS, sectionUrl, type Route } from '../../model/route';

const SCREENS = Object.keys(PATHS) as (keyof typeof PATHS)[];

/** The browser raises the first, and wouter the other two. */
const HISTORY_EVENTS = ['popstate', 'pushState', 'replaceState'];

const currentPath = (): string => location.pathname.toLowerCase().replace(/(.)\/$/, '$1');

function read(): Route {
  // The Guide's other address gives way to its own, with no history entry.
  if (currentPath() === '/knowledge') navigate(PATHS.guide, { replace: true });
  const section = SECTIONS.find((name) => sectionUrl(name) === currentPath());
  if (section) return { screen: 'settings', chatId: null, section };
  const screen = SCREENS.find((name) => PATHS[name] === currentPath()) ?? 'notFound';
  const search = new URLSearchParams(location.search);
  if (screen === 'orders') {
    const [view, number] = ['view', 'number'].map((name) => search.get(name) ?? undefined);
    return { screen, chatId: null, view, number };
  }
  if (screen === 'products') return { screen, chatId: null, query: search.get('q') ?? undefined };
  const chatId = screen === 'chats' && search.get('chat');
  return { screen, chatId: chatId || null };
}

export const browserRouter: RouterPort = {
  read,
  go: (url) => navigate(url, { state: { from: location.pathname + location.search } }),
  leave(url) {
    if ((history.state as { from?: string } | null)?.from === url) history.back();
    else navigate(url, { replace: true });
  },
  watch(listener) {
    const tell = (): void => listener(read());
    for (const type of HISTORY_EVENTS) window.addEventListener(type, tell);
    return () => HISTORY_EVENTS.forEach((type) => window.removeEventListener(type, tell));
  },
};
