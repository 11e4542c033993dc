import Book from '@spectrum-icons/workflow/Book';
import Chat from '@spectrum-icons/workflow/Chat';
import GraphBarVertical from '@spectrum-icons/workflow/GraphBarVertical';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { InboxRef } from '../features/inbox/inbox.machine';
import { chatUrl } from '../features/inbox/selection/use-chat-in-url';
import { appText } from './app.text';

const ENTRIES = [
  { path: '/', label: appText.chats, Icon: Chat },
  { path: '/guide', label: appText.guide, Icon: Book },
  { path: '/analytics', label: appText.analytics, Icon: GraphBarVertical },
];

/** A rail on wide screens and a bottom bar on narrow ones. */
export function Navigation({
  inbox,
  children,
}: {
  inbox: InboxRef;
  children: ReactNode;
}): ReactNode {
  const [location] = useLocation();
  const selection = useSelector(inbox, ({ context }) => context.chatSelection);
  const leftChatId = useSelector(selection, ({ context }) => context.leftChatId);

  return (
    <nav className="navigation" aria-label={appText.navigation}>
      {ENTRIES.map(({ path, label, Icon }) => (
        <Link
          key={path}
          href={path === '/' && location !== '/' ? chatUrl(leftChatId) : path}
          className="navigation__entry"
          aria-current={path === location ? 'page' : undefined}
        >
          <Icon size="S" />
          {label}
        </Link>
      ))}
      {children}
    </nav>
  );
}
