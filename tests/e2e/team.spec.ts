import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { addOperator, signIn } from './support/accounts';
import { aCustomer, anOperator } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';
import type { ServerProcess } from './support/server-process';

test.use({ settings: { SAMPLE_DATA: 'off', ASSISTANT_DELAY_MS: '0' } });

/** A customer whom the assistant has handed to a person. Resolves once they are waiting. */
async function aWaitingCustomer(server: ServerProcess, name: string, text = 'Позовите оператора') {
  const customer = await aCustomer(server, name);
  await customer.write(text);
  const chat = async () => (await anOperator(server).chats()).find((one) => one.name === name);
  await expect.poll(async () => (await chat())?.waiting_since).toBeTruthy();
  return { ...customer, chatId: (await chat())!.id };
}

const MODIFIERS = { Alt: 1, Control: 2, Shift: 8 };

/** Playwright's keyboard has only the US layout, so these go through the browser's own protocol. */
async function pressRussian(page: Page, code: string, key: string, held?: keyof typeof MODIFIERS) {
  const browser = await page.context().newCDPSession(page);
  const event = { code, key, modifiers: held ? MODIFIERS[held] : 0 };
  const text = held === 'Alt' || held === 'Control' ? undefined : key;
  await browser.send('Input.dispatchKeyEvent', { type: 'keyDown', text, ...event });
  await browser.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
}

test('the waiting line is worked off, longest wait first', async ({ page, server }) => {
  const inbox = inboxOf(page);
  await aWaitingCustomer(server, 'Анна');
  await page.goto(server.url);
  await expect(page).toHaveTitle(/^\(1\) /);
  await aWaitingCustomer(server, 'Борис');
  await expect(page).toHaveTitle(/^\(2\) /);

  await page.getByRole('button', { name: 'Ждут ответа 2' }).click();
  await expect(inbox.list.getByRole('listitem')).toHaveText([/Анна.*Ждёт \d/, /Борис.*Ждёт \d/]);
  await page.keyboard.press('Alt+KeyJ');
  await expect(page.getByRole('heading', { name: 'Анна' })).toBeVisible();
  await expectAccessible(page);
  await inbox.say('Слушаю вас');
  await expect(page).toHaveTitle(/^\(1\) /);

  await page.keyboard.press('Alt+KeyJ');
  await page.getByRole('button', { name: 'Отвечать не нужно' }).click();
  await expect(page.getByText('Никто не ждёт ответа')).toBeVisible();
  await expect(page).toHaveTitle('Прилавок');
  await expectAccessible(page);
});

test('a chat is taken, noted, handed over and closed', async ({ page, server }) => {
  const inbox = inboxOf(page);
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const customer = await aWaitingCustomer(server, 'Вера');
  for (const name of ['Анна', 'Борис']) await addOperator(server, name);
  await page.goto(`${server.url}/?chat=${customer.chatId}`);
  await signIn(page, 'Анна');

  await press('Мои');
  await press('Взять');
  await expect(inbox.row('Вера')).toContainText('Анна');
  await expect(page.getByRole('button', { name: 'Другие действия с чатом' })).toBeFocused();
  await press('Заметка');
  await page.getByLabel('Заметка для команды').fill('Скидку не давать');
  await page.keyboard.press('Enter');
  await expect(inbox.log.getByRole('note')).toContainText(/Анна.*Скидку не давать/);
  await expectAccessible(page);

  await press('Другие действия с чатом');
  await page.getByRole('menuitem', { name: 'Передать' }).click();
  await press('Борис');
  await expect(inbox.log).toContainText('Анна передаёт чат: Борис');
  await expect(page.getByText('У вас нет чатов в работе')).toBeVisible();

  await press('В работе');
  await press('Фильтры и выбор чатов');
  await press('Закрыть несколько');
  await page.getByLabel('Выбрать чат Вера').check();
  await expectAccessible(page);
  await inbox.list.getByRole('button', { name: 'Закрыть', exact: true }).click();
  await expect(page.getByText('Всё сделано')).toBeVisible();
  expect(JSON.stringify(await customer.messages())).not.toMatch(/Скидку|Борис/);

  await page.setViewportSize({ width: 320, height: 640 });
  await expect.poll(async () => (await inbox.log.boundingBox())?.y).toBeLessThanOrEqual(640 / 6);
});

