import type { RouterPort } from '../../model/ports/browser';

/** Lets the browser install the app, and follows a tap on a push to its page. */
export function makeInstallable(router: RouterPort): void {
  const manifest = { rel: 'manifest', href: '/manifest.webmanifest' };
  document.head.append(Object.assign(document.createElement('link'), manifest));
  // There are service workers only on HTTPS and loopback pages.
  navigator.serviceWorker?.addEventListener('message', ({ data }) => router.go(data as string));
}
