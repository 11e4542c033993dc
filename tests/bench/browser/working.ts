import type { Browser, Page } from '@playwright/test';
import { aCustomer } from '../../e2e/support/api';
import { inboxOf } from '../../e2e/support/inbox-page';
import { percentile, type Figure } from '../figures';
import { LONGEST_CHAT } from '../shop/build-shop';
import type { Shops } from '../shop/with-shops';

const SAMPLES = 40;
const WARM_UP = 3;
const POLL_MS = 30_000;

/** Resolves to the time of the paint after the first frame in which `condition` holds. */
const paintedOnce = (condition: string) => `new Promise((resolve) => {
  const look = () => (${condition}) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})`;

async function inputToPaint(
  page: Page,
  event: string,
  condition: string,
  act: () => Promise<unknown>,
) {
  await page.evaluate(`void (window.took = new Promise((resolve) => addEventListener('${event}',
    ({ timeStamp }) => ${paintedOnce(condition)}.then((end) => resolve(end - timeStamp)), { once: true, capture: true })))`);
  await act();
  return page.evaluate<number>('window.took');
}

const showsChat = (id: string) => `document.querySelector('[data-open-chat="${id}"] .bubble')`;

const chatIds = async (url: string, limit: number) =>
  ((await (await fetch(`${url}/api/chats?limit=${limit}`)).json()) as { id: string }[]).map(
    ({ id }) => id,
  );

async function sample(measure: (turn: number) => Promise<number>): Promise<number> {
  const times = [];
  for (let turn = 0; turn < WARM_UP + SAMPLES; turn++) times.push(await measure(turn));
  return percentile(times.slice(WARM_UP), 0.95);
}

async function interact(browser: Browser, url: string) {
  const page = await browser.newPage();
  await page.goto(`${url}/?chat=${LONGEST_CHAT}`);
  await inboxOf(page).composer.click();
  const keystroke = await sample(() =>
    inputToPaint(page, 'keydown', 'true', () => page.keyboard.press('a')),
  );

  const toggle = await sample(async () => {
    const ms = await inputToPaint(page, 'pointerup', 'true', () =>
      page.getByRole('switch').nth(1).click(),
    );
    await page.waitForTimeout(250);
    return ms;
  });

  const ids = (await chatIds(url, 50)).filter((id) => id !== LONGEST_CHAT);
  const opening = await sample(async (turn) => {
    const row = page.locator(`[data-chat="${ids[turn]}"]`);
    await row.scrollIntoViewIfNeeded();
    return inputToPaint(page, 'pointerup', showsChat(ids[turn]!), () => row.click());
  });
  await page.close();
  return { Keystroke: keystroke, 'AI toggle': toggle, 'Opening a chat': opening };
}

export async function responsiveness(browser: Browser, { large, small }: Shops): Promise<Figure[]> {
  const baselines = await interact(browser, small.url);
  return Object.entries(await interact(browser, large.url)).map(([name, ours]) => ({
    name: `${name}, p95 ms`,
    ours,
    baseline: baselines[name as keyof typeof baselines],
    against: 'small shop',
    target: `≤ 1.3×, < ${name === 'Opening a chat' ? 50 : 100} ms`,
  }));
}

export async function delivery(browser: Browser, url: string): Promise<Figure> {
  const customer = await aCustomer({ url }, 'Покупатель');
  await customer.write('Здравствуйте');
  const page = await browser.newPage();
  await page.goto(url);
  await inboxOf(page).open('Покупатель');
  await inboxOf(page).log.waitFor();

  const ours = await sample(async (turn) => {
    const shown = paintedOnce(
      `document.querySelector('[role=log]').textContent.includes('Строка ${turn}.')`,
    );
    await page.evaluate(`void (window.shownAt = ${shown}.then(() => Date.now()))`);
    const sentAt = Date.now();
    await customer.write(`Строка ${turn}.`);
    const ms = (await page.evaluate<number>('window.shownAt')) - sentAt;
    await page.waitForTimeout(100);
    return ms;
  });
  await page.close();
  return {
    name: 'Message to screen, p95 ms',
    ours,
    baseline: 0.95 * POLL_MS,
    against: 'the poll, computed',
    target: '< 100 ms',
  };
}

export async function heap(browser: Browser, url: string): Promise<Figure> {
  const page = await browser.newPage();
  await page.goto(url);
  await inboxOf(page).search.waitFor();
  const devtools = await page.context().newCDPSession(page);
  const sizes = [];
  for (const [index, id] of (await chatIds(url, 500)).entries()) {
    await page.evaluate(
      `history.replaceState(null, '', '/?chat=${id}'), ${paintedOnce(showsChat(id))}`,
    );
    if (index !== 49 && index !== 499) continue;
    await devtools.send('HeapProfiler.collectGarbage');
    sizes.push((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
  }
  await page.close();
  return {
    name: 'Heap after 500 chats, MB',
    ours: sizes[1]!,
    baseline: sizes[0]!,
    against: 'after 50',
    target: '≤ 1.5×',
  };
}
