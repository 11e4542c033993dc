import { statSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { fromRoot } from '../../src/tooling/setup/project.js';
import { aCustomer, anOperator } from './support/api';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

const MAX_FIRST_LOAD = 210_000;

/** The addresses that the page asks for from now on, without their origin. */
function watchRequests(page: Page) {
  const asked: string[] = [];
  page.on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    asked.push(pathname + search);
  });
  return asked;
}

async function expectLightLoad(page: Page, url: string, parts: string[]) {
  const asked = watchRequests(page);
  // The conversation's code follows on a timer, which a slow machine could reach first.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(url);
  await page.locator('[data-chat]').first().waitFor();

  const files = asked.filter((path) => /\.[0-9a-f]{8}\.(js|css)$/.test(path));
  const size = files.reduce(
    (sum, path) => sum + statSync(fromRoot(`dist/client${path}.br`)).size,
    0,
  );
  expect(new Set(files.map((path) => path.split('.')[0]))).toEqual(new Set(parts));
  expect(size).toBeLessThanOrEqual(MAX_FIRST_LOAD);
}

test.describe('Basic', () => {
  test.use({ settings: { EXTENDED_API: 'off' } });

  test('shows its chats within 210 kB, and fetches no part of Extended', ({ page, server }) =>
    expectLightLoad(page, server.url, ['/client', '/basic-ports']));
});

test('Demo shows its chats within 210 kB, and fetches no part of Extended', ({ page, demo }) =>
  expectLightLoad(page, demo.url, ['/client', '/basic-ports']));

test.describe('Extended', () => {
  test.use({ settings: { SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off' } });

  test.beforeEach(async ({ server }) => {
    await anOperator(server).changeShop({ isChecklistHidden: true });
    await (await aCustomer(server, 'Анна')).write('Есть пионы?');
  });

  test('shows its chats within 210 kB', ({ page, server }) =>
    expectLightLoad(page, server.url, ['/client']));

  test('fetches the chats, the waiting and the shop once a visit', async ({ page, server }) => {
    const asked = watchRequests(page);
    const customer = await aCustomer(server, 'Борис');

    for (const visit of ['Первый визит', 'Второй визит']) {
      asked.length = 0;
      const isLive = page
        .waitForEvent('websocket')
        .then((one) => one.waitForEvent('framereceived'));
      await page.goto(server.url);
      await isLive;
      // Once this has come, the page has done whatever the socket's first frame made it do.
      await customer.write(visit);
      await expect(page.locator('[data-chat]').first()).toContainText(visit);

      expect(asked.filter((path) => /^\/api\/(chats|shop)/.test(path)).sort()).toEqual([
        '/api/chats?limit=50',
        '/api/chats?limit=500&waiting=true',
        '/api/shop',
      ]);
    }
  });

  test('loses nothing that happens between its fetches and its socket', async ({
    page,
    server,
  }) => {
    let openSocket = () => {};
    const mayOpen = new Promise<void>((resolve) => (openSocket = resolve));
    await page.routeWebSocket(/\/api\/live/, async (socket) => {
      await mayOpen;
      socket.connectToServer();
    });
    // Or a poll would bring the news.
    await page.route('**/api/changes?*', () => {});
    await page.goto(server.url);
    await expect(page).toHaveTitle(/^\(1\)/);
    await expect(page.locator('[data-chat]')).toHaveCount(1);

    const asked = watchRequests(page);
    await (await aCustomer(server, 'Борис')).write('А розы?');
    openSocket();

    await expect(page.locator('[data-chat]').first()).toContainText('А розы?');
    await expect(page).toHaveTitle(/^\(2\)/);
    expect(asked.filter((path) => path.startsWith('/api/chats'))).toEqual([]);
  });

  test('opens a long chat at its end, with no frame elsewhere', async ({ page, server }) => {
    const customer = await aCustomer(server, 'Борис');
    for (let line = 0; line < 15; line++)
      await customer.write(`Строка ${line}\nи ещё\nи ещё\nи ещё`);
    await page.goto(server.url);
    await page.evaluate(() =>
      new MutationObserver(() => {
        if (document.querySelector('.timeline__to-end')) document.body.dataset.leftEnd = 'yes';
      }).observe(document.body, { childList: true, subtree: true }),
    );

    await inboxOf(page).open('Борис');

    await expect(inboxOf(page).log.getByText('Строка 14')).toBeInViewport();
    await expect(page.locator('.chat-row--open .chat-row__badge')).toBeHidden();
    await expect(page.locator('body')).not.toHaveAttribute('data-left-end');
  });
});
