import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer, anOperator } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test('a customer writes, an operator answers, and a restart loses nothing', async ({
  page,
  browser,
  server,
}) => {
  const inbox = inboxOf(page);
  await page.goto(server.url);
  await expect(page.getByText('Написать как клиент')).toBeVisible();
  await expectAccessible(page);

  const visitor = await browser.newPage();
  await visitor.goto(`${server.url}/chat`);
  await inboxOf(visitor).say('Где мой заказ 4172?');
  await expect(inbox.row('Где мой заказ 4172?')).toContainText('Непрочитанных: 1');

  await inbox.open('Где мой заказ 4172?');
  await expect(inbox.row('Где мой заказ 4172?')).not.toContainText('Непрочитанных');
  await inbox.say('Курьер уже выехал');
  await expect(visitor.getByText('Курьер уже выехал')).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);

  await server.restart();
  for (const window of [page, visitor]) {
    await window.reload();
    await expect(window.getByRole('log')).toContainText(/Где мой заказ 4172\?.*Курьер уже выехал/s);
  }
});

test('the samples go for good', async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Удалить примеры' }).click();
  await expect(page.getByText('Нет доступных чатов')).toBeVisible();

  await server.restart();
  await page.reload();
  await expect(page.getByText('Нет доступных чатов')).toBeVisible();
  await expect(page.getByText('Удалить примеры')).toBeHidden();
});

test('a phone shows one pane at a time and never scrolls sideways', async ({ page, server }) => {
  await (await aCustomer(server, 'Вера')).write('о'.repeat(300));
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto(server.url);
  const inbox = inboxOf(page);

  await inbox.open('Вера');
  await expect(inbox.composer).toBeInViewport({ ratio: 1 });
  await expect(inbox.search).toBeHidden();
  expect(await inbox.log.evaluate((log) => log.scrollWidth)).toBeLessThanOrEqual(320);
  expect(await page.evaluate(() => document.body.scrollWidth)).toBe(320);
  await expectAccessible(page);

  await page.goBack();
  await expect(inbox.search).toBeVisible();

  await inbox.open('Вера');
  await page.getByRole('button', { name: 'Назад к списку чатов' }).click();
  await expect(page).toHaveURL(server.url);
  await page.goBack();
  await expect(page).toHaveURL('about:blank');
});

