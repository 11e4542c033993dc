// Where the page stands: alone or in a plain frame, in the widget, or as the owner's preview.
import type { ChatLook, Entries, FromFrame, ToFrame } from '../../contract/widget';
import { ShopError, type HostPort, type ShopPort } from '../model/ports';

/** As much of `Storage` as the stores use. As in a browser, its own keys are the stored ones. */
export function memoryStorage(onWrite?: (key: string, value: string) => void): Storage {
  const write = (key: string, value = ''): void => {
    entries[key] = value;
    onWrite?.(key, value);
  };
  const entries: Entries = Object.create({
    getItem: (key: string) => entries[key] || null,
    setItem: write,
    removeItem: write,
  });
  return entries as unknown as Storage;
}

/**
 * Waits for the widget's script, which keeps all that the chat stores. The frame's own storage is
 * never read, so a site that frames this page learns nothing of a conversation begun elsewhere.
 */
export function meetHost(): Promise<{ storage: Storage; host: HostPort }> {
  return new Promise((resolve) => {
    window.addEventListener('message', function meet(event: MessageEvent<ToFrame>) {
      const [port] = event.ports;
      if (event.source !== window.parent || !port || !Object(event.data).entries) return;
      window.removeEventListener('message', meet);

      const tell = (message: FromFrame): void => port.postMessage(message);
      const storage = memoryStorage((key, value) => tell({ type: 'store', key, value }));
      const listeners = new Set<() => void>();
      let lastId = '';
      port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
        if ('entries' in data) Object.assign(storage, data.entries);
        else listeners.forEach((listener) => listener());
      };
      port.onmessage(event);
      resolve({
        storage,
        host: {
          close: () => tell({ type: 'close' }),
          noteLast(id) {
            if (id !== lastId) tell({ type: 'news', lastId: (lastId = id) });
          },
          watchOpening(listener) {
            listeners.add(listener);
            tell({ type: 'ready' });
            return () => listeners.delete(listener);
          },
        },
      });
    });
  });
}

/** Tells of each draft in Settings. No other site may restyle the chat. */
export function watchPreview(listener: (look: Partial<ChatLook>) => void): void {
  window.addEventListener('message', ({ origin, source, data }) => {
    if (origin === location.origin && source === window.parent) listener(data);
  });
}

/** A shop that no request reaches, so that a preview makes no visitor. */
export function closedShop(reason: string): ShopPort {
  const refuse = (): Promise<never> => Promise.reject(new ShopError({ kind: 'refused', reason }));
  return {
    register: refuse,
    send: refuse,
    upload: refuse,
    history: refuse,
    isPhoneWanted: refuse,
    leavePhone: refuse,
    connect: () => () => {},
  };
}
