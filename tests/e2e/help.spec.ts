import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { PASSWORD, signIn } from './support/accounts';
import { test } from './support/fixtures';

const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

async function openHelp(page: Page) {
  const opened = page.waitForEvent('popup');
  await link(page, 'Справка').click();
  return opened;
}

async function expectWholeGuide(page: Page, title: string) {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
  await page.waitForLoadState();
  const pictures = await page.getByRole('img').all();
  expect(pictures.length).toBeGreaterThanOrEqual(3);
  for (const picture of pictures) {
    await picture.scrollIntoViewIfNeeded();
    await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
  }
  // Without its stylesheet, the pictures would make the page wider than any window.
  const { scrollWidth, clientWidth } = await page
    .locator('html')
    .evaluate(({ scrollWidth, clientWidth }) => ({ scrollWidth, clientWidth }));
  expect(scrollWidth).toBe(clientWidth);
  await expectAccessible(page);
}

test('«Справка» opens the owner’s guide, which leads to the operator’s', async ({
  page,
  server,
}) => {
  await page.goto(server.url);
  const help = await openHelp(page);
  await expectWholeGuide(help, 'Памятка владельца');
  await link(help, 'памятке оператора').click();
  await expectWholeGuide(help, 'Памятка оператора');
});

test.describe('on a phone, in the dark', () => {
  test.use({ viewport: { width: 320, height: 640 }, colorScheme: 'dark' });

  test('an operator finds her own guide under «Ещё»', async ({ page, server }) => {
    const account = ['operator', 'add', 'Вера', '--role', 'operator', '--password-stdin'];
    await server.run(account, PASSWORD);
    await page.goto(`${server.url}/settings`);
    await signIn(page, 'Вера');
    await page.getByText('Ещё', { exact: true }).click();
    const help = await openHelp(page);
    await expectWholeGuide(help, 'Памятка оператора');
    await link(help, 'Владельцу').click();
    await expectWholeGuide(help, 'Памятка владельца');
    await link(help, 'К чатам').click();
    await expect(help.getByRole('region', { name: 'Список чатов' })).toBeVisible();
  });
});
