import type { Browser, Page } from '@playwright/test';
import { percentile, type Figure } from '../figures';
import { serveReactOnly } from './react-only';

const RUNS = 5;
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};

// Page scripts are strings, since tsx adds helpers to functions that a page does not have.
const WATCH_LIST = `window.listShown = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('[data-chat]')) return;
    observer.disconnect();
    const kB = performance.getEntriesByType('resource')
      .filter(({ name }) => /\\.(js|css)$/.test(name))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1000, 0);
    requestAnimationFrame(() => setTimeout(() => resolve({ ms: performance.now(), kB })));
  }).observe(document, { childList: true, subtree: true });
})`;

async function load(page: Page, url: string) {
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate<{ ms: number; kB: number }>('window.listShown');
}

async function visitTwice(browser: Browser, url: string) {
  const page = await browser.newPage();
  await page.addInitScript(WATCH_LIST);
  // A new page is busy for a while.
  await page.waitForTimeout(2000);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  const cold = await load(page, url);
  await page.goto('about:blank');
  const repeat = await load(page, url);
  await page.close();
  return { kB: cold.kB, cold: cold.ms, repeat: repeat.ms };
}

export async function loading(browser: Browser, shopUrl: string): Promise<Figure[]> {
  const reactOnly = await serveReactOnly(shopUrl);
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    runs.push({
      ours: await visitTwice(browser, shopUrl),
      bare: await visitTwice(browser, reactOnly.url),
    });
  }
  await reactOnly.close();

  type Run = (typeof runs)[number];
  const all: Run[] = runs;
  const median = (page: keyof Run, key: keyof Run['ours']) =>
    percentile(
      all.map((run) => run[page][key]),
      0.5,
    );
  return [
    {
      name: 'First load, kB',
      ours: median('ours', 'kB'),
      baseline: median('bare', 'kB'),
      against: 'React alone',
      target: '≤ 210 kB',
    },
    {
      name: 'Cold load, ms',
      ours: median('ours', 'cold'),
      baseline: median('bare', 'cold'),
      against: 'React alone',
      target: '≤ 1.7×',
    },
    {
      name: 'Repeat visit, ms',
      ours: median('ours', 'repeat'),
      baseline: median('ours', 'cold'),
      against: 'our cold load',
      target: '≤ 0.35×',
    },
  ];
}
