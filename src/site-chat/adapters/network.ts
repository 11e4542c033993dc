import type { Ports } from '../model/ports';

export const watchNetwork: Ports['watchNetwork'] = (listener) => {
  const watching = new AbortController();
  const options = { signal: watching.signal };
  const found = (): void => listener({ type: 'network.found' });
  window.addEventListener('offline', () => listener({ type: 'network.lost' }), options);
  window.addEventListener('online', found, options);
  // A phone cuts a hidden tab off without ever calling it offline.
  document.addEventListener('visibilitychange', () => document.hidden || found(), options);
  return () => watching.abort();
};
