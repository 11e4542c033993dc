import type { Entry } from '../engine';

/** An entry is read once, so that after an edit only the edited one is read again. */
export function perEntry<Value>(read: (entry: Entry) => Value): (entry: Entry) => Value {
  const cache = new WeakMap<Entry, Value>();
  return (entry) => {
    const value = cache.get(entry) ?? read(entry);
    cache.set(entry, value);
    return value;
  };
}
