import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { testWithTelegram } from './support/fixtures';

const test = testWithTelegram.extend({
  settings: ({ telegram }, provide) => provide({ SAMPLE_DATA: 'off', ...telegram.env }),
});

const vera = { id: 1, name: 'Вера Соколова' };

test('the owner approves her own account, answers in its chat, and revokes it', async ({
  page,
  server,
  telegram,
}) => {
  await expect.poll(() => telegram.allowedUpdates()).toContain('business_connection');
  const anna = telegram.accountOf({ id: 90, name: 'Анна Цветкова' }, 'anna_flowers');
  anna.attach();
  await page.goto(`${server.url}/settings/channels`);
  const account = page.getByRole('group', { name: 'Анна Цветкова' });
  await expect(account).toContainText('@anna_flowers');
  await account.getByRole('button', { name: 'Разрешить' }).click();
  await expect(account.getByRole('switch')).not.toBeChecked();
  await expectAccessible(page);

  anna.write(vera, { kind: 'text', text: 'Анна, пионы ещё есть?' });
  anna.autoReplies(vera, 'Отвечу утром');
  anna.staffWrites(vera, { kind: 'text', text: 'Есть, по 350 ₽' });
  await page.getByRole('link', { name: 'Чаты' }).click();
  await page.getByText(vera.name).click();
  await expect(page.getByText('Личный аккаунт: Анна Цветкова')).toBeVisible();
  await expect(page.getByRole('log')).toContainText('Анна Цветкова · из мессенджера');
  await page.getByRole('textbox', { name: 'Сообщение' }).fill('Отложить вам?');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => telegram.delivered)
    .toMatchObject([{ text: 'Отложить вам?', from: 'Анна Цветкова' }]);
  anna.change({ canReply: false });
  await expect(page.getByText('Telegram не примет ответ.')).toBeVisible();

  await page.goto(`${server.url}/settings/channels`);
  await account.getByRole('button', { name: 'Отозвать доступ' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Отозвать доступ' }).click();
  await expect(account).toContainText('Отклонён');
});
