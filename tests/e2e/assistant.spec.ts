import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { ASSISTANT_DELAY_MS: '100' } });

const QUESTION = 'Есть ли у вас парковка для велосипедов?';
const ANSWER = 'Да, велопарковка справа от входа.';

test('the assistant answers, hands off what it does not know, and learns the reply', async ({
  page,
  browser,
  server,
}) => {
  const inbox = inboxOf(page);
  await page.goto(server.url);
  const visitor = await browser.newPage();
  await visitor.goto(`${server.url}/chat`);

  await inboxOf(visitor).say('Сколько стоит доставка?');
  await expect(visitor.getByRole('log')).toContainText('350 рублей');
  await inbox.open('Посетитель');
  await expect(inbox.log.getByRole('button', { name: /^Редактировать источник/ })).toBeVisible();

  await inboxOf(visitor).say(QUESTION);
  await expect(page.getByText('Ассистент позвал человека.')).toBeVisible();
  await expect(inbox.row('Посетитель')).toContainText('Нет ответа в Гиде');
  await expectAccessible(page);

  await inbox.say(ANSWER);
  await expect(visitor.getByRole('log')).toContainText(ANSWER);
  await expect(page.getByText('Ассистент на паузе.')).toBeVisible();
  await expect(page.getByRole('switch', { name: /Посетитель/ })).toBeChecked();

  await page.getByRole('button', { name: 'Сохранить как пример' }).click();
  await expect(page.getByLabel('Запрос пользователя')).toHaveValue(QUESTION);
  await page.getByRole('button', { name: 'Сохранить', exact: true }).click();
  await expect(inbox.toast).toContainText('Пример добавлен');

  const next = await aCustomer(server, 'Глеб');
  await next.write('а парковка для велосипеда есть?');
  await expect
    .poll(async () => (await next.messages()).at(-1))
    .toMatchObject({ author: 'assistant', content: ANSWER });

  await page.getByRole('button', { name: 'Вернуть ассистенту' }).click();
  await expect(page.getByText('Ассистент на паузе.')).toBeHidden();
});

test('a stopped assistant only offers drafts', async ({ page, server }) => {
  const inbox = inboxOf(page);
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Остановить ассистента во всех чатах' }).click();
  await expect(page.getByText('Ассистент остановлен во всех чатах.')).toBeVisible();

  const vera = await aCustomer(server, 'Вера');
  await vera.write('Сколько стоит доставка?');
  await inbox.open('Вера');
  await expect(page.getByText('Черновик от ассистента')).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Вставить черновик' }).click();
  await expect(inbox.composer).toHaveValue(/350 рублей/);
  expect(await vera.messages()).toHaveLength(1);
});

test('the Guide shows its conflict, its gaps, and what the assistant would say', async ({
  page,
  server,
}) => {
  for (const question of [QUESTION, 'есть парковка для велосипеда?']) {
    const customer = await aCustomer(server);
    await customer.write(question);
    await expect.poll(async () => (await customer.messages()).length).toBe(2);
  }
  await page.goto(`${server.url}/guide`);
  const column = page.getByRole('complementary');
  await expect(page.getByText('Противоречие во времени работы.')).toBeVisible();
  await expect(column.getByRole('listitem').first()).toContainText(/велосипед.*2 раза/);

  await page.getByLabel('Вопрос клиента').fill('до скольки вы работаете?');
  await page.getByRole('button', { name: 'Проверить' }).click();
  await expect(column).toContainText(/до 21:00.*Источник/);
  await expectAccessible(page);

  await column.getByRole('button', { name: /^Создать пример.*велосипед/ }).click();
  await page.getByLabel('Ответ бота').fill(ANSWER);
  await page.getByRole('button', { name: 'Сохранить', exact: true }).click();
  await expect(column).not.toContainText('велосипед');
});
