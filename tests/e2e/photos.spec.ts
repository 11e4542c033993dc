import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { expectAccessible } from './support/accessibility';
import { aCustomer, anOperator } from './support/api';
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

async function attach(page: Page, file: Upload | Upload[]) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: /^Прикрепить (фото|изображение)/ }).click();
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

  const address = page.url();
  await photos(page).last().click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page).toHaveURL(address);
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
  await expect(page.getByRole('alert')).toContainText('не прикреплён');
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

test('both sides answer a message with ten photos or an invoice, across a reload', async ({
  page: visitor,
  context,
  server,
}) => {
  test.slow();
  const invoice = {
    name: 'Счёт № 7.pdf',
    mimeType: 'application/pdf',
    buffer: Buffer.from('%PDF-1.7\n'),
  };
  async function answer(page: Page, words: string, files: Upload[], caption: string) {
    const bubble = page.locator('.bubble', { hasText: words }).last();
    await bubble.hover();
    await bubble.getByRole('button', { name: 'Ответить', exact: true }).click();
    await expect(field(page)).toBeFocused();
    await attach(page, files);
    const attached = page.getByRole('list', { name: 'Прикреплённые файлы' }).getByRole('listitem');
    await expect(attached).toHaveCount(files.length);
    await page.reload();
    await expect(attached).toHaveCount(files.length);
    await expectAccessible(page);
    await field(page).fill(caption);
    await field(page).press('Enter');
  }
  await visitor.goto(`${server.url}/chat`);
  await visitor.getByLabel('Как к вам обращаться?').fill('Алёна');
  await field(visitor).fill('Покажите букеты');
  await field(visitor).press('Enter');
  const operator = await context.newPage();
  await operator.goto(server.url);
  await inboxOf(operator).open('Алёна');

  await answer(operator, 'Покажите букеты', Array(10).fill(await aPhoto(300, 200)), 'Вот такие');
  for (const page of [visitor, operator]) {
    const album = page.locator('.bubble', { hasText: 'Вот такие' });
    await expect(album.getByRole('button', { name: 'Открыть фото' })).toHaveCount(10);
    expect((await album.boundingBox())!.height).toBeLessThan(700);
    await expect(album).toContainText('Покажите букеты');
  }

  await answer(visitor, 'Вот такие', [invoice], 'Оплатила');
  await expect(operator.locator('.bubble', { hasText: 'Оплатила' })).toContainText(invoice.name);
  const downloading = visitor.waitForEvent('download');
  await visitor.getByRole('link', { name: invoice.name }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe(invoice.name);
  expect(await readFile(await download.path())).toEqual(invoice.buffer);
  for (const page of [visitor, operator]) await expectAccessible(page);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  // An answer would move the bubble from under the finger.
  test.use({ settings: { SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off' } });

  test('a long press offers to answer a message', async ({ page, context, server }) => {
    const finger = await context.newCDPSession(page);
    async function answerByTouch() {
      const bubble = page.locator('.bubble').first();
      await expect(bubble.locator('time')).toBeVisible();
      await bubble.tap({ trial: true });
      const { x, y } = (await bubble.locator('time').boundingBox())!;
      await finger.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x, y }],
      });
      await expect(bubble).toBeFocused();
      await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await bubble.getByRole('button', { name: 'Ответить', exact: true }).tap();
      await expect(page.getByRole('button', { name: 'Удалить цитату' })).toBeInViewport();
    }
    await page.goto(`${server.url}/chat`);
    await page.getByLabel('Как к вам обращаться?').fill('Алёна');
    await field(page).fill('Почём розы?');
    await field(page).press('Enter');
    await answerByTouch();

    await page.goto(server.url);
    await inboxOf(page).open('Алёна');
    await answerByTouch();
  });
});

test('a reply written offline shows its quote, and takes it along later', async ({
  page,
  context,
  server,
}) => {
  const customer = await aCustomer(server, 'Вера');
  const question = await customer.write('Почём розы?');
  await page.goto(server.url);
  await inboxOf(page).open('Вера');
  await page
    .getByRole('log')
    .getByRole('button', { name: 'Ответить', exact: true })
    .first()
    .press('Enter');
  await attach(page, [await aPhoto(300, 200), await aPhoto(200, 300)]);
  await expect(preview(page)).toHaveCount(2);
  await context.setOffline(true);
  await field(page).fill('150 ₽');
  await field(page).press('Enter');
  await expect(page.locator('.bubble', { hasText: '150 ₽' })).toContainText(
    /Почём розы.*Не отправлено/,
  );

  await context.setOffline(false);
  await expect
    .poll(async () => (await customer.messages()).at(-1))
    .toMatchObject({ content: '150 ₽', quote: { messageId: question.id }, attachments: [{}, {}] });
});
