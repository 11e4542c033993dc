import { expect, type Locator, type Page } from '@playwright/test';
import { DateTime } from 'luxon';
import { expectAccessible } from './support/accessibility';
import { PASSWORD, signIn } from './support/accounts';
import { typeInto } from './support/date-fields';
import { testWithTelegram as test } from './support/fixtures';
import { widgetOf } from './support/host-site';
import { inboxOf } from './support/inbox-page';

const QUESTION = 'Сколько стоит доставка?';
const ANSWER = 'Доставка по городу стоит 420 рублей.';

const button = (scope: Page | Locator, name: string) =>
  scope.getByRole('button', { name, exact: true });
const link = (scope: Page | Locator, name: string) =>
  scope.getByRole('link', { name, exact: true });
const field = (page: Page, name: string) =>
  page.getByRole('dialog').getByLabel(name, { exact: true });
const inDays = (days: number) => DateTime.now().setZone('Europe/Moscow').plus({ days });

/** Has the shop close, and this tab's socket with it, well before the first cookie comes. */
const delayFirstCookie = (page: Page) =>
  page.route('**/api/operators', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    const refused = page.waitForResponse((response) => response.status() === 401);
    const reply = await fetch(route.request().url(), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: route.request().postData(),
    });
    await refused;
    await route.fulfill({ headers: Object.fromEntries(reply.headers), body: await reply.text() });
    await page.unroute('**/api/operators');
  });

const blockFramesStorage = (page: Page) =>
  page.addInitScript(() => {
    if (window.parent === window) return;
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  });

