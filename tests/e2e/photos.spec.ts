import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { expectAccessible } from './support/accessibility';
import { anOperator } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { SAMPLE_DATA: 'off', ASSISTANT_DELAY_MS: '100' } });

const drawing = {
  name: 'flower.svg',
  mimeType: 'image/svg+xml',
  buffer: Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 0h8v8H0z" fill="#9c8"/><circle cx="4" cy="4" r="2" fill="#d58"/></svg>',
  ),
};
type Upload = typeof drawing;

const aPhoto = async (width: number, height: number): Promise<Upload> => ({
  name: 'flower.jpg',
  mimeType: 'image/jpeg',
  buffer: await sharp(drawing.buffer).resize(width, height).jpeg().toBuffer(),
});

const field = (page: Page) => page.getByRole('textbox', { name: 'Сообщение' });
const photos = (page: Page) => page.getByRole('button', { name: 'Открыть фото' });
const preview = (page: Page) => page.getByAltText('Прикреплённое фото');

async function attach(page: Page, file: Upload) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: /^Прикрепить (фото|изображение)$/ }).click();
  await (await chooser).setFiles(file);
}

const transfer = (page: Page, how: 'paste' | 'drop', { name, mimeType, buffer }: Upload) =>
  field(page).evaluate(
    (node, { how, name, type, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name, { type }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      node.dispatchEvent(
        how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init),
      );
    },
    { how, name, type: mimeType, bytes: [...buffer] },
  );

async function send(page: Page, caption = '') {
  await expect(preview(page)).toBeVisible();
  await expect(preview(page)).not.toHaveJSProperty('naturalWidth', 0);
  await field(page).fill(caption);
  await expectAccessible(page);
  await field(page).press('Enter');
  await expect(preview(page)).toBeHidden();
}

async function viewLast(page: Page, width: number) {
  await photos(page).last().click();
  await expect(page.getByRole('dialog').locator('img')).toHaveJSProperty('naturalWidth', width);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(photos(page).last()).toBeFocused();
}

test('a visitor and an operator exchange photos', async ({ page: visitor, context, server }) => {
  test.slow();
  await visitor.goto(`${server.url}/chat`);
  await visitor.getByLabel('Как к вам обращаться?').fill('Алёна');
  await attach(visitor, await aPhoto(900, 1200));
  await send(visitor, 'Соберёте такой же к пятнице?');
  await expect
    .poll(anOperator(server).chats)
    .toMatchObject([{ waiting_since: expect.any(String), handoff_reason: 'attachment' }]);

  const operator = await context.newPage();
  await operator.goto(server.url);
  await inboxOf(operator).open('Алёна');
  await viewLast(operator, 900);
  await attach(operator, await aPhoto(1200, 800));
  await send(operator, 'Да, вот похожий. Пионы привезут в четверг утром.');
  await expect(visitor.getByRole('log')).toContainText('вот похожий');
  await transfer(operator, 'paste', await aPhoto(1000, 400));
  await send(operator);
  await expect(photos(visitor)).toHaveCount(3);
  // A click on a photo that is still moving would scroll the log off its end.
  await expect(visitor.getByRole('log').locator('time').last()).toBeInViewport();
  await viewLast(visitor, 1000);

  for (const page of [visitor, operator]) {
    await field(page).fill('И ещё');
    await attach(page, drawing);
    await expect(page.getByText('SVG отправить нельзя')).toBeVisible();
    await expect(field(page)).toHaveValue('И ещё');
    await expect(photos(page).last()).toBeInViewport({ ratio: 0.9 });
    await expectAccessible(page);
  }
});

test('a dropped photo outlives a failed send and a reload, and takes its room unloaded', async ({
  page,
  server,
}) => {
  await page.goto(`${server.url}/chat`);
  await transfer(page, 'paste', { ...drawing, mimeType: 'image/png' });
  await expect(page.getByRole('alert')).toContainText('Фото не прикреплено');
  await expect(page.getByRole('alert')).not.toContainText('Не удалось связаться');

  await page.route('**/api/site/messages', (route) => route.abort());
  await transfer(page, 'drop', await aPhoto(800, 600));
  await send(page);
  await expect(page.getByRole('log')).toContainText('Неизвестно');
  await expect(photos(page).locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  const { height } = (await photos(page).boundingBox())!;

  await page.unrouteAll({ behavior: 'wait' });
  await page.route('**/*', (route) =>
    route.request().resourceType() === 'image' ? undefined : route.continue(),
  );
  await page.reload({ waitUntil: 'domcontentloaded' });
  await expect(page.getByRole('log').locator('time').first()).toBeVisible();
  await expect(photos(page)).toHaveCount(1);
  await expect(photos(page).locator('img')).toHaveJSProperty('naturalWidth', 0);
  expect((await photos(page).boundingBox())!.height).toBeCloseTo(height, 0);
});
