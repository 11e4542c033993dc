import { wirePush, wirePushOutcome } from '../../../contract/push';
import { refusalCodeOf } from '../../model/failure';
import type { PushObstacle, PushPort } from '../../model/ports/push';
import type { Api } from './api';

const WORKER = '/service-worker.js';
/** A browser that cannot reach its push service may never say so. */
const SUBSCRIBE_MS = 20_000;

function findObstacle(): PushObstacle | null {
  if (!isSecureContext) return 'insecure';
  if (!('PushManager' in window && 'serviceWorker' in navigator)) {
    // Safari's own flag: false in a tab, true in an app on the Home Screen.
    return 'standalone' in navigator && !navigator.standalone ? 'notInstalled' : 'unsupported';
  }
  return Notification.permission === 'denied' ? 'denied' : null;
}

async function findSubscription(): Promise<PushSubscription | null> {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription() ?? null;
}

/** Always anew: the old one may be dead, or made for the key of another data folder. */
async function subscribe(applicationServerKey: string): Promise<PushSubscription> {
  await navigator.serviceWorker.register(WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await findSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

export function createPushPort(api: Api): PushPort {
  let lastChange: Promise<unknown> = Promise.resolve();

  return {
    async read(signal) {
      const push = await api.call(wirePush, { path: '/push', signal }).catch((error: unknown) => {
        if (refusalCodeOf(error) !== 'account_needed') throw error;
      });
      if (!push) return null;
      const { endpoint, ...settings } = push;
      const obstacle = findObstacle();
      const isOn = !obstacle && (await findSubscription())?.endpoint === endpoint;
      return { ...settings, obstacle, isOn };
    },

    async turnOn(publicKey) {
      if ((await Notification.requestPermission()) !== 'granted') return 'denied';
      const subscription = await Promise.race([
        subscribe(publicKey).catch(() => null),
        new Promise<null>((resolve) => setTimeout(resolve, SUBSCRIBE_MS, null)),
      ]);
      if (!subscription) return 'noService';
      const { endpoint, keys } = subscription.toJSON();
      await api.call(wirePush, { method: 'PUT', path: '/push/device', body: { endpoint, keys } });
      return null;
    },

    async turnOff() {
      await api.call(wirePush, { method: 'DELETE', path: '/push/device' });
    },

    async change(body) {
      const send = () => api.call(wirePush, { method: 'PATCH', path: '/push/preferences', body });
      await (lastChange = lastChange.then(send, send));
    },

    sendTest: () => api.call(wirePushOutcome, { method: 'POST', path: '/push/test' }),
  };
}
