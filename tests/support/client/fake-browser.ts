import { createLocalLocks } from '../../../src/client/adapters/browser/locks';
import type { Shelf } from '../../../src/client/adapters/browser/shelf';
import type { PageEvent, PagePort, WithLock } from '../../../src/client/model/ports/browser';

/** What the tabs of one browser share: storage and locks. */
export function fakeBrowser() {
  const shelves = { draft: new Map<string, string>(), unsent: new Map<string, string>() };
  const watchers = new Set<{
    shelf: Shelf;
    name: string;
    listener: (key: string, value: null) => void;
  }>();
  const withLock = createLocalLocks();
  let lastId = 0;

  function openShelf(name: keyof typeof shelves): Shelf {
    const texts = shelves[name];
    const shelf: Shelf = {
      keys: () => [...texts.keys()],
      get: (key) => texts.get(key) ?? null,
      set: (key, value) => void texts.set(key, value),
      remove(key) {
        if (!texts.delete(key)) return;
        // As with the storage event, only other tabs hear of it, and a moment later.
        void Promise.resolve().then(() => {
          for (const watcher of watchers) {
            if (watcher.name === name && watcher.shelf !== shelf) watcher.listener(key, null);
          }
        });
      },
      watch(listener) {
        const watcher = { shelf, name, listener };
        watchers.add(watcher);
        return () => void watchers.delete(watcher);
      },
    };
    return shelf;
  }

  /** A closed tab lets go of the locks it holds, and never gets those it waits for. */
  function openLocks() {
    let isClosed = false;
    let release = () => {};
    const closing = new Promise<void>((resolve) => (release = resolve));
    const withTabLock: WithLock = (name, task) =>
      new Promise((resolve, reject) => {
        void withLock(name, async () => {
          if (!isClosed) await Promise.race([task().then(resolve, reject), closing]);
        });
      });
    function close() {
      isClosed = true;
      release();
    }
    return { withLock: withTabLock, close };
  }

  return { openShelf, openLocks, newId: () => `id-${++lastId}` };
}

export type FakeBrowser = ReturnType<typeof fakeBrowser>;

export function fakePage() {
  const listeners = new Set<(event: PageEvent) => void>();
  let isVisible = true;

  const port: PagePort = {
    isVisible: () => isVisible,
    watch(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };

  function emit(type: PageEvent['type']) {
    if (type.startsWith('page.')) isVisible = type === 'page.shown';
    for (const listener of [...listeners]) listener({ type });
  }

  return { port, emit, listeners };
}
