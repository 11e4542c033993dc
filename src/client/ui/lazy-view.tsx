import { lazy, type ComponentType, type ReactNode } from 'react';
import { Notice } from './Notice';
import { TextButton } from './TextButton';

function NotLoaded(): ReactNode {
  const reload = (
    <TextButton onPress={() => window.location.reload()}>Перезагрузить страницу</TextButton>
  );
  return (
    <div className="not-loaded">
      <Notice tone="negative" title="Эта часть страницы не загрузилась." actions={reload}>
        Проверьте связь. Черновики сохранены.
      </Notice>
    </div>
  );
}

/**
 * `React.lazy` for a named export. A failed download spoils only its own place on the screen. It
 * takes a reload to mend, since a browser remembers the failure of an import.
 */
export const lazyView = <Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> =>
  lazy(async () => ({ default: await load().catch((): ComponentType<Props> => NotLoaded) }));