test('an owner goes from an empty folder to answered customers in Telegram and on her site', async ({
  page,
  browser,
  context,
  server,
  telegram,
  hostSite,
}) => {
  const inbox = inboxOf(page);
  const checklist = page.getByRole('region', { name: 'Первые шаги' });
  const step = (name: string) => checklist.getByRole('link', { name });
  async function edit(title: string, fill: (card: Locator) => Promise<unknown>) {
    const card = page.getByRole('region', { name: title });
    await button(card, `Изменить: ${title}`).click();
    await fill(card);
    await button(card, 'Сохранить').click();
    await expect(button(card, 'Сохранить')).toBeHidden();
  }
  const [colleague, visitor] = [await browser.newPage(), await browser.newPage()];

  await test.step('her account, which keeps a draft', async () => {
    await page.goto(server.url);
    await expect(checklist.getByRole('link')).toHaveCount(5);
    await inbox.open('Марина');
    await inbox.composer.fill('Пионы есть');
    await link(page, 'Настройки').click();
    await step('Заведите пароль').click();
    await delayFirstCookie(page);
    await button(page, 'Создать учётную запись').click();
    await field(page, 'Имя').fill('Анна');
    await field(page, 'Пароль').fill(PASSWORD);
    await field(page, 'Пароль ещё раз').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Учётная запись создана')).toBeVisible();
    await link(page, 'Чаты').click();
    await expect(inbox.composer).toHaveValue('Пионы есть');
    await button(page, 'Удалить примеры').click();
    await expect(inbox.row('Марина')).toBeHidden();
  });

  await test.step('name and hours, with a holiday now', async () => {
    await step('Укажите название').click();
    await edit('О магазине', (card) => card.getByLabel('Название').fill('Пион'));
    await edit('Часы работы', async (card) => {
      await typeInto(card, 'Понедельник: открытие', '08:30');
      await button(card, 'Везде как в понедельник').click();
    });
    await edit('Особые дни', async (card) => {
      await button(card, 'Добавить особый день').click();
      await typeInto(card, 'Первый день', inDays(-1).toFormat('dd.MM.yyyy'));
      await typeInto(card, 'Последний день', '15');
      await expect(button(card, 'Сохранить')).toBeDisabled();
      await typeInto(card, 'Последний день', inDays(2).toFormat('dd.MM.yyyy'));
    });
    await link(page, 'Первые шаги 2 из 5').click();
    await expect(step('Укажите название')).toHaveAccessibleName(/Готово/);
  });

  await test.step('Telegram', async () => {
    const card = page.getByRole('region', { name: 'Telegram' });
    const paste = async (token: string) => {
      await card.getByLabel('Токен бота').fill(token);
      await button(card, 'Подключить').click();
    };
    await step('Подключите мессенджер').click();
    await paste('1:wrong');
    await expect(card.getByRole('alert')).toContainText('Telegram не принял токен');

    telegram.setWebhook();
    await paste(telegram.token);
    await button(page, 'Забрать бота').click();
    await expect(link(card, 't.me/a_bot')).toBeVisible();
    await expect(card.getByRole('img', { name: /QR-код/ })).toBeVisible();
    await expect(button(card, 'Изменить')).toBeFocused();
    await expectAccessible(page);
  });

  await test.step('a colleague, whose screen follows her role', async () => {
    await link(page, 'Сотрудники').click();
    await button(page, 'Добавить сотрудника').click();
    await field(page, 'Имя').fill('Вера');
    await field(page, 'Пароль').fill(PASSWORD);
    await page.getByRole('radio', { name: 'Владелец' }).check();
    await button(page, 'Добавить').click();
    await expect(page.getByRole('row', { name: /Вера Владелец/ })).toBeVisible();
    await expectAccessible(page);

    await colleague.goto(server.url);
    await signIn(colleague, 'Вера');
    const hers = colleague.getByRole('region', { name: 'Первые шаги' });
    await expect(hers).toBeVisible();
    await button(page, 'Редактировать: Вера').click();
    await page.getByRole('radio', { name: 'Оператор' }).check();
    await button(page, 'Сохранить').click();
    await expect(hers).toBeHidden();
  });

  await test.step('the widget, tried in a preview that reaches no server', async () => {
    const strays: string[] = [];
    page.on('request', (one) => one.url().includes('/api/site') && strays.push(one.url()));
    page.on('console', (message) => message.type() === 'error' && strays.push(message.text()));
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await link(page, 'Чат на сайте').click();
    await button(page, 'Скопировать').click();
    await expect(button(page, 'Скопировано')).toBeVisible();
    hostSite.html = await page.evaluate(() => navigator.clipboard.readText());
    expect(hostSite.html).toBe(`<script src="${server.url}/widget.js" async></script>`);
    await expect(page.getByText('только на вашем компьютере')).toBeVisible();

    const preview = page.frameLocator('iframe');
    await edit('Вид чата', async (card) => {
      await card.getByRole('radio', { name: 'Жёлтый' }).check();
      await card.getByLabel('Приветствие').fill('Соберём букет');
      await card.getByLabel('Политика конфиденциальности').fill('shop.example/privacy');
      await card.getByLabel('Сайты, где работает чат').fill('мойсайт');
      await expect(preview.getByText('Соберём букет')).toBeVisible();
      await expect(preview.locator('.header')).toHaveCSS('background-color', 'rgb(247, 181, 0)');
      await expect(button(card, 'Сохранить')).toBeDisabled();
      await expectAccessible(page);
      await preview.getByLabel('Сообщение').fill('Проба');
      await page.keyboard.press('Enter');
      await expect(preview.getByRole('alert')).toContainText('Это предпросмотр');
      await card.getByRole('checkbox').check();
      await card.getByLabel('Сайты, где работает чат').fill(`мойсайт.рф\n${hostSite.url}`);
    });
    expect(strays).toEqual([]);
  });

  await test.step('a price, and a customer in Telegram who is told it', async () => {
    await link(page, 'Товары').first().click();
    await button(page, 'Добавить товар').click();
    await page.getByRole('textbox', { name: 'Название' }).fill('Роза');
    await page.keyboard.press('Tab');
    await page.keyboard.type('190\n');
    await expect(button(page, 'Название: Роза. Изменить')).toBeVisible();
    await link(page, 'Гид').click();
    await button(page.getByRole('tabpanel'), 'Добавить').first().click();
    await page.getByRole('textbox', { name: 'Заголовок' }).fill('Стоимость доставки');
    await page.getByRole('textbox', { name: 'Содержание' }).fill(ANSWER);
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^(Добавить|Сохранить)$/ })
      .click();
    await link(page, 'Чаты').click();
    await expect(checklist.getByLabel('Готово')).toHaveCount(4);

    telegram.write({ id: 1, name: 'Глеб' }, { kind: 'text', text: QUESTION });
    await expect.poll(() => telegram.delivered).toEqual([{ customerId: 1, text: ANSWER }]);
    await expect(checklist).toBeHidden();
  });

  const { launcher, panel, chat, field: message, log, write } = widgetOf(visitor);

  await test.step('a visitor whose frame has no storage consents, and leaves a phone', async () => {
    await blockFramesStorage(visitor);
    await visitor.goto(hostSite.url);
    await launcher.press('Enter');
    await expect(message).toBeFocused();
    await expect(chat.getByRole('heading', { name: 'Пион' })).toHaveCSS('color', 'rgb(0, 0, 0)');
    await expect(chat.getByText('Соберём букет')).toBeVisible();
    for (const [name, href] of [
      ['Telegram', 'https://t.me/a_bot'],
      ['Политика', 'https://shop.example/privacy'],
    ] as const) {
      await expect(chat.getByRole('link', { name })).toHaveAttribute('href', href);
    }

    await write(QUESTION);
    await expect(chat.getByRole('alert')).toContainText('отметьте согласие');
    await chat.getByRole('checkbox').check();
    await message.press('Enter');
    await expect(log).toContainText(ANSWER);
    await write('Позовите человека');
    await expect(log).toContainText(/Сейчас мы не работаем\. Ответим .+ после 8:30\./);

    await visitor.reload();
    await launcher.click();
    await expect(chat.getByRole('checkbox')).toBeChecked();
    await chat.getByLabel('Телефон').fill('8 900 123');
    await visitor.keyboard.press('Enter');
    await expect(chat.getByRole('alert')).toContainText('Проверьте номер');
    await chat.getByLabel('Телефон').fill('8 (900) 123-45-67');
    await visitor.keyboard.press('Enter');
    await expect(log).toContainText('+79001234567');
    await visitor.keyboard.press('Escape');
    await expect(panel).toBeHidden();
    await expect(launcher).toBeFocused();
  });

  await test.step('the colleague replies, and the badge calls the visitor back', async () => {
    const hers = inboxOf(colleague);
    await hers.open('Посетитель');
    await hers.say('Слушаю');
    await expect(launcher).toHaveAccessibleName('Открыть чат, новых сообщений: 1');
    await hers.say('Вы здесь?');
    await link(visitor, 'Roses').click();
    await expect(launcher).toHaveText('2');
    expect(visitor.frames()).toHaveLength(1);
    await expectAccessible(visitor);
    await launcher.click();
    await expect(log).toContainText('Вы здесь?');
    await chat.getByRole('button', { name: 'Закрыть чат' }).click();
    const address = visitor.url();
    await visitor.goto('about:blank');
    const asked = visitor.waitForResponse(/unread/);
    await visitor.goto(address);
    expect(await (await asked).json()).toEqual({ count: 0 });

    await colleague.getByRole('button', { name: 'Редактировать карточку клиента' }).click();
    await expect(field(colleague, 'Телефон')).toHaveValue('+79001234567');
    await expect(colleague.getByRole('button', { name: /^Удалить/ })).toBeHidden();
  });

  await test.step('a removed colleague is signed out', async () => {
    await link(page, 'Настройки').click();
    await link(page, 'Сотрудники').click();
    await button(page, 'Удалить: Вера').click();
    await button(page, 'Удалить').click();
    await expect(colleague.getByText('Сеанс закончился')).toBeVisible();
  });
  await Promise.all([colleague.close(), visitor.close()]);
});
