export type Unsubscribe = () => void;

export interface PageEvent {
  type: 'page.shown' | 'page.hidden' | 'network.found' | 'network.lost';
}

export interface PagePort {
  isVisible(): boolean;
  watch(listener: (event: PageEvent) => void): Unsubscribe;
}

const isVisible = (): boolean => document.visibilityState === 'visible';

export const browserPage: PagePort = {
  isVisible,
  watch(listener) {
    const watching = new AbortController();
    const options = { signal: watching.signal };
    document.addEventListener(
      'visibilitychange',
      () => listener({ type: isVisible() ? 'page.shown' : 'page.hidden' }),
      options,
    );
    window.addEventListener('online', () => listener({ type: 'network.found' }), options);
    window.addEventListener('offline', () => listener({ type: 'network.lost' }), options);
    return () => watching.abort();
  },
};
