import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { startFakeBase } from '../support/messengers/fake-base';
import { expectAccessible } from './support/accessibility';
import { PASSWORD, signIn, trySignIn } from './support/accounts';
import { aCustomer, anOperator } from './support/api';
import { testWithTelegram as test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const field = (page: Page, name: string) =>
  page.getByRole('dialog').getByLabel(name, { exact: true });

test('the owner connects a model, and sees its answer or its error', async ({ page, server }) => {
  const asked: unknown[] = [];
  let status = 200;
  const content = '{"answer":"Доставка стоит 350 рублей.","sources":["delivery"]}';
  const model = await startFakeBase((request) => {
    asked.push({ ...(request.json() as object), key: request.headers.authorization });
    return { status, json: { choices: [{ finish_reason: 'stop', message: { content } }] } };
  });
  try {
    const card = page.getByRole('region', { name: 'Языковая модель' });
    await page.goto(`${server.url}/settings/assistant`);
    await card.getByText('Дополнительно').click();
    await card.getByLabel('Адрес сервиса').fill(model.url);
    await card.getByLabel('Ключ').fill('a-key');
    await card.getByLabel('Идентификатор каталога').fill('b1g');
    await card.getByRole('button', { name: 'Подключить' }).click();
    await expect(card).toContainText('Доставка стоит 350 рублей.');
    expect(asked[0]).toMatchObject({ model: 'gpt://b1g/yandexgpt/latest', key: 'Api-Key a-key' });

    status = 402;
    await card.getByRole('button', { name: 'Проверить' }).click();
    await expect(card.getByRole('alert')).toContainText('закончились деньги');
  } finally {
    await model.shared.close();
  }
});

test('on a phone, an operator changes her password and signs out in Settings', async ({
  page,
  server,
}) => {
  await server.run(['operator', 'add', 'Вера', '--role', 'operator', '--password-stdin'], PASSWORD);
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto(`${server.url}/settings/staff`);
  await signIn(page, 'Вера');
  await expect(page.getByRole('row', { name: /Вера/ })).toBeVisible();
  await expect(page.locator('.navigation__entry:visible')).toHaveCount(5);
  await expect(link(page, 'Данные').or(button(page, 'Добавить сотрудника'))).toBeHidden();
  await expectAccessible(page);

  await button(page, 'Сменить пароль').click();
  await field(page, 'Новый пароль').fill('белая сирень');
  await field(page, 'Пароль ещё раз').fill('белая сирень');
  await button(page, 'Сохранить').click();
  await expect(page.getByText('Пароль изменён')).toBeVisible();
  await Promise.all([page.waitForEvent('load'), button(page, 'Выйти').click()]);
  await trySignIn(page, 'Вера', 'белая сирень');
  await page.getByText('Ещё', { exact: true }).click();
  await expect(link(page, 'Настройки')).toBeVisible();
});

test('a backup that fails says why, and a downloaded one restores with Telegram paused', async ({
  page,
  server,
  telegram,
}) => {
  await anOperator(server).connect('telegram', { token: telegram.token });
  await (await aCustomer(server, 'Глеб')).write('Есть пионы?');
  await page.goto(`${server.url}/settings/data`);
  await expect(page.getByText('Свободно')).toBeVisible();
  const downloaded = page.waitForEvent('download');

  await expect
    .poll(() => readdirSync(join(server.dataDir, 'backups')))
    .toEqual([expect.stringMatching(/^daily/)]);
  const odd = join(server.dataDir, 'files/odd');
  mkdirSync(odd, { recursive: true });
  symlinkSync(odd, join(odd, 'link'));
  await button(page, 'Скачать копию').click();
  await expect(page.getByText('Готовим копию')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('Это папка, а нужен файл.');
  await expectAccessible(page);

  rmSync(odd, { recursive: true });
  await button(page, 'Скачать копию').click();
  const download = await downloaded;
  expect(download.suggestedFilename()).toMatch(/^prilavok-[\d-]+\.tar\.gz$/);
  await server.stop();
  await server.run(['restore', await download.path(), '--force']);
  await server.start();
  telegram.write({ id: 1, name: 'Вера' }, { kind: 'text', text: 'А розы?' });
  await page.goto(server.url);
  await expect(inboxOf(page).row('Глеб')).toBeVisible();
  await expect(page.getByText('На паузе, пока не включит владелец: Telegram.')).toBeVisible();

  const card = page.getByRole('region', { name: 'Telegram' });
  await link(page, 'Открыть настройки').click();
  expect(telegram.unconfirmed()).toBe(1);
  await card.getByRole('button', { name: 'Включить' }).click();
  await expect(page.getByText('На паузе')).toHaveCount(0);
  await expect.poll(telegram.unconfirmed).toBe(0);

  await card.getByRole('button', { name: 'Отключить' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Отключить' }).click();
  await expect(card.getByLabel('Токен бота')).toHaveValue('');
  await link(page, 'Чаты').click();
  await expect(inboxOf(page).row('Вера')).toBeVisible();
});
