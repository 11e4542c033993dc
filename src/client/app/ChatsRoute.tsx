import { useSelector } from '@xstate/react';
import { Suspense, useMemo, type ReactNode } from 'react';
import type { GuideRef } from '../features/guide/guide.machine';
import { KnowledgePanelButton } from '../features/guide/panel/KnowledgePanelButton';
import { ChatsScreen } from '../features/inbox/ChatsScreen';
import { SlotsContext, type Slots } from '../features/inbox/slots';
import { AssistantButton } from '../features/shop/AssistantButton';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';

const citations = () => import('../features/guide/citations/Citations');
const Sources = lazyView(async () => (await citations()).Sources);
const Suggestion = lazyView(async () => (await citations()).Suggestion);
const KnowledgePanel = lazyView(
  async () => (await import('../features/guide/panel/KnowledgePanel')).KnowledgePanel,
);
const ExampleDialog = lazyView(
  async () => (await import('../features/guide/examples/ExampleDialog')).ExampleDialog,
);

/** The Chats screen, with the parts of other features that appear on it. */
export function ChatsRoute({ app }: { app: AppRef }): ReactNode {
  const { inbox, guide, shop } = useSelector(app, ({ context }) => context);
  const exampleDialog = useSelector(guide, ({ context }) => context.exampleDialog);

  const slots = useMemo(
    (): Slots => ({
      chatTools: <KnowledgePanelButton guide={guide} />,
      panel: <GuideOverChat guide={guide} />,
      // Only our server has an assistant that learns from the Guide.
      ...(shop && {
        listTools: <AssistantButton shop={shop} />,
        sources: (ids) => (
          <Suspense>
            <Sources guide={guide} ids={ids} />
          </Suspense>
        ),
        suggestion: (ids) => (
          <Suspense>
            <Suggestion guide={guide} ids={ids} />
          </Suspense>
        ),
        onSaveAsExample: (fields) =>
          exampleDialog.send({ type: 'example.add', fields: { category: 'faq', ...fields } }),
      }),
    }),
    [guide, shop, exampleDialog],
  );

  return (
    <SlotsContext value={slots}>
      <ChatsScreen inbox={inbox} />
    </SlotsContext>
  );
}

function GuideOverChat({ guide }: { guide: GuideRef }): ReactNode {
  const { panel, exampleDialog } = useSelector(guide, ({ context }) => context);
  const isPanelOpen = useSelector(panel, (snapshot) => snapshot.matches('open'));
  const isDialogOpen = useSelector(exampleDialog, (snapshot) => !snapshot.matches('closed'));
  return (
    <>
      <Suspense>{isPanelOpen && <KnowledgePanel guide={guide} />}</Suspense>
      <Suspense>{isDialogOpen && <ExampleDialog dialog={exampleDialog} />}</Suspense>
    </>
  );
}
