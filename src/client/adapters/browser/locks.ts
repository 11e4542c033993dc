import type { WithLock } from '../../model/ports/browser';

/** Locks that hold within one tab. */
export function createLocalLocks(): WithLock {
  const lastTasks = new Map<string, Promise<unknown>>();
  return (name, task) => {
    const result = (lastTasks.get(name) ?? Promise.resolve()).then(task, task);
    lastTasks.set(name, result);
    return result;
  };
}

/** Web Locks exist only on HTTPS and loopback pages. */
export const createLocks = (): WithLock =>
  'locks' in navigator
    ? async (name, task) => navigator.locks.request(`prilavok.${name}`, task)
    : createLocalLocks();
