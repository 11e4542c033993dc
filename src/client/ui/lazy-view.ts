import { lazy, type ComponentType, type LazyExoticComponent } from 'react';

/** `React.lazy` for a named export. */
export const lazyView = <Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): LazyExoticComponent<ComponentType<Props>> => lazy(async () => ({ default: await load() }));
