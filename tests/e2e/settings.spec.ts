import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.describe('Basic', () => {
  test.use({ settings: { EXTENDED_API: 'off', SAMPLE_DATA: 'off' } });

  test('makes the five calls and no other', async ({ page, server }) => {
    const vera = await aCustomer(server, 'Вера');
    await vera.write('Где мой заказ?');
    const calls = new Set<string>();
    page.on('websocket', (socket) => calls.add(socket.url()));
    page.on('request', (request) => {
      const path = request
        .url()
        .split('/api')[1]
        ?.replace(/chats\/[^/?]+/, 'chats/ID');
      const fields = Object.keys(request.postDataJSON() ?? {});
      if (path) calls.add([request.method(), path, ...fields].join(' '));
    });

    const inbox = inboxOf(page);
    await page.goto(server.url);
    await page.getByRole('switch', { name: 'AI в чате Вера' }).click();
    await expect(inbox.toast).toContainText('AI выключен');
    await inbox.open('Вера');
    await inbox.say('Уже в пути');
    await expect(inbox.row('Уже в пути')).toBeVisible();
    await expect(inbox.log.getByText('Уже в пути')).toHaveCount(1);
    await expectAccessible(page);

    expect((await vera.messages()).at(-1)?.content).toBe('Уже в пути');
    expect([...calls].sort()).toEqual([
      'GET /chats',
      'GET /chats/ID',
      'GET /chats/ID/messages',
      'PATCH /chats/ID aiEnabled',
      'POST /messages chatId content aiEnabled',
    ]);
  });
});

test('Demo offers three chats that work without a server', async ({ page, demo }) => {
  const inbox = inboxOf(page);
  await page.goto(demo.url);
  await expect(inbox.list.getByText('Не удалось загрузить чаты')).toBeVisible();
  await expect(inbox.list.getByText('Демо', { exact: true })).toHaveCount(3);

  const toggle = page.getByRole('switch').first();
  await toggle.click();
  await expect(inbox.toast).toContainText('AI выключен');
  await expect(toggle).not.toBeChecked();

  await inbox.open('+7 900 000-00-01');
  await inbox.say('Успеем');
  await expect(inbox.toast).toContainText('Сообщение отправлено');
  await expect(inbox.log.getByText('Успеем')).toHaveCount(1);
  await expectAccessible(page);
});

test('an unknown address has a page of its own', async ({ page, server }) => {
  await page.goto(`${server.url}/nowhere`);
  await expect(page.getByText('Страница не найдена')).toBeVisible();
  await expectAccessible(page);
});

test('a part that failed to download spoils only its place, and loads at the next try', async ({
  page,
  server,
}) => {
  const inbox = inboxOf(page);
  const failed = page.getByText('Эта часть страницы не загрузилась.');
  const go = (name: string) => page.getByRole('link', { name, exact: true }).click();
  let isDown = false;
  await page.route(/\.(js|css)(\?|$)/, (route) => (isDown ? route.abort() : route.continue()));
  await page.goto(server.url);
  await expect(inbox.search).toBeVisible();

  isDown = true;
  await go('Гид');
  await expect(failed).toBeVisible();
  await go('Чаты');
  await expect(inbox.search).toBeVisible();
  isDown = false;
  await go('Гид');
  await expect(page.getByRole('heading', { name: 'Условия доставки' })).toBeVisible();

  isDown = true;
  await go('Аналитика');
  await expect(failed).toBeVisible();
  isDown = false;
  await expect(page.getByRole('heading', { name: 'Аналитика чатов' })).toBeVisible();
});
