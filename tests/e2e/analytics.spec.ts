import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer, anOperator } from './support/api';
import { test } from './support/fixtures';

const totals = (page: Page) => page.locator('.analytics__totals dd');
const bars = (page: Page) => page.locator('.chart').first().locator('rect[fill="currentColor"]');

test.describe('Basic', () => {
  test.use({ settings: { EXTENDED_API: 'off' } });

  test('draws the sample figures with no request', async ({ page, server }) => {
    const calls: string[] = [];
    page.on('request', (request) => calls.push(request.url()));
    await page.goto(`${server.url}/analytics`);
    await expect(page.getByText('Пример данных')).toBeVisible();

    await page.getByRole('slider').press('End');
    await expect(page.getByText('Количество чатов за последние 30 дней')).toBeVisible();
    await expect(totals(page)).toHaveText(['124', '32', '78']);
    await expect(bars(page)).toHaveCount(7);
    await bars(page).nth(4).hover();
    await expect(page.getByText('Пт: 12 чатов')).toBeVisible();
    await expectAccessible(page);
    expect(calls.filter((url) => url.includes('/api/analytics'))).toEqual([]);
  });

  test('fetches the chart library only for this screen', async ({ page, server }) => {
    const scripts: Promise<string>[] = [];
    page.on('response', (response) => {
      if (response.request().resourceType() === 'script') scripts.push(response.text());
    });
    const hasNivo = async () =>
      (await Promise.all(scripts)).some((code) => code.includes('gridYValues'));

    await page.goto(server.url);
    await expect(page.getByText('Выберите чат для начала работы')).toBeVisible();
    expect(await hasNivo()).toBe(false);
    await page.getByRole('link', { name: 'Аналитика' }).click();
    await expect(bars(page)).toHaveCount(7);
    expect(await hasNivo()).toBe(true);
  });
});

test.describe('Extended, in a new shop', () => {
  test.use({ settings: { SAMPLE_DATA: 'off' } });

  test('counts a real conversation', async ({ page, server }) => {
    await page.goto(`${server.url}/analytics`);
    await expect(page.getByText('За этот период клиенты не писали')).toBeVisible();
    await expectAccessible(page);

    await (await aCustomer(server, 'Вера')).write('Где мой заказ?');
    const [chat] = await anOperator(server).chats();
    await anOperator(server).reply(chat!.id, 'Уже в пути');
    await page.getByRole('slider').press('End');

    await expect(totals(page)).toHaveText(['1', '1', /^\d+$/]);
    await expect(page.getByRole('cell', { name: '1 чат', exact: true })).toHaveCount(1);
    await expect(page.getByText('Учтено 1 обращение')).toBeVisible();
    await expectAccessible(page);
  });
});

test.describe('Extended, on a small phone at night', () => {
  test.use({ viewport: { width: 320, height: 640 }, colorScheme: 'dark' });

  test('marks the sample chats until they are removed', async ({ page, server }) => {
    await page.goto(`${server.url}/analytics`);
    await expect(page.getByText('Включая примеры чатов')).toBeVisible();
    await expect(page.locator('.chart svg')).toHaveCount(2);
    expect(
      await page.locator('.page').evaluate((pane) => pane.scrollWidth - pane.clientWidth),
    ).toBe(0);
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Удалить примеры' }).click();
    await expect(totals(page)).toHaveText(['0', '0', '0']);
    await expect(page.getByText('Включая примеры чатов')).toBeHidden();
  });
});
