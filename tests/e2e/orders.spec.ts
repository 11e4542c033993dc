import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer, anOperator } from './support/api';
import { typeInto } from './support/date-fields';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test("an order is taken in a chat, and stands on tomorrow's sheet", async ({ page, server }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await (await aCustomer(server, 'Вера')).write('Хочу сделать заказ, мой телефон 89001234567');
  await page.goto(server.url);
  await inboxOf(page).open('Вера');
  const composer = page.getByRole('textbox', { name: 'Сообщение' });
  await composer.fill('Проверьте:');

  await button('Новый заказ').click();
  await expect(page.getByText('Заполнено из переписки.')).toBeVisible();
  await expect(page.getByLabel('Телефон')).toHaveValue('+7 900 123-45-67');
  await page.keyboard.type('эустомы');
  await page.getByRole('button', { name: 'Эустома' }).click();
  await expect(page.getByLabel('Количество')).toBeFocused();
  await page.keyboard.type('3');
  await typeInto(page.getByRole('main'), 'Дата', '15');
  await page.getByLabel('Адрес').fill('Лесная, 8');
  await expect(page.getByText('Укажите день, месяц и год')).toBeVisible();
  await expect(button('Сохранить')).toBeDisabled();
  await button('Завтра').click();
  await typeInto(page.getByRole('main'), 'Время с', '15');
  await page.getByLabel('Телефон').fill('8 916 1234567');
  await page.getByLabel('Получатель').fill('Оля 89001234567, кв. 5');
  await page.getByLabel('Комментарий').fill('Позвонить');
  await page.reload();
  await expect(page.getByLabel('Адрес')).toHaveValue('Лесная, 8');
  await expectAccessible(page);
  await button('Сохранить').click();
  await button('Вставить в сообщение').click();
  await expect(composer).toHaveValue(/^Проверьте:\nЗаказ № 4\nЭустома × 3 шт — 960 ₽.*, 15:00\n/s);

  await button('Новый заказ').click();
  await expect(page.getByLabel('Телефон')).toHaveValue('+7 916 123-45-67');
  await expect(page.getByText(/^Итого: 0/)).toBeInViewport();

  await page.getByRole('link', { name: 'Заказы' }).click();
  await page.getByRole('button', { name: 'Завтра' }).click();
  const row = page.getByRole('row', { name: 'Лесная, 8' });
  await row.getByRole('checkbox', { name: 'Оплачен' }).check();
  await expect(page.getByText('2 заказа на 3 960 ₽, не оплачено 3 000 ₽')).toBeVisible();
  await expect(row.getByRole('link', { name: '+7 900 123-45-67' })).toBeVisible();
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  await expect(row).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);

  await page.emulateMedia({ media: 'screen' });
  await typeInto(page.getByRole('main'), 'День', '08.03');
  await page.getByRole('searchbox').click();
  await expect(page).toHaveURL(/view=20\d\d-03-08$/);
});

test('confirming new orders one by one keeps the focus in the list', async ({ page, server }) => {
  for (const name of ['Роза', 'Пион']) await anOperator(server).addOrder(name);
  await page.goto(`${server.url}/orders`);
  const steps = page.getByRole('button', { name: 'Подтвердить' });
  await expect(page.getByRole('row', { name: 'Пион' })).toBeVisible();

  for (let left = await steps.count(); left > 1; left--) {
    await steps.first().press('Enter');
    await expect(page.locator('tbody > tr')).toHaveCount(left - 1);
    await expect(page.locator('tbody').getByRole('button').first()).toBeFocused();
  }
  await steps.press('Enter');
  await expect(page.getByRole('button', { name: 'Новые' })).toBeFocused();
});
