import type * as z from 'zod/mini';
import type { Unsubscribe } from './page';

/**
 * Texts that all tabs share, a key each, so that tabs never overwrite each other's. They outlive a
 * reload where the browser allows it, and nothing here throws.
 */
export interface TextStore {
  keys(): string[];
  /** An empty text for what is not there. */
  read(key: string): string;
  /** An empty text removes the key. */
  write(key: string, text: string): void;
  /** Tells of what other tabs write. */
  watch(listener: (key: string, text: string) => void): Unsubscribe;
}

/** The keys `prilavok.<name>.*`. What storage refuses is kept in memory, as long as the tab lasts. */
export function openStore(name: string, getStorage = (): Storage => localStorage): TextStore {
  const prefix = `prilavok.${name}.`;
  const refused = new Map<string, string>();

  /** Storage throws when it is full, and in another site's frame even when it is reached for. */
  function attempt<Result>(task: (storage: Storage) => Result): Result | null {
    try {
      return task(getStorage());
    } catch {
      return null;
    }
  }

  const read = (key: string): string =>
    refused.get(key) ?? attempt((storage) => storage.getItem(prefix + key)) ?? '';

  return {
    read,
    keys() {
      const stored = (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length));
      return [...new Set([...stored, ...refused.keys()])].filter(read);
    },
    write(key, text) {
      refused.set(key, text);
      attempt((storage) => {
        if (text) storage.setItem(prefix + key, text);
        else storage.removeItem(prefix + key);
        refused.delete(key);
      });
    },
    watch(listener) {
      const onStorage = ({ key, newValue }: StorageEvent): void => {
        if (key?.startsWith(prefix)) listener(key.slice(prefix.length), newValue ?? '');
      };
      window.addEventListener('storage', onStorage);
      return () => window.removeEventListener('storage', onStorage);
    },
  };
}

/** Null for what is absent, or not ours to read; either way it is left as it is. */
export function readJson<Value>(text: string, schema: z.ZodMiniType<Value>): Value | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** Messages that wait to be sent, each under its `clientId`. */
export interface UnsentStore<Message> {
  /** Oldest first. */
  all(): Message[];
  get(clientId: string): Message | null;
  add(message: Message): void;
  remove(clientId: string): void;
}
