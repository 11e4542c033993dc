import { createLocalLocks } from '../../../src/client/adapters/browser/locks';
import type { TextStore } from '../../../src/browser/storage';
import type { PageEvent, PagePort, WithLock } from '../../../src/client/model/ports/browser';

/** What the tabs of one browser share: storage and locks. */
export function fakeBrowser() {
  const stored = new Map<string, Map<string, string>>();
  const watchers = new Set<{
    store: TextStore;
    name: string;
    listener: (key: string, text: string) => void;
  }>();
  const withLock = createLocalLocks();
  let lastId = 0;

  function openStore(name: string): TextStore {
    const texts = stored.get(name) ?? new Map<string, string>();
    stored.set(name, texts);
    const store: TextStore = {
      keys: () => [...texts.keys()],
      read: (key) => texts.get(key) ?? '',
      write(key, text) {
        if (text === store.read(key)) return;
        if (text) texts.set(key, text);
        else texts.delete(key);
        // As with the storage event, only other tabs hear of it, and a moment later.
        void Promise.resolve().then(() => {
          for (const watcher of watchers) {
            if (watcher.name === name && watcher.store !== store) watcher.listener(key, text);
          }
        });
      },
      watch(listener) {
        const watcher = { store, name, listener };
        watchers.add(watcher);
        return () => void watchers.delete(watcher);
      },
    };
    return store;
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

  /** Every stored text, whoever wrote it. */
  const dump = () => [...stored.values()].flatMap((texts) => [...texts.values()]);

  return { openStore, openLocks, dump, newId: () => `id-${++lastId}` };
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
