import { useSelector } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import type { ImportLoaderRef } from '../features/import/import-loader.machine';
import type { ImportSubject } from '../model/ports/imports';
import { lazyView } from '../ui/lazy-view';
import type { AppRef } from './app.machine';

const Buttons = lazyView(async () => (await import('../features/import/ImportTools')).ImportTools);
const Dialog = lazyView(async () => (await import('../features/import/ImportDialog')).ImportDialog);

/** Null unless the owner is at our own server. */
function useImports(app: AppRef): ImportLoaderRef | null {
  const { imports, session } = useSelector(app, ({ context }) => context);
  const isOwner = useSelector(session ?? undefined, (snapshot) => snapshot?.context.isOwner);
  return isOwner ? imports : null;
}

interface Props {
  app: AppRef;
  subject: ImportSubject;
  isOffer?: boolean;
}

export function ImportTools({ app, ...props }: Props): ReactNode {
  const loader = useImports(app);
  return <Suspense>{loader && <Buttons loader={loader} {...props} />}</Suspense>;
}

/** Stands outside the screens, so that Back does not hide an import that is being applied. */
export function ImportDialog({ app }: Pick<Props, 'app'>): ReactNode {
  const loader = useImports(app);
  const isOpen = useSelector(loader ?? undefined, (snapshot) => !snapshot?.matches('closed'));
  return <Suspense>{loader && isOpen && <Dialog loader={loader} />}</Suspense>;
}
