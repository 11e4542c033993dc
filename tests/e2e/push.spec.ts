import { expect, type Page } from '@playwright/test';
import type { PushMessage } from '../../src/contract/push';
import { startPushService, type PushDevice } from '../support/server/push-service';
import { expectAccessible } from './support/accessibility';
import { addOperator, signIn } from './support/accounts';
import { aCustomer } from './support/api';
import { test as base } from './support/fixtures';

const test = base.extend<{ service: Awaited<ReturnType<typeof startPushService>> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  service: async ({}, provide) => {
    const service = await startPushService();
    await provide(service);
    service.stop();
  },
  settings: ({ service }, provide) =>
    provide({ PUSH_API_ROOT: service.origin, NEW_CHAT_AI: 'off', SAMPLE_DATA: 'off' }),
});

test.use({ permissions: ['notifications'] });

/** Chromium would subscribe with Google's service. */
const subscribeAtFake = (page: Page) =>
  page.addInitScript(() => {
    PushManager.prototype.subscribe = async (options) => {
      const json = await Reflect.get(window, 'subscribeAtFake')(options?.applicationServerKey);
      return { toJSON: () => json } as PushSubscription;
    };
  });

test('the app can be installed, and a push is shown and leads to its chat', async ({
  page,
  context,
  server,
  service,
}) => {
  let device: PushDevice | undefined;
  await page.exposeFunction('subscribeAtFake', (serverKey: string) => {
    device = service.subscribe(serverKey);
    return { endpoint: device.endpoint, keys: device.keys };
  });
  await subscribeAtFake(page);
  await addOperator(server, 'Анна');
  await page.goto(server.url);
  await signIn(page, 'Анна');
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  const registered = new Promise<string>((resolve) =>
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => {
      if (one) resolve(one.registrationId);
    }),
  );
  await devtools.send('ServiceWorker.enable');
  await page.getByRole('button', { name: 'Оповещения' }).click();
  await page.getByRole('switch', { name: 'Звук' }).click();
  await page.getByRole('switch', { name: /на этом устройстве/ }).click();
  await page.getByRole('button', { name: 'Отправить пробное' }).click();
  await expect(page.getByText(/Служба уведомлений приняла/)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await (await aCustomer(server, 'Вера')).write('Есть пионы?');
  await expect.poll(() => device?.titles).toEqual(['Пробное уведомление', 'Вера: ждёт ответа']);
  await expect(page.getByText('Есть пионы?').first()).toBeVisible();
  const deliver = async (message: PushMessage) =>
    devtools.send('ServiceWorker.deliverPushMessage', {
      origin: server.url,
      registrationId: await registered,
      data: JSON.stringify(message),
    });
  const [worker] = context.serviceWorkers();
  await worker!.evaluate(`{
    const show = registration.showNotification.bind(registration);
    self.shown = [];
    registration.showNotification = (title, options) =>
      show(title, options).then(() => shown.push([title, options.silent]));
  }`);
  for (const { message } of device!.pushes) await deliver(message);
  // The page has already chimed for the wait.
  await expect
    .poll(() => worker!.evaluate('shown.sort()'))
    .toEqual([
      ['Вера: ждёт ответа', true],
      ['Пробное уведомление', false],
    ]);

  // Nothing can tap a notification from outside, so the worker is handed the event.
  const { path, tag } = device!.pushes[1]!.message;
  await worker!.evaluate(`registration.getNotifications({ tag: '${tag}' }).then(([notification]) =>
    dispatchEvent(new NotificationEvent('notificationclick', { notification })))`);
  await expect(page).toHaveURL(server.url + path);
  await expect(page.getByRole('log')).toContainText('Есть пионы?');

  expect((await page.reload())?.fromServiceWorker()).toBe(false);
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
});
