export const PATHS = {
  chats: '/',
  orders: '/orders',
  products: '/products',
  guide: '/guide',
  analytics: '/analytics',
  settings: '/settings',
} as const;

export const SECTIONS = ['shop', 'channels', 'site', 'assistant', 'staff', 'data'] as const;
export type Section = (typeof SECTIONS)[number];

export interface Route {
  screen: keyof typeof PATHS | 'notFound';
  /** The chat that is open on Chats. */
  chatId: string | null;
  /** The part of Settings that the address names. */
  section?: Section;
  /** What the address searches «Товары» for. */
  query?: string;
  /** Which orders the address names. */
  view?: string;
  /** The one order that it names. */
  number?: string;
}

/** Whether only our server has it. */
export const isExtendedScreen = (screen: Route['screen']): boolean =>
  screen === 'orders' || screen === 'products' || screen === 'settings';

/** What the root announces. The route is null while the sign-in form covers every screen. */
export type RouteEvent = { type: 'route.changed'; route: Route | null };

export const chatUrl = (chatId: string | null): string =>
  chatId === null ? PATHS.chats : `${PATHS.chats}?chat=${encodeURIComponent(chatId)}`;

export const sectionUrl = (section: Section): string => `${PATHS.settings}/${section}`;
