import { expect, type Page } from '@playwright/test';
import { startFakeTelegram } from '../support/messengers/fake-telegram';
import sharp from 'sharp';
import { expectAccessible } from './support/accessibility';
import { addOperator, signIn } from './support/accounts';
import { aCustomer, anOperator } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { SAMPLE_DATA: 'off' } });

async function attachPhoto(page: Page) {
  const create = { width: 80, height: 60, channels: 3, background: '#d58' } as const;
  const buffer = await sharp({ create }).jpeg().toBuffer();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Прикрепить изображение' }).click();
  await (await chooser).setFiles({ name: 'flower.jpg', mimeType: 'image/jpeg', buffer });
}

test('replies outlast an outage, a reload and another operator, and keep their order', async ({
  page,
  server,
}) => {
  const inbox = inboxOf(page);
  const customer = await aCustomer(server, 'Вера');
  const heard = async () => (await customer.messages()).map(({ content }) => content);
  const preview = page.getByAltText('Прикреплённое фото');
  async function changeTo(name: string) {
    await page.getByRole('button', { name: 'Выйти' }).click();
    await page.waitForURL(`${server.url}/`);
    await signIn(page, name);
    await inbox.open('Вера');
  }
  await customer.write('Когда привезёте?');
  await Promise.all([addOperator(server, 'Анна'), addOperator(server, 'Борис')]);
  await page.goto(server.url);
  await signIn(page, 'Анна');
  await inbox.open('Вера');
  await expect(inbox.log).toContainText('Когда привезёте?');

  await page.route('**/api/messages', (route) => route.abort());
  await inbox.say('в 12:00');
  await inbox.say('нет, в 15:00');
  await attachPhoto(page);
  await inbox.composer.fill('Вот такой');
  await expect(preview).toBeVisible();
  await page.reload();
  await expect(inbox.log).toContainText(/в 12:00.*Неизвестно.*нет, в 15:00.*после предыдущего/);
  await expectAccessible(page);

  await changeTo('Борис');
  await page.unrouteAll();
  await expect(inbox.log).toContainText('Когда привезёте?');
  await expect(inbox.log).not.toContainText('12:00');
  await expect(inbox.composer).toHaveValue('');
  await expect(preview).toBeHidden();
  await inbox.say('Уточняю');
  await expect.poll(heard).toContain('Уточняю');
  await customer.write('верните деньги');

  await changeTo('Анна');
  await expect(inbox.log).toContainText(/Анна\s*в 12:00.*Анна\s*нет, в 15:00/);
  expect((await heard()).slice(1)).toEqual([
    'Уточняю',
    'верните деньги',
    'в 12:00',
    'нет, в 15:00',
  ]);
  await expect(inbox.composer).toHaveValue('Вот такой');
  await expect(preview).toBeVisible();
  await expect(page).toHaveTitle('(1) Прилавок');
});

test('what is off the screen stays unread and is easy to reach', async ({ page, server }) => {
  const telegram = await startFakeTelegram();
  try {
    await server.restart(telegram.env);
    const [inbox, operator] = [inboxOf(page), anOperator(server)];
    const vera = { id: 1, name: 'Вера' };
    const text = (text: string) => ({ kind: 'text', text }) as const;
    const chat = async () => (await operator.chats())[0]!;
    const arrow = page.getByRole('button', { name: 'К концу переписки' });

    const [first] = telegram.write(vera, text('Букет на пятницу'), text('Жду'));
    await expect.poll(chat).toMatchObject({ unread_count: 2 });
    const { id } = await chat();
    telegram.write(vera, ...Array.from({ length: 30 }, (_, n) => text(`Вопрос ${n}`)));
    await expect.poll(chat).toMatchObject({ unread_count: 32 });
    telegram.spoilSends(vera, 'refuse');
    await operator.reply(id, 'Садовая, 5');
    await expect.poll(chat).toMatchObject({ undelivered_count: 1 });
    telegram.write(vera, ...Array.from({ length: 60 }, (_, n) => text(`Ещё ${n}`)));
    await expect.poll(chat).toMatchObject({ unread_count: 60 });
    await operator.reply(id, 'Записали');

    await test.step('an undelivered reply', async () => {
      await page.goto(server.url);
      await expect(inbox.row('Вера')).toContainText('Не доставлено');
      await inbox.open('Вера');
      await page.getByRole('button', { name: 'Показать' }).click();
      await expect(inbox.log.getByText('Садовая, 5')).toBeInViewport();
      await inbox.log.getByRole('button', { name: 'Оставить так' }).click();
      await expect(inbox.row('Вера')).not.toContainText('Не доставлено');
    });

    await test.step('a message that comes while the operator is scrolled up', async () => {
      telegram.write(vera, text('Вы тут?'));
      await expect(arrow).toHaveText('1');
      await expectAccessible(page);
      expect(await chat()).toMatchObject({ unread_count: 1 });
      await arrow.click();
      await expect.poll(chat).toMatchObject({ unread_count: 0 });
      await inbox.say('Тут');
      await expect.poll(chat).toMatchObject({ waiting_since: null });
    });

    await test.step('an edit two pages back', async () => {
      telegram.edit(vera, first!, 'Отмена!');
      await expect(page.getByText('Клиент изменил сообщение.')).toBeVisible();
      expect(await chat()).toMatchObject({ unread_count: 1 });
      await page.reload();
      await expect(inbox.log.getByText('Отмена!')).toBeInViewport();
      await expect.poll(chat).toMatchObject({ unread_count: 0 });
      await inbox.say('Отменили');
      await expect.poll(chat).toMatchObject({ last_message: 'Отменили', waiting_since: null });
    });
  } finally {
    await telegram.close();
  }
});
