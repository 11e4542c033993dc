import { expect, type Page } from '@playwright/test';
import type { ServerProcess } from './server-process';

export const PASSWORD = 'пионы к восьмому марта';

export const addOperator = (server: ServerProcess, name: string) =>
  server.run(['operator', 'add', name, '--password-stdin'], `${PASSWORD}\n`);

export async function trySignIn(page: Page, name: string, password: string) {
  await page.getByLabel('Имя').fill(name);
  await page.getByLabel('Пароль').fill(password);
  await page.getByRole('button', { name: 'Войти' }).click();
}

export async function signIn(page: Page, name: string) {
  await trySignIn(page, name, PASSWORD);
  await expect(page.getByRole('button', { name: 'Выйти' })).toBeVisible();
}
