import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test("an order is taken in a chat, and stands on tomorrow's sheet", async ({ page, server }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await (await aCustomer(server, 'Вера')).write('Три эустомы на завтра');
  await page.goto(server.url);
  await inboxOf(page).open('Вера');
  const composer = page.getByRole('textbox', { name: 'Сообщение' });
  await composer.fill('Проверьте:');

  await button('Новый заказ').click();
  await page.keyboard.type('эустомы');
  await page.getByRole('button', { name: 'Эустома' }).click();
  await expect(page.getByLabel('Количество')).toBeFocused();
  await page.keyboard.type('3');
  await button('Завтра').click();
  await page.getByLabel('Адрес').fill('Лесная, 8');
  await expectAccessible(page);
  await button('Сохранить').click();
  await button('Вставить в сообщение').click();
  await expect(composer).toHaveValue(/^Проверьте:\nЗаказ № 4\nЭустома × 3 шт — 960 ₽/);

  await page.getByRole('link', { name: 'Заказы' }).click();
  await page.getByRole('button', { name: 'Завтра' }).click();
  const row = page.getByRole('row', { name: 'Лесная, 8' });
  await row.getByRole('checkbox', { name: 'Оплачен' }).check();
  await expect(page.getByText('2 заказа на 3 960 ₽, не оплачено 3 000 ₽')).toBeVisible();
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  await expect(row).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
});
