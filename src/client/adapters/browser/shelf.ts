import type { Unsubscribe } from '../../model/ports/browser';

/** Texts under one prefix of local storage. A key each, so that tabs never overwrite each other. */
export interface Shelf {
  keys(): string[];
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
  /** Tells of what other tabs set or remove. */
  watch(listener: (key: string, value: string | null) => void): Unsubscribe;
}

/** Storage throws when it is full or forbidden. */
function attempt<Result>(task: (storage: Storage) => Result): Result | null {
  try {
    return task(window.localStorage);
  } catch {
    return null;
  }
}

/** What storage refuses is kept in memory, and so lasts at least as long as the tab. */
export function createShelf(name: string): Shelf {
  const prefix = `prilavok.${name}.`;
  const refused = new Map<string, string>();

  return {
    keys() {
      const stored = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
      return [...new Set([...stored.map((key) => key.slice(prefix.length)), ...refused.keys()])];
    },
    get: (key) => refused.get(key) ?? attempt((storage) => storage.getItem(prefix + key)),
    set(key, value) {
      refused.set(key, value);
      attempt((storage) => {
        storage.setItem(prefix + key, value);
        refused.delete(key);
      });
    },
    remove(key) {
      refused.delete(key);
      attempt((storage) => storage.removeItem(prefix + key));
    },
    watch(listener) {
      const onStorage = ({ key, newValue }: StorageEvent): void => {
        if (key?.startsWith(prefix)) listener(key.slice(prefix.length), newValue);
      };
      window.addEventListener('storage', onStorage);
      return () => window.removeEventListener('storage', onStorage);
    },
  };
}
