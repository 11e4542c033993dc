import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { KnowledgePanelButton } from '../features/guide/panel/KnowledgePanelButton';
import { ChatsScreen } from '../features/inbox/ChatsScreen';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';

const KnowledgePanel = lazyView(
  async () => (await import('../features/guide/panel/KnowledgePanel')).KnowledgePanel,
);

/** The Chats screen, with the parts of the Guide that stand beside a conversation. */
export function ChatsRoute({ app }: { app: AppRef }): ReactNode {
  const { inbox, guide } = useSelector(app, ({ context }) => context);
  const panel = useSelector(guide, ({ context }) => context.panel);
  const isPanelOpen = useSelector(panel, (snapshot) => snapshot.matches('open'));

  return (
    <ChatsScreen
      inbox={inbox}
      tools={<KnowledgePanelButton guide={guide} />}
      panel={<Suspense>{isPanelOpen && <KnowledgePanel guide={guide} />}</Suspense>}
    />
  );
}
