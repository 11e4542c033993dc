import Book from '@spectrum-icons/workflow/Book';
import Box from '@spectrum-icons/workflow/Box';
import Chat from '@spectrum-icons/workflow/Chat';
import GraphBarVertical from '@spectrum-icons/workflow/GraphBarVertical';
import HelpOutline from '@spectrum-icons/workflow/HelpOutline';
import Label from '@spectrum-icons/workflow/Label';
import More from '@spectrum-icons/workflow/More';
import Settings from '@spectrum-icons/workflow/Settings';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { SignOutButton } from '../features/session/SignOutButton';
import { chatUrl, isExtendedScreen, PATHS } from '../model/route';
import { useIsNarrow } from '../ui/use-is-narrow';
import type { AppRef } from './app.machine';
import { appText as text } from './app.text';

/** The most used first: those that a phone's bar has no room for go under «Ещё». */
const ENTRIES = [
  { screen: 'chats', Icon: Chat },
  { screen: 'orders', Icon: Box },
  { screen: 'products', Icon: Label },
  { screen: 'guide', Icon: Book },
  { screen: 'analytics', Icon: GraphBarVertical },
  { screen: 'settings', Icon: Settings },
] as const;
const BAR_ENTRIES = 4;
const PHONE_WIDTH = 768;

/** A rail on wide screens and a bottom bar on narrow ones. */
export function Navigation({ app }: { app: AppRef }): ReactNode {
  const { inbox, session } = app.getSnapshot().context;
  const shown = useSelector(app, ({ context }) => context.route.screen);
  const selection = useSelector(inbox, ({ context }) => context.chatSelection);
  const lastChatId = useSelector(selection, ({ context }) =>
    shown === 'chats' ? null : context.lastChatId,
  );
  const entries = ENTRIES.filter(({ screen }) => session || !isExtendedScreen(screen));
  const room = useIsNarrow(PHONE_WIDTH) ? BAR_ENTRIES : Infinity;
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);

  const links = entries.map(({ screen, Icon }) => (
    <Link
      key={screen}
      href={screen === 'chats' ? chatUrl(lastChatId) : PATHS[screen]}
      className="navigation__entry"
      aria-current={screen === shown ? 'page' : undefined}
    >
      <Icon size="S" />
      {text[screen]}
    </Link>
  ));
  if (session) {
    // In a tab of its own, so that the inbox stays live and keeps chiming.
    links.push(
      <a
        key="help"
        href={`/help-${isOwner ? 'owner' : 'operator'}.html`}
        target="_blank"
        className="navigation__entry"
      >
        <HelpOutline size="S" />
        {text.help}
      </a>,
    );
  }
  const isUnderMore = entries.slice(room).some(({ screen }) => screen === shown);

  return (
    <nav className="navigation" aria-label={text.navigation}>
      {links.slice(0, room)}
      {links.length > room && (
        <details
          className="navigation__more"
          onKeyDown={({ key, currentTarget }) => {
            if (key !== 'Escape') return;
            currentTarget.open = false;
            currentTarget.querySelector('summary')?.focus();
          }}
        >
          <summary className="navigation__entry" aria-current={isUnderMore || undefined}>
            <More size="S" />
            {text.more}
          </summary>
          {/* It also covers the page, so that a press anywhere closes the list. */}
          <div
            onClick={({ currentTarget }) => currentTarget.parentElement?.removeAttribute('open')}
          >
            {links.slice(room)}
          </div>
        </details>
      )}
      {session && <SignOutButton session={session} />}
    </nav>
  );
}
