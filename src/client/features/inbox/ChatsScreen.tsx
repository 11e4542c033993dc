import Chat from '@spectrum-icons/workflow/Chat';
import { useSelector } from '@xstate/react';
import { Suspense, use, useEffect, type ReactNode } from 'react';
import { Busy } from '../../ui/Busy';
import { lazyView } from '../../ui/lazy-view';
import { Placeholder } from '../../ui/Placeholder';
import { ChatListPane } from './chat-list/ChatListPane';
import type { InboxRef } from './inbox.machine';
import { inboxText as text } from './inbox.text';
import { SlotsContext } from './slots';
import './inbox.css';

const loadConversation = () => import('./conversation/ConversationPane');
const ConversationPane = lazyView(async () => (await loadConversation()).ConversationPane);

const PREFETCH_DELAY_MS = 3_000;

/** Fetches the pane's code once the list is up or a hand nears it, so that a chat opens offline too. */
const prefetchConversation = (): void => void loadConversation().catch(() => undefined);

export function ChatsScreen({ inbox }: { inbox: InboxRef }): ReactNode {
  const { panel } = use(SlotsContext);
  const { chatSelection, calendar, open } = useSelector(inbox, ({ context }) => context);
  useEffect(() => {
    const timer = setTimeout(prefetchConversation, PREFETCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <div
      className={open ? 'inbox inbox--open' : 'inbox'}
      onPointerEnter={prefetchConversation}
      onFocus={prefetchConversation}
    >
      <ChatListPane inbox={inbox} />
      <div className="inbox__conversation">
        {open ? (
          <Suspense fallback={<Busy label={text.opening} />}>
            <ConversationPane
              key={open.id}
              conversation={open}
              calendar={calendar}
              onBack={() => chatSelection.send({ type: 'chat.close' })}
            />
          </Suspense>
        ) : (
          <Placeholder icon={<Chat />} title={text.nothingChosen} hint={text.nothingChosenHint} />
        )}
      </div>
      {open && panel}
    </div>
  );
}
