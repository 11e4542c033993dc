import { useSelector } from '@xstate/react';
import { Suspense, useMemo, type ReactNode } from 'react';
import type { GuideRef } from '../features/guide/guide.machine';
import { KnowledgePanelButton } from '../features/guide/panel/KnowledgePanelButton';
import { ChatsScreen } from '../features/inbox/ChatsScreen';
import { SlotsContext, type Slots } from '../features/inbox/slots';
import { AssistantButton } from '../features/shop/AssistantButton';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';
import { ConnectChannel, FirstSteps } from './FirstSteps';

const citations = () => import('../features/guide/citations/Citations');
const Sources = lazyView(async () => (await citations()).Sources);
const Suggestion = lazyView(async () => (await citations()).Suggestion);
const CitedProducts = lazyView(
  async () => (await import('../features/guide/citations/CitedProducts')).CitedProducts,
);
const KnowledgePanel = lazyView(
  async () => (await import('../features/guide/panel/KnowledgePanel')).KnowledgePanel,
);
const customerSide = () => import('./CustomerSide');
const CustomerSide = lazyView(async () => (await customerSide()).CustomerSide);
const CustomerSideButton = lazyView(async () => (await customerSide()).CustomerSideButton);
const ExampleDialog = lazyView(
  async () => (await import('../features/guide/examples/ExampleDialog')).ExampleDialog,
);

/** The Chats screen, with the parts of other features that appear on it. */
export function ChatsRoute({ app }: { app: AppRef }): ReactNode {
  const { inbox, guide, shop, session } = useSelector(app, ({ context }) => context);
  const exampleDialog = useSelector(guide, ({ context }) => context.exampleDialog);
  const isPresumed = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isPresumed);
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);
  const isAssistantStopped = useSelector(
    shop ?? undefined,
    (snapshot) => snapshot?.context.shop?.assistantEnabled === false,
  );

  const slots = useMemo(
    (): Slots => ({
      isOwner,
      chatTools: <KnowledgePanelButton guide={guide} />,
      panel: <GuideOverChat guide={guide} />,
      // Only our server has an assistant that learns from the Guide.
      ...(shop && {
        hasCustomerPanel: true,
        isAssistantStopped,
        chatTools: (
          <>
            <Suspense>
              <CustomerSideButton app={app} />
            </Suspense>
            <KnowledgePanelButton guide={guide} />
          </>
        ),
        panel: (
          <>
            <Suspense>
              <CustomerSide app={app} />
            </Suspense>
            <GuideOverChat guide={guide} />
          </>
        ),
        listTools: <AssistantButton shop={shop} />,
        listLead: <FirstSteps app={app} isLink />,
        welcome: <FirstSteps app={app} />,
        noChats: <ConnectChannel app={app} />,
        sources: (ids) => (
          <Suspense>
            <Sources guide={guide} ids={ids} />
          </Suspense>
        ),
        products: (ids) => (
          <Suspense>
            <CitedProducts guide={guide} ids={ids} />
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
    [app, guide, shop, exampleDialog, isOwner, isAssistantStopped],
  );

  return (
    <SlotsContext value={slots}>
      <ChatsScreen inbox={inbox} isOperatorKnown={!isPresumed} />
    </SlotsContext>
  );
}

function GuideOverChat({ guide }: { guide: GuideRef }): ReactNode {
  const { panel, exampleDialog } = useSelector(guide, ({ context }) => context);
  const isPanelOpen = useSelector(panel, (snapshot) => snapshot.matches('open'));
  const isDialogOpen = useSelector(
    exampleDialog,
    (snapshot) => !snapshot.matches('closed') || snapshot.matches({ closed: 'missed' }),
  );
  return (
    <>
      <Suspense>{isPanelOpen && <KnowledgePanel guide={guide} />}</Suspense>
      <Suspense>{isDialogOpen && <ExampleDialog dialog={exampleDialog} />}</Suspense>
    </>
  );
}
