import { chromium, type Browser } from '@playwright/test';
import config from '../../../playwright.config';
import { printFigures, type Figure } from '../figures';
import { withShops, type Shops } from '../shop/with-shops';
import { loading } from './loading';
import { delivery, heap, responsiveness } from './working';

const inBrowser = (measure: (browser: Browser, shops: Shops) => Promise<Figure[]>) => () =>
  withShops(async (shops) => {
    const browser = await chromium.launch(config.use?.launchOptions);
    try {
      printFigures(await measure(browser, shops));
    } finally {
      await browser.close();
    }
  });

export const benchLoading = inBrowser((browser, { large }) => loading(browser, large.url));

export const benchWorking = inBrowser(async (browser, shops) => [
  ...(await responsiveness(browser, shops)),
  await delivery(browser, shops.large.url),
  await heap(browser, shops.large.url),
]);
