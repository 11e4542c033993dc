import { expect, type FrameLocator, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { anOperator } from './support/api';
import { test } from './support/fixtures';

test.use({ settings: { SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off' } });

const field = (page: Page | FrameLocator) => page.getByRole('textbox', { name: 'Сообщение' });
const log = (page: Page | FrameLocator) => page.getByRole('log');
const times = (page: Page | FrameLocator) => log(page).locator('time');

async function write(page: Page | FrameLocator, text: string) {
  await field(page).fill(text);
  await field(page).press('Enter');
}

async function theChat(server) {
  const operator = anOperator(server);
  await expect.poll(operator.chats).toHaveLength(1);
  const [{ id, name }] = await operator.chats();
  return {
    name,
    reply: (text: string) => operator.reply(id, text),
    texts: async () => (await operator.messages(id)).map(({ content }) => content),
  };
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`a visitor writes, is answered and returns (${colorScheme})`, async ({ page, server }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: colorScheme === 'light' ? 1440 : 320, height: 700 });
    await page.goto(`${server.url}/chat`);
    await page.getByLabel('Как к вам обращаться?').fill('Алёна');
    await expectAccessible(page);

    await page.keyboard.press('Enter');
    await page.keyboard.type('Есть пионы?');
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('<img src=x>');
    await field(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await expect(field(page)).toHaveValue('Есть пионы?\n<img src=x>');
    await page.getByRole('button', { name: 'Отправить' }).click();
    await expect(field(page)).toBeFocused();

    const chat = await theChat(server);
    expect(chat.name).toBe('Алёна');
    await chat.reply(`Да: «https://shop.example/a_b». ${'о'.repeat(200)}`);
    await expect(log(page).getByRole('link')).toHaveAttribute('href', 'https://shop.example/a_b');

    await field(page).fill('А белые');
    await page.reload();
    await expect(times(page)).toHaveCount(2);
    await expect(log(page)).toContainText('<img src=x>');
    await expect(log(page).getByRole('heading').last()).toHaveText(/Сегодня|Вчера/);
    await expect(field(page)).toHaveValue('А белые');
    expect(await log(page).evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
    await expectAccessible(page);
  });
}

test('what is written during an outage goes out by itself afterwards', async ({ page, server }) => {
  await page.goto(`${server.url}/chat`);
  await write(page, 'один');
  await expect(times(page)).toHaveCount(1);

  await server.stop();
  await expect(page.getByRole('status')).toContainText('Нет связи');
  await write(page, 'два');
  await write(page, 'три');
  await expect(log(page)).toContainText(/дваНеизвестно.+триНе отправлено/);
  await expectAccessible(page);

  await server.start();
  await expect(times(page)).toHaveCount(3);
  await expect(page.getByRole('status')).toBeEmpty();
  expect(await (await theChat(server)).texts()).toEqual(['один', 'два', 'три']);
});

test('a first message written offline goes out by itself', async ({ page, context, server }) => {
  await page.goto(`${server.url}/chat`);
  await context.setOffline(true);
  await write(page, 'один');
  await expect(log(page)).toContainText('Не отправлено');

  await context.setOffline(false);
  await expect(times(page)).toHaveCount(1);
  expect((await theChat(server)).name).toBe('Посетитель 1');
});

test('a message whose reply was lost is stored once after a reload', async ({ page, server }) => {
  await page.route('**/api/site/messages', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch();
    await route.abort();
  });
  await page.goto(`${server.url}/chat`);
  await write(page, 'один');
  await expect(times(page)).toHaveCount(1);
  await expect(log(page)).not.toContainText('Не отправлено');

  await page.unrouteAll({ behavior: 'wait' });
  await page.reload();
  await expect(log(page)).not.toContainText(/Неизвестно|Отправляется|Загружаем/);
  await expect(times(page)).toHaveCount(1);
  expect(await (await theChat(server)).texts()).toEqual(['один']);
});

test('limits are named and keep the text', async ({ page, server }) => {
  await page.route('**/api/site/messages', (route) =>
    route.request().method() === 'POST'
      ? route.fulfill({ status: 429, json: { error: 'rate_limited', message: 'Не так быстро.' } })
      : route.continue(),
  );
  await page.goto(`${server.url}/chat`);
  await write(page, 'я'.repeat(16_001));
  await expect(page.getByRole('alert')).toContainText(/16\s000/);
  await expect(field(page)).toHaveValue('я'.repeat(16_001));

  await write(page, 'один');
  await expect(page.getByRole('alert')).toHaveText('Не так быстро.');
  await page.unrouteAll({ behavior: 'wait' });
  await page.getByRole('button', { name: 'Повторить' }).click();
  expect(await (await theChat(server)).texts()).toEqual(['один']);
});

test('an unknown token starts afresh with the draft intact', async ({ page, server }) => {
  await page.goto(`${server.url}/chat`);
  await field(page).fill('один');
  await page.evaluate(() => localStorage.setItem('prilavok.site.token', 'gone'));
  await page.reload();
  await expect(page.getByText('Прежняя переписка больше недоступна')).toBeVisible();

  await field(page).press('Enter');
  expect(await (await theChat(server)).texts()).toEqual(['один']);
});

test('works in another site’s frame with storage blocked', async ({ page, server, demo }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    }),
  );
  await page.goto(demo.url);
  await page.setContent(`<iframe src="${server.url}/chat" width="360" height="520"></iframe>`);
  const frame = page.frameLocator('iframe');
  await write(frame, 'один');
  await (await theChat(server)).reply('Слушаем');

  await expect(log(frame)).toContainText('Слушаем');
});

test('follows new messages only from the bottom', async ({ page, server }) => {
  await page.goto(`${server.url}/chat`);
  await write(page, 'один');
  const chat = await theChat(server);
  await chat.reply('строка\n'.repeat(80));
  await chat.reply('конец');
  await expect(page.getByText('конец')).toBeInViewport();

  await log(page).evaluate((node) => {
    node.scrollTo(0, 0);
    return new Promise(requestAnimationFrame);
  });
  await chat.reply('ещё');
  await expect(times(page)).toHaveCount(4);
  await expect(page.getByText('один')).toBeInViewport();

  await write(page, 'спасибо');
  await expect(log(page).getByText('спасибо').last()).toBeInViewport();
});