test('a spam chat promises no assistant, and comes back waiting', async ({ page, server }) => {
  const { chatId } = await aWaitingCustomer(server, 'Вера');
  await page.goto(`${server.url}/?chat=${chatId}`);
  await page.getByRole('button', { name: 'Другие действия с чатом' }).click();
  await page.getByRole('menuitem', { name: 'Это спам' }).click();
  await expect(page.getByRole('button', { name: 'Не спам' })).toBeFocused();
  await expect(page.getByRole('button', { name: 'Вернуть ассистенту' })).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Отвечать не нужно' })).toBeVisible();
});

test('search forgives ё, a phone’s spelling and the wrong layout', async ({ page, server }) => {
  const inbox = inboxOf(page);
  const said = { Алёна: 'Добрый день', Борис: 'Мой номер +79161234567', Вера: 'Нужны розы' };
  for (const [name, text] of Object.entries(said)) {
    const customer = await aCustomer(server, name);
    await customer.write(text);
    await customer.write('Жду');
  }
  await page.goto(server.url);

  for (const [query, row] of [
    ['алена', /Алёна/],
    ['8 (916) 123-45-67', /Борис.*\+79161234567/],
    ['hjps', /Вера.*розы/],
  ] as const) {
    await inbox.search.fill(query);
    await expect(inbox.list.getByRole('listitem')).toHaveText([row]);
  }
});

test('a match far back in a long history opens in view', async ({ page, server }) => {
  const inbox = inboxOf(page);
  const { chatId } = await aWaitingCustomer(server, 'Анна');
  for (let n = 0; n < 400; n++) {
    const text = n === 60 ? 'Гортензии привезут в пятницу' : `Ответ ${n}\n`.repeat(1 + (n % 4));
    await anOperator(server).reply(chatId, text);
  }
  await page.goto(server.url);
  await inbox.search.fill('гортензия');

  const match = inbox.log.getByText('Гортензии привезут');
  await inbox.open('Гортензии');
  await expect(match).toBeInViewport();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'К концу переписки' }).click();
  await expect(inbox.log.getByText('Ответ 399')).toBeInViewport();
  await inbox.open('Гортензии');
  await expect(match).toBeInViewport();
});

test('a customer’s card is edited for everyone, then erased', async ({ page, context, server }) => {
  const { chatId, messages } = await aWaitingCustomer(server, 'Анна');
  const colleague = await context.newPage();
  for (const tab of [colleague, page]) await tab.goto(`${server.url}/?chat=${chatId}`);

  const edit = page.getByRole('button', { name: 'Редактировать карточку клиента' });
  await edit.click();
  await page.getByLabel('Имя клиента').fill('Анна Петровна');
  await page.getByRole('textbox', { name: 'Теги' }).fill('опт, свадьба');
  await page.getByLabel('Заметка').fill('Аллергия на лилии');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Сохранить', exact: true }).click();
  await expect(edit).toBeFocused();
  await expect(colleague.getByRole('region', { name: 'Переписка' })).toContainText(
    /Анна Петровна.*свадьба.*Аллергия на лилии/,
  );
  expect(JSON.stringify(await messages())).not.toContain('Аллергия');

  await edit.click();
  await page.getByRole('button', { name: 'Удалить чат и данные клиента' }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Удалить', exact: true }).click();
  await expect(page.getByText('Данные клиента стёрты.')).toBeVisible();
  for (const tab of [page, colleague]) await expect(tab.getByText('Анна Петровна')).toHaveCount(0);
  expect(await anOperator(server).chats()).toEqual([]);
});

test.describe('with the sample Guide', () => {
  test.use({ settings: { ASSISTANT_DELAY_MS: '0' } });

  test('shortcuts and quick replies work on the Russian layout', async ({ page, server }) => {
    const inbox = inboxOf(page);
    await aWaitingCustomer(server, 'Зоя');
    await page.goto(server.url);
    await expect(page).toHaveTitle(/^\(\d+\) /);
    await expect(inbox.row('Зоя')).toBeVisible();

    await pressRussian(page, 'Slash', ',', 'Shift');
    await expect(page.getByRole('dialog', { name: 'Горячие клавиши' })).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
    await pressRussian(page, 'KeyK', 'л', 'Control');
    await expect(inbox.search).toBeFocused();
    await pressRussian(page, 'KeyJ', 'о', 'Alt');
    await expect(inbox.composer).toBeFocused();

    await pressRussian(page, 'Slash', '.');
    await page.keyboard.type('время работы');
    await expect(page.getByRole('option', { selected: true })).toContainText('Время работы');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(inbox.composer).toHaveValue(/^Мы работаем/);
  });
});
