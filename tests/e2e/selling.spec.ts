import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { ASSISTANT_DELAY_MS: '100' } });

async function orderEustomas(page: Page, say: (text: string) => Promise<unknown>) {
  const log = page.getByRole('log');
  const press = (name: string) => log.getByRole('button', { name, exact: true }).click();
  await say('почём эустома?');
  await expect(log).toContainText('320 ₽');
  await say('давайте 3 на завтра к 15:00');
  await press('Самовывоз');
  await expect(log).toContainText('телефон');
  await say('8 900 123-45-67');
  await expect(log).toContainText('Итого: 960 ₽');
  await expectAccessible(page);
  await press('Да');
}

test("a trial's order is not stored, and a customer's reaches the operator", async ({
  page,
  browser,
  server,
}) => {
  await page.goto(`${server.url}/guide`);
  await orderEustomas(page, async (text) => {
    await page.getByLabel('Вопрос клиента').fill(text);
    await page.keyboard.press('Enter');
  });
  await expect(page.getByText('Пробный заказ собран')).toBeVisible();

  await page.getByRole('link', { name: 'Чаты' }).click();
  const visitor = await browser.newPage();
  await visitor.goto(`${server.url}/chat`);
  await orderEustomas(visitor, inboxOf(visitor).say);
  // The samples are the first three.
  await expect(visitor.getByRole('log')).toContainText('Заказ № 4 записан');

  await inboxOf(page).open('Посетитель');
  const order = page.getByRole('article', { name: 'Заказ № 4' });
  await expect(order).toContainText(/Принял ассистент.*Эустома.*Самовывоз.*960 ₽.*Новый/);
  await expect(page.getByText('ассистент отвечает на то, что знает')).toBeVisible();

  await page.getByRole('link', { name: 'Найти в товарах «Эустома»' }).first().click();
  await expect(page.getByRole('searchbox')).toHaveValue('Эустома');
});
