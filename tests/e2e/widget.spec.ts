import { expect } from '@playwright/test';
import { anOperator } from './support/api';
import { test } from './support/fixtures';
import { widgetOf } from './support/host-site';

test.use({ settings: { SAMPLE_DATA: 'off', ASSISTANT_DELAY_MS: '0' } });

const PLAIN = { color: '#0265dc', greeting: '', privacyUrl: '', asksConsent: false, sites: [] };

test('loads under 5 kB, and neither harms nor heeds a difficult page', async ({
  page,
  server,
  hostSite,
}) => {
  // As long as the list can be, since it is part of the script.
  const others = Array.from({ length: 9 }, (_, index) => `${'a'.repeat(60)}${index}.ru:65535`);
  await anOperator(server).changeShop({ widget: { ...PLAIN, sites: [hostSite.url, ...others] } });
  const { launcher, panel, chat, field } = widgetOf(page);
  const trace = () =>
    page.evaluate(() => [
      Object.getOwnPropertyNames(window),
      document.styleSheets.length + document.adoptedStyleSheets.length,
      document.body.getBoundingClientRect().height,
      document.documentElement.scrollHeight,
      Object.keys(localStorage),
    ]);
  const line = hostSite.html;
  hostSite.headers = {
    'content-type': 'text/html; charset=windows-1251',
    'content-security-policy': `style-src 'nonce-own'; img-src 'self'; require-trusted-types-for 'script'`,
  };
  hostSite.html = `<style nonce="own">
    body { transform: scale(1) }
    :not(html, body), ::before { display: none !important; opacity: 0.1 !important; font-size: 80px !important }
  </style><script>addEventListener('message', () => { throw Error('overheard') })</script>`;
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(hostSite.url);
  await expect(launcher).toHaveCount(0);
  const before = await trace();

  const faults: string[] = [];
  const loaded = new Set<string>();
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on(
    'request',
    (request) => request.url().startsWith(server.url) && loaded.add(request.url()),
  );
  hostSite.html += line + line;
  await page.reload();
  await expect(launcher).toHaveAccessibleName('Открыть чат');
  expect(await launcher.boundingBox()).toEqual({ x: 314, y: 768, width: 56, height: 56 });
  expect(await trace()).toEqual(before);
  expect([...loaded]).toEqual([`${server.url}/widget.js`]);
  expect((await (await page.request.get(`${server.url}/widget.js`)).body()).length).toBeLessThan(
    5_000,
  );

  await launcher.click();
  await expect(field).toBeVisible();
  expect(await panel.boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 844 });
  await chat.getByRole('button', { name: 'Закрыть чат' }).click();
  await expect(launcher).toBeFocused();
  expect(faults).toEqual([]);
});

test('says so while the shop is down, and opens once it is back', async ({
  page,
  server,
  hostSite,
}) => {
  const faults: Error[] = [];
  page.on('pageerror', (error) => faults.push(error));
  const { launcher, panel, field, log, write } = widgetOf(page);
  await page.goto(hostSite.url);
  await launcher.click();
  await write('Здравствуйте');
  await expect(log.locator('time').first()).toBeVisible();
  await page.reload();
  await expect(launcher).toBeVisible();

  await server.stop();
  await launcher.click();
  await expect(panel).toContainText('Чат недоступен');
  await panel.getByRole('button', { name: 'Закрыть чат' }).click();
  await server.start();
  await launcher.click();
  await expect(field).toBeFocused();
  await expect(log).toContainText('Здравствуйте');
  expect(faults).toEqual([]);
});

test('a site learns nothing of the conversation in its plain frame, and an unlisted one shows no chat', async ({
  page,
  server,
  hostSite,
}) => {
  const { launcher, chat } = widgetOf(page);
  const plain = page.frameLocator('body > iframe');
  hostSite.html += `<iframe src="${server.url}/chat" width="360" height="520"></iframe>`;
  await page.goto(hostSite.url);
  await plain.getByLabel('Сообщение').fill('Личное');
  await page.keyboard.press('Enter');
  await expect(plain.locator('time').first()).toBeVisible();

  await launcher.click();
  await expect(chat.getByLabel('Как к вам обращаться?')).toBeVisible();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({});

  await anOperator(server).changeShop({ widget: { ...PLAIN, sites: ['мойсайт.рф'] } });
  const refused = page.waitForEvent('console', (message) => /frame-ancestors/.test(message.text()));
  await page.reload();
  await refused;
  await expect(launcher).toHaveCount(0);

  await anOperator(server).changeShop({ widget: PLAIN });
  await page.reload();
  await expect(plain.getByRole('log')).toContainText('Личное');
  await expect(launcher).toBeVisible();
});
