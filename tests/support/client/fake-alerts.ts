import type { Alert, AlertsPort } from '../../../src/client/model/ports/browser';
import { fakeRequests } from './fake-requests';

export function fakeAlerts() {
  const settings = { sound: false, desktop: false };
  const permission = fakeRequests<[], boolean>('askPermission');
  const rung: string[] = [];
  const shown: Alert[] = [];
  const port: AlertsPort = {
    read: () => ({ ...settings }),
    write: (changed) => void Object.assign(settings, changed),
    watch: () => () => {},
    askPermission: permission.call,
    ring: (key) => void rung.push(key),
    show: (alert) => void shown.push(alert),
  };
  return { port, settings, permission, rung, shown };
}
