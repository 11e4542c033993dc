import { expect, type Page } from '@playwright/test';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

/** The controls that would be pressed at some point of the toast, were it not there. */
const coveredControls = (page: Page) =>
  inboxOf(page).toast.evaluate((toast) => {
    const { left, right, top, bottom } = toast.getBoundingClientRect();
    const covered = new Set<string>();
    for (let x = left; x <= right; x += 12) {
      for (let y = top; y <= bottom; y += 8) {
        for (const element of document.elementsFromPoint(x, y)) {
          const isControl = element.matches('a, button, input, textarea, summary');
          if (isControl && !toast.contains(element)) covered.add(element.outerHTML.slice(0, 200));
        }
      }
    }
    return [...covered];
  });

for (const width of [320, 900, 1440]) {
  test(`at ${width} px a toast covers no control on any screen`, async ({ page, server }) => {
    const inbox = inboxOf(page);
    await page.setViewportSize({ width, height: 640 });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    // The toast's five seconds must last the whole walk.
    await page.addInitScript(() => {
      const wait = window.setTimeout;
      const slowed = (run: TimerHandler, ms = 0) =>
        wait(run, ms > 1_000 && ms <= 5_000 ? 600_000 : ms);
      Object.assign(window, { setTimeout: slowed });
    });
    await page.goto(server.url);
    await page.getByRole('switch').first().click();
    await expect(inbox.toast).toBeVisible();
    const expectClear = () => expect.poll(() => coveredControls(page)).toEqual([]);
    await expectClear();

    await inbox.open('Алёна');
    await expect(inbox.composer).toBeVisible();
    await expectClear();
    for (const name of ['Заказы', 'Товары', 'Гид']) {
      await page.getByRole('navigation').getByRole('link', { name }).click();
      await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible();
      await expectClear();
    }
  });
}
