import { useSelector } from '@xstate/react';
import { Suspense, useMemo, type ReactNode } from 'react';
import { lazyView } from '../../../ui/lazy-view';
import { BubbleActions } from './bubble-actions';
import type { ConversationRef } from './conversation.machine';

const PhotoViewer = lazyView(async () => (await import('../photos/PhotoViewer')).PhotoViewer);

export function BubbleActionsProvider({
  conversation,
  children,
}: {
  conversation: ConversationRef;
  children: ReactNode;
}): ReactNode {
  const viewer = useSelector(conversation, ({ context }) => context.photoViewer);
  const resend = useSelector(conversation, ({ context }) => context.resend);
  const isViewing = useSelector(viewer, (snapshot) => snapshot.matches('open'));
  const canResend = useSelector(resend, (snapshot) =>
    snapshot.can({ type: 'message.resend', messageId: '' }),
  );

  const actions = useMemo(
    () => ({
      onOpenPhoto: (url: string) => viewer.send({ type: 'viewer.open', url }),
      ...(canResend && {
        onResend: (messageId: string) => resend.send({ type: 'message.resend', messageId }),
      }),
    }),
    [viewer, resend, canResend],
  );
  return (
    <BubbleActions value={actions}>
      {children}
      <Suspense>{isViewing && <PhotoViewer viewer={viewer} />}</Suspense>
    </BubbleActions>
  );
}
