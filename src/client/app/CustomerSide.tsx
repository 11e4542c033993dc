import { shallowEqual, useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { detailsIn } from '../features/inbox/chat-store/chat-store.machine';
import type { ConversationRef } from '../features/inbox/conversation/conversation.machine';
import { CustomerPanel, CustomerPanelButton } from '../features/orders/panel/CustomerPanel';
import type { AppRef } from './app.machine';

/** The customer and the Guide share the place beside a conversation, and the Guide is on top. */
function useSide(app: AppRef) {
  const { inbox, guide, customerPanel: loader } = useSelector(app, ({ context }) => context);
  const guidePanel = useSelector(guide, ({ context }) => context.panel);
  return {
    loader,
    guidePanel,
    isCovered: useSelector(guidePanel, (snapshot) => snapshot.matches('open')),
    conversation: useSelector(inbox, ({ context }) => context.open),
  };
}

export function CustomerSideButton({ app }: { app: AppRef }): ReactNode {
  const { loader, guidePanel, isCovered } = useSide(app);
  const uncover = (): void => guidePanel.send({ type: 'panel.close' });
  return loader && <CustomerPanelButton loader={loader} isCovered={isCovered} onShow={uncover} />;
}

export function CustomerSide({ app }: { app: AppRef }): ReactNode {
  const { conversation, isCovered } = useSide(app);
  return conversation && !isCovered && <Beside app={app} conversation={conversation} />;
}

function Beside({ app, conversation }: { app: AppRef; conversation: ConversationRef }): ReactNode {
  const { loader, guidePanel } = useSide(app);
  const { chatId, store } = useSelector(conversation, ({ context }) => context);
  const chat = useSelector(store, (snapshot) => detailsIn(snapshot, chatId), shallowEqual);
  if (!loader || chat.name === undefined) return null;
  return (
    <CustomerPanel
      loader={loader}
      chatId={chatId}
      chat={chat}
      onOpenGuide={() => guidePanel.send({ type: 'panel.toggle' })}
    />
  );
}
