// Retakes docs/images: `npm run docs:screenshots`, or `-- NAME…` for some of them.
import { chromium, expect, type Locator, type Page } from '@playwright/test';
import sharp from 'sharp';
import config from '../../playwright.config';
import { fromRoot } from '../../src/tooling/setup/project.js';
import { inboxOf } from '../e2e/support/inbox-page';
import { liveTheWeek, NOW, OPENED } from './flower-shop';
import { openStage, type Stage } from './stage';

interface Picture {
  size: [width: number, height: number];
  isDark?: boolean;
  /** Brings the screen about, and gives the part of it to take. */
  show(page: Page, stage: Stage): Promise<Page | Locator>;
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const seen = (place: Page | Locator, text: string) => place.getByText(text).last().waitFor();
const conversationOf = (page: Page) => page.getByRole('region', { name: 'Переписка', exact: true });

async function openChat(page: Page, stage: Stage, name: string, words: string) {
  await page.goto(`/?chat=${(await stage.chatOf(name)).id}`);
  await seen(inboxOf(page).log, words);
}

const PRICE_LIST = `Наименование;Цена
Роза красная, 50 см;220
Тюльпан жёлтый;150
Эустома;340
Мимоза;450`;

const PICTURES: Record<string, Picture> = {
  chats: {
    size: [1440, 900],
    async show(page, stage) {
      await openChat(page, stage, 'Алёна Морозова', 'записан');
      await seen(page, 'Принял ассистент');
      return page;
    },
  },
  phone: {
    size: [390, 780],
    isDark: true,
    async show(page, stage) {
      await openChat(page, stage, 'Игорь Титов', 'Сейчас мы не работаем');
      return page;
    },
  },
  reply: {
    size: [420, 740],
    async show(page, stage) {
      await openChat(page, stage, 'Марина Соколова', 'аллергия');
      await inboxOf(page).composer.pressSequentially('/невест');
      await seen(page.getByRole('option'), 'Букет невесты');
      return conversationOf(page);
    },
  },
  orders: {
    size: [1360, 560],
    async show(page) {
      await page.goto('/orders?view=tomorrow');
      await seen(page, '3 заказа на');
      await seen(page, 'Без упаковки');
      return page;
    },
  },
  guide: {
    size: [1280, 800],
    async show(page) {
      await page.goto('/guide');
      await page.getByLabel('Вопрос клиента').fill('Сколько стоит доставка 8 марта?');
      await page.keyboard.press('Enter');
      await seen(page.getByRole('log'), '600 рублей');
      await seen(page, 'мастер-классы');
      return page;
    },
  },
  holiday: {
    size: [1280, 1000],
    async show(page) {
      await page.goto('/guide');
      await press(page, 'Редактировать запись «Доставка в праздники»');
      await seen(page, 'Вместо отмеченного');
      return page.locator(':has(> .form)');
    },
  },
  import: {
    size: [1120, 640],
    async show(page) {
      await page.goto('/products');
      await press(page, 'Импорт');
      const file = { name: 'Прайс.csv', mimeType: 'text/csv', buffer: Buffer.from(PRICE_LIST) };
      const dialog = page.getByRole('dialog');
      await dialog.locator('input[type=file]').setInputFiles(file);
      await dialog.getByText('Изменятся').click();
      await seen(dialog, 'Эустома');
      return dialog;
    },
  },
  analytics: {
    size: [1280, 756],
    async show(page) {
      await page.goto('/analytics');
      await page.locator('.chart svg').first().waitFor();
      return page;
    },
  },
  // Last, since it changes the shop.
  undelivered: {
    size: [420, 720],
    async show(page, stage) {
      stage.blocked.add('Павел Егоров');
      await openChat(page, stage, 'Павел Егоров', 'сертификаты');
      await inboxOf(page).say('Здравствуйте! Да, на любую сумму от 1000 рублей.');
      await seen(inboxOf(page).log, 'Оставить так');
      return conversationOf(page);
    },
  },
};

/** Takes it once two takes in a row agree, so that nothing is caught loading or moving. */
async function takeStill(view: Page | Locator) {
  let last: Buffer = Buffer.alloc(0);
  await expect(async () => {
    const previous = last;
    last = await view.screenshot({ animations: 'disabled' });
    expect(last.equals(previous)).toBe(true);
  }).toPass({ intervals: [300], timeout: 30_000 });
  return last;
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PICTURES, name));
if (unknown) throw new Error(`Expected any of ${Object.keys(PICTURES).join(', ')}: ${unknown}.`);

const { launchOptions, locale, timezoneId } = config.use ?? {};
const browser = await chromium.launch(launchOptions);
const stage = await openStage(OPENED);
try {
  await liveTheWeek(stage);
  const storageState = await stage.owner.context.storageState();
  for (const [name, { size, isDark, show }] of Object.entries(PICTURES)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    const page = await browser.newPage({
      locale,
      timezoneId,
      storageState,
      baseURL: stage.url,
      viewport: { width: size[0], height: size[1] },
      deviceScaleFactor: size[0] < 768 ? 2 : 1.25,
      colorScheme: isDark ? 'dark' : 'light',
      reducedMotion: 'reduce',
    });
    await page.clock.setSystemTime(NOW);
    const view = await show(page, stage);
    await page.mouse.move(0, 0);
    const file = `docs/images/${name}.png`;
    const written = await sharp(await takeStill(view))
      .png({ colours: 128, dither: 0 })
      .toFile(fromRoot(file));
    console.log(`${file}, ${Math.round(written.size / 1000)} kB`);
    await page.close();
  }
} finally {
  await browser.close();
  await stage.close();
}
