import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { ChecklistLink } from '../features/shop/ChecklistLink';
import { sectionUrl } from '../model/route';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';
import { appText as text } from './app.text';

const Checklist = lazyView(async () => (await import('../features/shop/Checklist')).Checklist);

/** The first-run checklist, or a link to it, for an owner who still has steps to take. */
export function FirstSteps({ app, isLink }: { app: AppRef; isLink?: boolean }): ReactNode {
  const { shop, session } = useSelector(app, ({ context }) => context);
  const hasSteps = useSelector(
    shop ?? undefined,
    (snapshot) => !!snapshot?.context.shop?.firstSteps,
  );
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);
  if (!shop || !hasSteps || !isOwner) return null;
  return isLink ? (
    <ChecklistLink shop={shop} />
  ) : (
    <Suspense>
      <Checklist shop={shop} />
    </Suspense>
  );
}

/** The next step from a screen that no customer has filled, for an owner with no messenger. */
export function ConnectChannel({ app }: { app: AppRef }): ReactNode {
  const { shop, session } = useSelector(app, ({ context }) => context);
  const count = useSelector(
    shop ?? undefined,
    (snapshot) => snapshot?.context.shop?.channels.length,
  );
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);
  if (count !== 0 || !isOwner) return null;
  return (
    <Link href={sectionUrl('channels')} className="placeholder__link">
      {text.connectChannel}
    </Link>
  );
}
