import { expect } from '@playwright/test';
import sharp from 'sharp';
import { expectAccessible } from './support/accessibility';
import { aCustomer } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test('a product is repriced, gets a photo, and is quoted with it', async ({ page, server }) => {
  const button = (name: string) => page.getByRole('button', { name });
  const vera = await aCustomer(server, 'Вера');
  await vera.write('Почём эустома?');
  await page.goto(`${server.url}/products`);

  await button('Цена: 320').click();
  await page.keyboard.type('300\n');
  await expect(button('Цена: 300')).toBeFocused();
  await expectAccessible(page);

  await page.getByRole('checkbox', { name: 'Выбрать «Эустома»' }).check();
  await button('Изменить цены').click();
  await page.getByLabel('На сколько').fill('+10%');
  await expect(page.getByRole('dialog')).toContainText('330 ₽');
  await button('Применить').click();
  await expect(button('Цена: 330')).toBeVisible();

  await button('Редактировать товар «Эустома»').click();
  const buffer = await sharp({ create: { width: 60, height: 40, channels: 3, background: 'pink' } })
    .jpeg()
    .toBuffer();
  await page
    .locator('input[type=file]')
    .last()
    .setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer });
  await expect(button('Убрать фото')).toBeVisible();
  await button('Сохранить').click();

  await page.getByRole('link', { name: 'Чаты' }).click();
  await inboxOf(page).open('Вера');
  await page.getByRole('textbox', { name: 'Сообщение' }).fill('/эустому');
  await page.keyboard.press('Enter');
  await expect(page.locator('.draft-files img')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await vera.messages()).at(-1))
    .toMatchObject({ content: 'Эустома — 330 ₽/шт', attachments: [{ kind: 'image' }] });
});
