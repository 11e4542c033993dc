import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import type { Content } from '../support/messengers/fake-messenger';
import { HEIC } from '../support/server/media';
import { expectAccessible } from './support/accessibility';
import { testWithTelegram } from './support/fixtures';

const test = testWithTelegram.extend({
  settings: ({ telegram }, provide) =>
    provide({ SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off', ...telegram.env }),
});

const vera = { id: 1, name: 'Вера Соколова' };
const text = (words: string): Content => ({ kind: 'text', text: words });
const aPhoto = (background: string) =>
  sharp({ create: { width: 400, height: 300, channels: 3, background } })
    .jpeg()
    .toBuffer();

/** A real video, which the browser records from a canvas. */
async function aVideo(page: Page): Promise<Buffer> {
  const bytes = await page.evaluate(async () => {
    const canvas = document.createElement('canvas');
    const recorder = new MediaRecorder(canvas.captureStream());
    const painting = setInterval(() => canvas.getContext('2d')!.fillRect(0, 0, 99, 99), 20);
    const chunks: Blob[] = [];
    await new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => {
        if (data.size > 0 && chunks.push(data) === 3) recorder.stop();
      };
      recorder.onstop = resolve;
      recorder.start(100);
    });
    clearInterval(painting);
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
  });
  return Buffer.from(bytes);
}

test('an operator sees all that a customer sent, and follows a quote', async ({
  page,
  server,
  telegram,
}) => {
  const video = await aVideo(page);
  const [first] = telegram.write(vera, text('Вариант 2: пионы'));
  telegram.write(vera, ...Array.from({ length: 80 }, (_, index) => text(`Строка ${index}`)));
  await page.goto(server.url);
  await page.getByText(vera.name).click();
  const log = page.getByRole('log');
  await expect(log.getByText('Строка 79')).toBeVisible();

  telegram.sendAlbum(
    vera,
    await Promise.all(['pink', 'gold', 'plum', 'teal', 'coral'].map(aPhoto)),
  );
  await expect(log.getByRole('group', { name: 'Альбом: 5 фото' })).toBeVisible();
  // The whole album counts as seen, though it is one bubble.
  await expect
    .poll(
      async () =>
        (await (await page.request.get(`${server.url}/api/chats`)).json())[0].unread_count,
    )
    .toBe(0);

  const [photo] = telegram.write(vera, { kind: 'file', bytes: HEIC, name: 'IMG_1.HEIC' });
  telegram.replacePhoto(vera, photo!, await aPhoto('olive'));
  await expect(log.getByRole('group', { name: 'Было до изменения' }).locator('img')).toBeVisible();

  telegram.write(vera, { kind: 'video', size: video.length, bytes: video });
  await expect(log.locator('video')).toHaveJSProperty('videoWidth', 300);
  const download = page.waitForEvent('download');
  await log.getByRole('link', { name: /^Скачать/ }).click();
  expect((await download).suggestedFilename()).toBe('Видео.webm');

  telegram.start(vera, 'order_1042');
  const [, , last] = telegram.write(
    vera,
    { ...text('Мой адрес: Садовая, 5'), forwardedFrom: { id: 2, name: 'Тётя Оля' } },
    {
      ...text('Хочу вот такой'),
      link: { words: 'такой', url: 'https://shop.example/b/17' },
      sentAt: Date.now() - 9 * 3_600_000,
    },
    { ...text('Беру этот'), quotes: first },
  );
  telegram.like!(vera, last!, true);
  for (const words of [
    'Переход по ссылке: order_1042',
    'Переслано: Тётя Оля',
    'пришло с опозданием',
    '👍',
  ]) {
    await expect(log.getByText(words)).toBeVisible();
  }
  await expect(log.getByRole('link', { name: 'https://shop.example/b/17' })).toBeVisible();
  await expectAccessible(page);

  await page.reload();
  await log.getByRole('button', { name: /Вариант 2/ }).click();
  await expect(log.locator('.timeline__row--sought')).toContainText('Вариант 2: пионы');
  await expect(log.getByText('Строка 0')).toBeInViewport();

  telegram.writeGarbage();
  const notice = page.getByText('пришло сообщение, которое не удалось прочитать');
  await expect(notice).toBeVisible();
  await page.getByRole('button', { name: 'Понятно' }).click();
  await expect(notice).toBeHidden();
});
