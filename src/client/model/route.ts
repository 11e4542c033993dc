export const PATHS = { chats: '/', guide: '/guide', analytics: '/analytics' } as const;

export interface Route {
  screen: keyof typeof PATHS | 'notFound';
  /** The chat that is open on Chats. */
  chatId: string | null;
}

/** What the root announces. The route is null while the sign-in form covers every screen. */
export type RouteEvent = { type: 'route.changed'; route: Route | null };

export const chatUrl = (chatId: string | null): string =>
  chatId === null ? PATHS.chats : `${PATHS.chats}?chat=${encodeURIComponent(chatId)}`;
