import { createAlerts } from '../../../src/client/adapters/browser/alerts';
import { openStore } from '../../../src/browser/storage';

const aTab = () => createAlerts(openStore('alerts'));
const alert = { key: 'a.1', title: 'Вера', text: 'Здравствуйте!', onOpen() {} };

function installNotification(permission: string, construct = () => ({ close() {} })) {
  const fake = Object.assign(jest.fn(construct), {
    permission,
    requestPermission: async () => permission,
  });
  Reflect.set(window, 'Notification', fake);
  return fake;
}

afterEach(() => {
  localStorage.clear();
  Reflect.deleteProperty(window, 'Notification');
});

test('both alerts are off until chosen, and the desktop one goes off with its permission', () => {
  const notification = installNotification('granted');
  expect(aTab().read()).toEqual({ sound: false, desktop: false });
  aTab().write({ sound: true, desktop: true });
  expect(aTab().read()).toEqual({ sound: true, desktop: true });
  notification.permission = 'denied';
  expect(aTab().read()).toEqual({ sound: true, desktop: false });
});

test('permission is refused where it is denied or there are no notifications', async () => {
  expect(await aTab().askPermission()).toBe(false);
  installNotification('denied');
  expect(await aTab().askPermission()).toBe(false);
  installNotification('granted');
  expect(await aTab().askPermission()).toBe(true);
});

test('a browser that grants notifications and throws on them, as Android does, has refused', async () => {
  installNotification('granted', () => {
    throw new TypeError('Illegal constructor');
  });
  expect(await aTab().askPermission()).toBe(false);
  expect(() => aTab().show(alert)).not.toThrow();
});

test('a browser without audio stays silent', () => {
  expect(() => aTab().ring('a.1')).not.toThrow();
});

test('without Web Locks, tabs agree through storage on who notifies', () => {
  const notification = installNotification('granted');
  aTab().show(alert);
  aTab().show(alert);
  expect(notification).toHaveBeenCalledTimes(1);
});
