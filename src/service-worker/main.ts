// Shows pushes, and opens their pages. It handles no `fetch` and stores nothing, so it can neither
// serve an old version of the app nor keep a customer's data.
import type { PushMessage } from '../contract/push';

// TypeScript's library for workers cannot share a project with the DOM's. This is what we use of it.
interface Tab {
  url: string;
  frameType: string;
  focus(): Promise<unknown>;
  postMessage(path: string): void;
}

interface Events {
  install: object;
  push: { data: { json(): PushMessage } };
  notificationclick: { notification: Notification };
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(query: { includeUncontrolled: true }): Promise<Tab[]>;
    openWindow(path: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type] & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

/** A page that has chimed for a wait holds a lock that ends with the wait's key. */
async function hasPageAlerted(key: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name?.endsWith(`.${key}`));
}

/** Always shows something: Safari ends the subscription of a worker that does not. */
async function show({ title, body, path, tag, alertKey }: PushMessage): Promise<void> {
  const silent = alertKey !== undefined && (await hasPageAlerted(alertKey));
  const options = { body, tag, data: path, icon: '/icon-192.png', lang: 'ru', renotify: !silent };
  await self.registration.showNotification(title, { ...options, silent });
}

/** The customers' chat and opened files have this origin too. */
const isInbox = ({ url, frameType }: Tab): boolean =>
  frameType === 'top-level' && !/^\/(api\/|chat\/?$)|\./.test(new URL(url).pathname);

/** An open inbox goes there by itself, so that a half-filled form is not lost to a reload. */
async function open(path: string): Promise<unknown> {
  const inbox = (await self.clients.matchAll({ includeUncontrolled: true })).find(isInbox);
  if (!inbox) return self.clients.openWindow(path);
  inbox.postMessage(path);
  return inbox.focus();
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('push', (event) => event.waitUntil(show(event.data.json())));
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data as string));
});
