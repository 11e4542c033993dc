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

const ConversationPane = lazyView(
  async () => (await import('./conversation/ConversationPane')).ConversationPane,
);

const opening = <Busy label={text.opening} />;

const PREFETCH_DELAY_MS = 3_000;

/** Fetches the pane's code once the list is up or a hand nears it, so that a chat opens offline too. */
const prefetchConversation = ConversationPane.prefetch;

interface Props {
  inbox: InboxRef;
  /** Until then no chat is drawn, since its draft may be someone else's. */
  isOperatorKnown: boolean;
}

export function ChatsScreen({ inbox, isOperatorKnown }: Props): ReactNode {
  const { panel, welcome } = use(SlotsContext);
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
          <Suspense fallback={opening}>
            {isOperatorKnown ? (
              <ConversationPane
                conversation={open}
                calendar={calendar}
                onBack={() => chatSelection.send({ type: 'chat.close' })}
              />
            ) : (
              opening
            )}
          </Suspense>
        ) : (
          <Placeholder icon={<Chat />} title={text.nothingChosen} hint={text.nothingChosenHint}>
            {welcome}
          </Placeholder>
        )}
      </div>
      {open && panel}
    </div>
  );
}
