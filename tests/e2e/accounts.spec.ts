import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { addOperator, PASSWORD, signIn, trySignIn } from './support/accounts';
import { aCustomer } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { SAMPLE_DATA: 'off', ASSISTANT_DELAY_MS: '100' } });

const CALL = 'Позовите человека';
const signInTitle = (page: Page) => page.getByRole('heading', { name: 'Вход в Прилавок' });

/** Collects every toast and offline notice, however briefly it is drawn. */
async function watchAlarms(page: Page) {
  const alarms: string[] = [];
  await page.exposeFunction('reportAlarm', (text: string) => alarms.push(text));
  await page.addInitScript(() =>
    new MutationObserver(() => {
      const alarm = document.querySelector('.toast, .shell__main > .notice--warning');
      if (alarm) Reflect.get(window, 'reportAlarm')(alarm.textContent);
    }).observe(document, { childList: true, subtree: true }),
  );
  return alarms;
}

test('the first account closes a running shop; an operator signs in and out', async ({
  page,
  context,
  server,
}) => {
  const alarms = await watchAlarms(page);
  await (await aCustomer(server, 'Вера')).write(CALL);
  await page.goto(server.url);
  await expect(page).toHaveTitle('(1) Прилавок');

  await addOperator(server, 'Анна');
  await expect(signInTitle(page)).toBeVisible();
  await expect(page).toHaveTitle('Вход · Прилавок');
  await trySignIn(page, 'Анна', 'не тот пароль');
  await expect(page.getByRole('alert')).toContainText(/парол/i);
  await expectAccessible(page);

  const otherTab = await context.newPage();
  await otherTab.goto(server.url);
  await signIn(otherTab, 'Анна');
  await expect(inboxOf(otherTab).row('Вера')).toBeVisible();
  await expect(inboxOf(page).row('Вера')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Выйти' }).click();
  await expect(signInTitle(page)).toBeVisible();
  await expect(signInTitle(otherTab)).toBeVisible();
  expect(alarms).toEqual([]);
});

test('a new password ends an open session, and the draft is there after signing in again', async ({
  page,
  server,
}) => {
  const alarms = await watchAlarms(page);
  const inbox = inboxOf(page);
  const customer = await aCustomer(server, 'Вера');
  await customer.write(CALL);
  await addOperator(server, 'Анна');
  await page.goto(server.url);
  await signIn(page, 'Анна');
  await inbox.open('Вера');
  await inbox.composer.fill('Букет почти готов');

  await server.run(['operator', 'password', 'Анна', '--password-stdin'], `${PASSWORD}\n`);
  await expect(page.getByText('Сеанс закончился')).toBeVisible();
  await expect(page.locator('body')).not.toContainText('Вера');
  await expectAccessible(page);
  await customer.write('Вы ещё здесь?');

  await signIn(page, 'Анна');
  await expect(inbox.composer).toHaveValue('Букет почти готов');
  await expect(inbox.log).toContainText('Вы ещё здесь?');
  expect(alarms).toEqual([]);
});

test('two operators in one chat see each other, and who wrote each reply', async ({
  page: anna,
  browser,
  server,
}) => {
  await (await aCustomer(server, 'Вера')).write(CALL);
  const boris = await browser.newPage();
  for (const [page, name] of [
    [anna, 'Анна'],
    [boris, 'Борис'],
  ] as const) {
    await addOperator(server, name);
    await page.goto(server.url);
    await signIn(page, name);
    await inboxOf(page).open('Вера');
  }
  await expect(anna.getByText('Также в этом чате')).toHaveText('Также в этом чате: Борис');
  await expect(boris.getByText('Также в этом чате')).toHaveText('Также в этом чате: Анна');

  await inboxOf(anna).say('Слушаю вас');
  await inboxOf(boris).say('Курьер выехал');
  for (const page of [anna, boris]) {
    await expect(inboxOf(page).log).toContainText(/Анна\s*Слушаю вас/);
    await expect(inboxOf(page).log).toContainText(/Борис\s*Курьер выехал/);
  }
  await expectAccessible(anna);

  await boris.close();
  await expect(anna.getByText('Также в этом чате')).toBeHidden();
});

test('with three tabs open, a new wait notifies once and sounds once', async ({
  context,
  server,
}) => {
  const calls: string[] = [];
  await context.exposeFunction('reportCall', (call: string) => calls.push(call));
  await context.addInitScript(() => {
    const report = (call: string) => Reflect.get(window, 'reportCall')(call);
    class CountedNotification {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title: string) {
        if (title) report(title);
      }
      close() {}
    }
    class CountedAudio extends AudioContext {
      constructor() {
        super();
        report('sound');
      }
    }
    Object.assign(window, { Notification: CountedNotification, AudioContext: CountedAudio });
  });
  await (await aCustomer(server, 'Глеб')).write(CALL);
  const tabs = [await context.newPage(), await context.newPage(), await context.newPage()] as const;
  for (const tab of tabs) {
    await tab.goto(server.url);
    await expect(tab).toHaveTitle('(1) Прилавок');
    await tab.getByRole('button', { name: 'Оповещения' }).click();
  }
  const [first] = tabs;
  await first.getByRole('switch', { name: 'Звук' }).click();
  await first.getByRole('switch', { name: 'Уведомления на рабочем столе' }).click();
  for (const tab of tabs) {
    await expect(tab.getByRole('dialog').getByRole('switch', { checked: true })).toHaveCount(2);
  }
  await expectAccessible(first);
  await expect.poll(() => calls).toEqual(['sound']);
  calls.length = 0;

  await (await aCustomer(server, 'Вера')).write(CALL);
  for (const tab of tabs) {
    await expect(tab).toHaveTitle('(2) Прилавок');
    // Locks are answered in turn, so by now this tab has made its calls or yielded them.
    await tab.evaluate(() => navigator.locks.request('turn', () => {}));
  }
  expect(calls.sort()).toEqual(['sound', 'Вера: ждёт ответа']);
});
