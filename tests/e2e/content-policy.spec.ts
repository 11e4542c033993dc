import { devices, expect } from '@playwright/test';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

// React Aria adds one of its style elements on iOS only.
const SETUPS = { 'a desktop': {}, 'an iPhone': { userAgent: devices['iPhone 13'].userAgent } };

for (const [name, options] of Object.entries(SETUPS)) {
  test.describe(`on ${name}`, () => {
    test.use(options);

    test('no screen violates the policy, which stops an inline script', async ({
      page,
      server,
    }) => {
      const violations: string[] = [];
      await page.exposeFunction('reportViolation', (text: string) => violations.push(text));
      await page.addInitScript((isIos) => {
        if (isIos)
          Object.defineProperty(navigator, 'userAgentData', {
            value: { platform: 'iPhone', brands: [] },
          });
        document.addEventListener('securitypolicyviolation', (event) =>
          Reflect.get(window, 'reportViolation')(`${event.effectiveDirective} ${event.blockedURI}`),
        );
      }, 'userAgent' in options);

      await page.goto(server.url);
      const inbox = inboxOf(page);
      await inbox.list.getByRole('listitem').getByRole('button').first().click();
      await inbox.say('Добрый день');
      await expect(inbox.log).toContainText('Добрый день');

      await page.goto(`${server.url}/guide`);
      await page.getByRole('tab', { name: 'Обучающие примеры' }).click();
      await page
        .getByRole('button', { name: /^Добавить/ })
        .first()
        .click();
      await page.getByRole('dialog').getByRole('button', { name: 'Категория' }).click();
      await page.getByRole('option').first().click();

      await page.goto(`${server.url}/analytics`);
      await page.locator('.chart svg').first().hover();

      await page.goto(`${server.url}/chat`);
      await inbox.say('Здравствуйте');
      await expect(page.getByRole('log')).toContainText('Здравствуйте');

      await page.evaluate(() =>
        document.head.append(Object.assign(document.createElement('script'), { text: '1' })),
      );
      await expect.poll(() => violations).toEqual(['script-src-elem inline']);
    });
  });
}
