import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { test } from './support/fixtures';

test.use({ settings: { SAMPLE_DATA: 'off' } });

test('a price list is dropped, applied, repriced, and the repricing undone', async ({
  page,
  server,
}) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const price = (sum: number) => page.getByRole('button', { name: `Цена: ${sum}` });
  const dialog = page.getByRole('dialog');
  await page.goto(`${server.url}/products`);

  await button('Загрузить прайс-лист').click();
  await dialog
    .getByText('Перетащите сюда прайс-лист')
    .last()
    .evaluate((zone) => {
      const dataTransfer = new DataTransfer();
      const rows = 'Название;Опт;Розница\nРоза;90;150\nПион;200;400\nЛента;;';
      dataTransfer.items.add(new File([rows], 'прайс.csv', { type: 'text/csv' }));
      // A made-up transfer allows no effect and has no entries on a disk.
      Object.defineProperty(dataTransfer, 'effectAllowed', { value: 'all' });
      Object.assign(DataTransferItem.prototype, { webkitGetAsEntry: () => ({ isFile: true }) });
      for (const type of ['dragenter', 'dragover', 'drop']) {
        zone.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    });
  await expect(dialog.getByRole('listitem')).toHaveText([/Роза.*150/, /Пион.*400/]);
  await expectAccessible(page);
  await button('Всё верно').click();
  await button('Применить').click();
  await button('Готово').click();
  await expect(price(150)).toBeVisible();

  await button('Импорт').click();
  await dialog.getByRole('textbox').fill('Название\tЦена\nРоза\t180');
  await button('Продолжить').click();
  await expect(dialog.getByRole('listitem')).toHaveText(/Было:150.*Станет:180/);
  await button('Применить').click();
  await button('Готово').click();
  await expect(price(180)).toBeVisible();
  await expect(button('Импорт')).toBeFocused();

  await button('Импорт').click();
  await button('Отменить импорт').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Отменить импорт' }).click();
  await button('Готово').click();
  await expect(price(150)).toBeVisible();
});
