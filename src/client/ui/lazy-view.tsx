import { useActorRef, useSelector } from '@xstate/react';
import { lazy, useState, type ComponentType, type ReactNode } from 'react';
import { createLazyPartMachine } from '../model/lazy-part.machine';
import { Notice } from './Notice';
import { TextButton } from './TextButton';

/** `React.lazy` for a named export. A failed download spoils only its own place, until one works. */
export function lazyView<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> & { prefetch(): void } {
  let View: ComponentType<Props> | undefined;
  const fetchView = async (): Promise<void> => void (View ??= await load());
  let machine: ReturnType<typeof createLazyPartMachine> | undefined;

  // React keeps what a lazy component first resolved to, so this one stands in from then on.
  function SecondTry(props: Props): ReactNode {
    machine ??= createLazyPartMachine(fetchView);
    const part = useActorRef(machine);
    const snapshot = useSelector(part, (snapshot) => snapshot);
    if (View) return <View {...props} />;
    if (!snapshot.matches('failed')) return null;
    const actions = (
      <>
        <TextButton onPress={() => part.send({ type: 'part.retry' })}>Повторить</TextButton>
        {/* After an update of the server, the old page's parts are gone. */}
        <TextButton onPress={() => window.location.reload()}>Перезагрузить страницу</TextButton>
      </>
    );
    return (
      <div className="not-loaded">
        <Notice tone="negative" title="Эта часть страницы не загрузилась." actions={actions}>
          Проверьте связь. Черновики сохранены.
        </Notice>
      </div>
    );
  }

  const Lazy = lazy(async () => ({ default: await load().catch(() => SecondTry) }));

  // `lazy` suspends even on code that is at hand, and React then keeps the fallback up for 300 ms.
  function Part(props: Props): ReactNode {
    const [Shown] = useState<ComponentType<Props>>(() => View ?? Lazy);
    return <Shown {...props} />;
  }
  return Object.assign(Part, { prefetch: () => void fetchView().catch(() => undefined) });
}