test.describe('a busy shop', () => {
  test.use({ settings: { SAMPLE_DATA: 'off', RATE_LIMITS: 'off', NEW_CHAT_AI: 'off' } });

  test('pages its list, draws only what is in view, and searches all of it', async ({
    page,
    server,
  }) => {
    for (let n = 1; n <= 130; n++) await (await aCustomer(server, `Клиент ${n}.`)).write('Привет');
    const inbox = inboxOf(page);
    await page.goto(server.url);
    await expect(inbox.row('Клиент 130.')).toBeVisible();
    expect(await inbox.list.getByRole('listitem').count()).toBeLessThan(30);

    await inbox.search.fill('клиент 2.');
    await expect(inbox.list.getByRole('listitem')).toHaveText([/Клиент 2\./]);

    await inbox.search.clear();
    await inbox.row('Клиент 130.').hover();
    await expect(async () => {
      await page.mouse.wheel(0, 3000);
      await expect(inbox.row('Клиент 1.')).toBeVisible({ timeout: 500 });
    }).toPass();
  });

  test('holds still while the operator reads old messages, and follows from the bottom', async ({
    page,
    server,
  }) => {
    const vera = await aCustomer(server, 'Вера');
    for (let n = 1; n <= 130; n++) await vera.write(`Строка ${n}.`);
    const inbox = inboxOf(page);
    const line = (n: number) => inbox.log.getByText(`Строка ${n}.`);
    await page.goto(server.url);
    await inbox.open('Вера');
    await expect(line(130)).toBeInViewport();
    await vera.write('Строка 131.');
    await expect(line(131)).toBeInViewport();

    await inbox.log.hover();
    await expect(async () => {
      await page.mouse.wheel(0, -2000);
      await expect(line(1)).toBeInViewport({ timeout: 500 });
    }).toPass();
    await expect.poll(() => inbox.log.evaluate((log) => log.scrollTop)).toBeLessThan(200);
    await inbox.log.evaluate((log) => log.scrollTo(0, 100));
    const before = await line(5).boundingBox();
    await vera.write('Строка 132.');
    await expect(inbox.row('Строка 132.')).toBeVisible();
    expect(await line(5).boundingBox()).toEqual(before);

    await page.getByRole('button', { name: 'К концу переписки' }).click();
    await expect(line(132)).toBeInViewport();
  });

  test('catches up on 300 messages after an outage, without a reload', async ({ page, server }) => {
    const vera = await aCustomer(server, 'Вера');
    await vera.write('Первое');
    const inbox = inboxOf(page);
    await page.goto(server.url);
    await inbox.open('Вера');
    await expect(inbox.log).toContainText('Первое');

    await page.context().setOffline(true);
    await expect(page.getByText('Нет связи с сервером. Новые')).toBeVisible();
    for (let n = 1; n <= 300; n++) await vera.write(`Строка ${n}.`);
    await page.context().setOffline(false);

    await expect(inbox.log.getByText('Строка 300.')).toBeInViewport();
    await expect(page.getByText('Нет связи с сервером. Новые')).toBeHidden();
    await inbox.log.evaluate((log) => log.scrollTo(0, 0));
    await expect(inbox.log).toContainText(/Первое.*Строка 1\..*Строка 2\./s);
  });

  test('works in eight tabs at once', async ({ context, server }) => {
    const vera = await aCustomer(server, 'Вера');
    await vera.write('Первое');
    const tabs = [];
    for (let n = 0; n < 8; n++) {
      const tab = await context.newPage();
      await tab.goto(server.url);
      tabs.push(inboxOf(tab));
    }
    await vera.write('Всем видно?');
    for (const tab of tabs) await expect(tab.row('Всем видно?')).toBeVisible();

    await tabs[7]!.open('Вера');
    await tabs[7]!.say('Видно');
    await expect.poll(async () => (await vera.messages()).at(-1)?.content).toBe('Видно');
  });

  test('keeps each chat’s draft through a reload', async ({ page, server }) => {
    for (const name of ['Вера', 'Глеб']) await (await aCustomer(server, name)).write('Привет');
    const inbox = inboxOf(page);
    await page.goto(server.url);
    await inbox.open('Вера');
    await inbox.composer.fill('Черновик для Веры');
    await inbox.open('Глеб');
    await page.reload();

    await expect(page.getByRole('heading', { name: 'Глеб' })).toBeVisible();
    await expect(inbox.composer).toHaveValue('');
    await inbox.open('Вера');
    await expect(inbox.composer).toHaveValue('Черновик для Веры');
  });

  test('keeps an unsent message through a reload, and two tabs send it once', async ({
    page,
    context,
    server,
  }) => {
    await (await aCustomer(server, 'Вера')).write('Привет');
    const inbox = inboxOf(page);
    await page.goto(server.url);
    await inbox.open('Вера');
    await expect(inbox.log).toContainText('Привет');
    await context.route('**/api/messages', (route) => route.abort());
    await inbox.say('Букет готов');
    await expect(inbox.toast).toContainText('Ошибка отправки сообщения');
    await expectAccessible(page);

    await page.reload();
    const second = await context.newPage();
    await second.goto(page.url());
    for (const tab of [page, second]) await expect(inboxOf(tab).log).toContainText('Неизвестно');

    await context.unrouteAll();
    await inbox.log.getByRole('button', { name: 'Повторить' }).click();
    for (const tab of [page, second]) {
      await expect(inboxOf(tab).log).not.toContainText('Неизвестно');
      await expect(inboxOf(tab).log.getByText('Букет готов')).toHaveCount(1);
    }
    const operator = anOperator(server);
    const [chat] = await operator.chats();
    expect((await operator.messages(chat!.id)).map(({ content }) => content)).toEqual([
      'Привет',
      'Букет готов',
    ]);
  });
});
