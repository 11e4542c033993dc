import { expect, type Locator, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { aCustomer } from './support/api';
import { typeInto } from './support/date-fields';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

const DELIVERY = 'Условия доставки';
const HOURS = 'Время работы';
const PRICE_QUERY = 'Сколько стоит доставка?';

const button = (scope: Page | Locator, name: string) =>
  scope.getByRole('button', { name, exact: true });
const field = (scope: Page | Locator, name: string) => scope.getByRole('textbox', { name });
const boxOf = async (element: Locator) => (await element.boundingBox())!;

/** The Guide, on its page or in the panel, by the names an operator sees. */
function guideOf(page: Page, scope = page.getByRole('tabpanel')) {
  const dialog = page.getByRole('dialog', { name: /^(Добавить|Редактировать)/ });
  const confirmation = page.getByRole('alertdialog', { name: 'Подтверждение удаления' });
  const edit = (name: string) => scope.getByRole('button', { name: named('Редактировать', name) });
  const remove = (name: string) => scope.getByRole('button', { name: named('Удалить', name) });
  const named = (verb: string, name: string) => new RegExp(`^${verb} \\S+ «${name}`);
  return {
    scope,
    dialog,
    confirmation,
    edit,
    remove,
    add: button(scope, 'Добавить'),
    cards: scope.getByRole('listitem'),
    titles: scope.getByRole('listitem').getByRole('heading'),
    editor: field(scope, 'Содержание'),
    showExamples: () => page.getByRole('tab', { name: 'Обучающие примеры' }).click(),
    expectToast: (text: string) => expect(page.getByText(text)).toBeVisible(),
    async rewrite(title: string, content: string) {
      await edit(title).click();
      await field(scope, 'Содержание').fill(content);
      await button(scope, 'Сохранить').click();
    },
    async discard(name: string) {
      await remove(name).click();
      await button(confirmation, 'Удалить').click();
      await expect(confirmation).toBeHidden();
    },
    async fillRecord(title: string, content: string) {
      await field(dialog, 'Заголовок').fill(title);
      await field(dialog, 'Содержание').fill(content);
    },
    async fillExample(category: string, query: string, response: string) {
      await dialog.getByRole('button', { name: 'Категория' }).click();
      await page.getByRole('option', { name: category }).click();
      await expect(page.getByRole('listbox')).toBeHidden();
      await field(dialog, 'Запрос пользователя').fill(query);
      await field(dialog, 'Ответ бота').fill(response);
    },
  };
}

async function openGuide(page: Page, { url }: { url: string }) {
  await page.goto(`${url}/guide`);
  const guide = guideOf(page);
  await expect(guide.titles.first()).toBeVisible();
  return guide;
}

test.describe('Basic', () => {
  test.use({ settings: { EXTENDED_API: 'off' } });

  let requests: string[];
  test.beforeEach(({ page }) => {
    requests = [];
    page.on('request', (request) => requests.push(request.url()));
  });
  test.afterEach(() => {
    expect(requests.filter((url) => /\/api\/(knowledge|examples)/.test(url))).toEqual([]);
  });

  test('records are added, filtered, edited and deleted in memory', async ({ page, server }) => {
    const guide = await openGuide(page, server);
    const { dialog, scope, titles } = guide;
    await expect(titles).toHaveText([DELIVERY, HOURS]);
    await expectAccessible(page);

    await guide.add.click();
    await guide.fillRecord('Пионы', '  ');
    await expect(button(dialog, 'Добавить')).toBeDisabled();
    await expectAccessible(page);
    expect((await boxOf(field(dialog, 'Содержание'))).height).toBeGreaterThanOrEqual(120);
    await button(dialog, 'Отмена').click();
    await expect(guide.add).toBeFocused();

    await guide.add.click();
    await expect(field(dialog, 'Заголовок')).toHaveValue('');
    await guide.fillRecord('Пионы', 'Привозим под заказ');
    await button(dialog, 'Ассортимент').click();
    await button(dialog, 'Добавить').click();
    await guide.expectToast('Новая запись успешно создана');
    await expect(titles).toHaveText(['Пионы', DELIVERY, HOURS]);
    await expect(guide.add).toBeFocused();

    await button(scope, 'Уход').click();
    await expect(scope).toContainText('Нет записей в базе знаний');
    await button(scope, 'Ассортимент').click();
    await button(scope, 'Доставка').click();
    await expect(titles).toHaveText(['Пионы', DELIVERY]);
    await button(scope, 'Сбросить').click();
    await expect(titles).toHaveCount(3);
    await expect(button(scope, 'Сбросить')).toBeHidden();

    await guide.edit('Пионы').click();
    await guide.editor.fill('Передумали');
    await expectAccessible(page);
    await button(scope, 'Отмена').click();
    await expect(guide.cards.first()).toContainText('Привозим под заказ');
    await expect(guide.edit('Пионы')).toBeFocused();
    await guide.rewrite('Пионы', 'Только в мае');
    await guide.expectToast('Информация успешно обновлена');
    await expect(guide.cards.first()).toContainText('Только в мае');

    await guide.remove(HOURS).click();
    await expect(guide.confirmation).toContainText(
      'Вы уверены, что хотите удалить эту запись? Это действие нельзя отменить.',
    );
    // Axe does not take an alert for a modal, and would miss the landmarks hidden behind it.
    await expect(() => expectAccessible(page, 'section[role=alertdialog]')).toPass();
    await button(guide.confirmation, 'Отмена').click();
    await expect(guide.remove(HOURS)).toBeFocused();
    await guide.discard(HOURS);
    await guide.expectToast('Запись успешно удалена');
    await expect(titles).toHaveText(['Пионы', DELIVERY]);
    await expect(page.locator('body')).not.toBeFocused();

    await page.reload();
    await expect(titles).toHaveText([DELIVERY, HOURS]);
  });

  test('examples are added, edited, found and deleted', async ({ page, server }) => {
    const guide = await openGuide(page, server);
    const { dialog, titles } = guide;
    await guide.showExamples();
    await expect(titles).toHaveText(['Частые вопросы', 'Доставка']);
    await expectAccessible(page);

    await guide.add.click();
    await expect(dialog).toHaveAccessibleName('Добавить пример');
    await expect(button(dialog, 'Сохранить')).toBeDisabled();
    await guide.fillExample('Оплата', 'Берёте карты?', 'Да');
    await expectAccessible(page);
    expect((await boxOf(field(dialog, 'Ответ бота'))).height).toBeGreaterThanOrEqual(100);
    await button(dialog, 'Сохранить').click();
    await guide.expectToast('Новый обучающий пример был успешно добавлен');
    await expect(titles).toHaveText(['Частые вопросы', 'Доставка', 'Оплата']);
    await expect(guide.add).toBeFocused();

    await guide.edit(PRICE_QUERY).click();
    await expect(dialog).toHaveAccessibleName('Редактировать пример');
    await expect(field(dialog, 'Ответ бота')).toHaveValue(/350 рублей/);
    await guide.fillExample('Товары', 'Есть пионы?', 'Под заказ');
    await button(dialog, 'Сохранить').click();
    await guide.expectToast('Обучающий пример был успешно обновлен');
    await expect(titles).toHaveText(['Частые вопросы', 'Товары', 'Оплата']);
    await expect(guide.edit('Есть пионы')).toBeFocused();

    await guide.discard('Берёте карты');
    await guide.expectToast('Обучающий пример был успешно удален');
    await expect(titles).toHaveText(['Частые вопросы', 'Товары']);

    await page.getByRole('searchbox', { name: 'Поиск по Гиду' }).fill('СУББОТУ');
    await expect(titles).toHaveText(['Частые вопросы']);
    await button(page, 'Найдено в разделе «База знаний»: 1').click();
    await expect(titles).toHaveText([HOURS]);
  });

  test('examples stand in two columns from 768 px', async ({ page, server }) => {
    const { cards, showExamples, titles } = await openGuide(page, server);
    await showExamples();
    await expect(titles).toHaveText(['Частые вопросы', 'Доставка']);
    const columns = async () =>
      new Set([(await boxOf(cards.first())).x, (await boxOf(cards.last())).x]).size;

    for (const [width, count] of [
      [768, 2],
      [767, 1],
      [1440, 2],
      [320, 1],
    ] as const) {
      await page.setViewportSize({ width, height: 800 });
      await expect.poll(columns).toBe(count);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await page.emulateMedia({ colorScheme: 'dark' });
    await expectAccessible(page);
  });
});

test.describe('Extended', () => {
  test('changes reach a second tab and outlive a restart', async ({ page, context, server }) => {
    const mine = await openGuide(page, server);
    const second = await context.newPage();
    const theirs = await openGuide(second, server);
    await expectAccessible(second);

    await mine.add.click();
    await mine.fillRecord('Пионы', 'Привозим под заказ');
    await button(mine.dialog, 'Добавить').click();
    await expect(theirs.titles.first()).toHaveText('Пионы');
    await mine.rewrite(DELIVERY, 'Возим бесплатно');
    await expect(theirs.scope).toContainText('Возим бесплатно');
    await mine.discard(HOURS);
    await expect(theirs.edit(HOURS)).toBeHidden();

    await mine.showExamples();
    await theirs.showExamples();
    await mine.add.click();
    await mine.fillExample('Оплата', 'Берёте карты?', 'Да');
    await button(mine.dialog, 'Сохранить').click();
    await expect(theirs.cards.last()).toContainText('Берёте карты?');

    await page.goto(server.url);
    await button(page, 'Удалить примеры').click();
    await expect(theirs.titles).toHaveText(['Оплата']);

    await server.restart();
    await openGuide(page, server);
    await expect(mine.cards).toHaveText([/Привозим под заказ/, /Возим бесплатно/]);
    await mine.showExamples();
    await expect(mine.cards).toHaveText([/Берёте карты\?/]);
  });

  test('an edit over a newer one, or a deletion, is noticed', async ({ page, context, server }) => {
    const mine = await openGuide(page, server);
    const theirs = await openGuide(await context.newPage(), server);

    await mine.edit(DELIVERY).click();
    await mine.editor.fill('Возим за 400 рублей');
    await theirs.rewrite(DELIVERY, 'Возим за 500 рублей');
    await theirs.expectToast('Информация успешно обновлена');
    await button(mine.scope, 'Сохранить').click();
    await expect(mine.scope).toContainText(/кто-то сохранил другую версию.*Возим за 500 рублей/s);
    await expect(mine.editor).toHaveValue('Возим за 400 рублей');
    await expectAccessible(page);
    await button(mine.scope, 'Сохранить мою версию').click();
    await expect(theirs.cards.first()).toContainText('Возим за 400 рублей');

    await mine.edit(DELIVERY).click();
    await typeInto(mine.scope, 'Действует с', '01.05.2099');
    await typeInto(mine.scope, 'Действует по', '09.05.2099');
    await theirs.rewrite(DELIVERY, 'Возим за 600 рублей');
    await expect(theirs.editor).toBeHidden();
    await button(mine.scope, 'Сохранить').click();
    await expect(theirs.cards.first()).toContainText(/Возим за 600 рублей.*мая 2099/s);

    await mine.edit(HOURS).click();
    await mine.editor.fill('Круглосуточно');
    await theirs.discard(HOURS);
    await button(mine.scope, 'Сохранить').click();
    await expect(mine.scope).toContainText('это кто-то удалил');
    await button(mine.scope, 'Сохранить').click();
    await expect(theirs.cards.first()).toContainText('Круглосуточно');
  });

  test('Escape asks before it discards, and focus returns either way', async ({ page, server }) => {
    const guide = await openGuide(page, server);
    const question = page.getByRole('alertdialog', { name: 'Закрыть без сохранения?' });
    for (const [opener, content] of [
      [guide.add, field(guide.dialog, 'Содержание')],
      [guide.edit(HOURS), guide.editor],
    ] as const) {
      await opener.click();
      await content.fill('Передумали');
      for (const keep of ['Escape', 'Enter']) {
        await page.keyboard.press('Escape');
        await expect(button(question, 'Вернуться')).toBeFocused();
        await page.keyboard.press(keep);
        await expect(content).toBeFocused();
        await expect(content).toHaveValue('Передумали');
      }
      await page.keyboard.press('Escape');
      await button(question, 'Не сохранять').click();
      await expect(opener).toBeFocused();
      await expect(guide.scope).not.toContainText('Передумали');
    }
  });

  test('a failed save keeps its text and can be repeated', async ({ page, server }) => {
    const guide = await openGuide(page, server);
    const { dialog } = guide;
    await server.stop();
    await guide.rewrite(DELIVERY, 'Возим бесплатно');
    await expect(guide.scope).toContainText('Не удалось сохранить.');
    await expect(guide.editor).toHaveValue('Возим бесплатно');
    await server.start();
    await button(guide.scope, 'Сохранить').click();
    await guide.expectToast('Информация успешно обновлена');

    const tooLong = 'я '.repeat(10_000) + 'я';
    await guide.add.click();
    await guide.fillRecord('Пионы', tooLong);
    await button(dialog, 'Добавить').click();
    await expect(dialog).toContainText(/Не удалось сохранить.*20\s000/s);
    await expect(field(dialog, 'Содержание')).toHaveValue(tooLong);
    await expectAccessible(page);
    await field(dialog, 'Содержание').fill('Привозим под заказ');
    await button(dialog, 'Добавить').click();
    await expect(dialog).toBeHidden();

    await page.reload();
    await expect(guide.cards.nth(0)).toContainText('Привозим под заказ');
    await expect(guide.cards.nth(1)).toContainText('Возим бесплатно');
  });
});

test.describe('the knowledge panel', () => {
  test.beforeEach(async ({ page, server }) => {
    await (await aCustomer(server, 'Вера')).write('Почём привезёте?');
    await page.goto(server.url);
    await inboxOf(page).open('Почём привезёте?');
  });

  test('searches, inserts, edits and deletes beside the chat', async ({ page, server }) => {
    const { composer, log } = inboxOf(page);
    const panel = page.getByRole('complementary', { name: 'База знаний' });
    const guide = guideOf(page, panel);
    const search = panel.getByRole('searchbox');
    await composer.fill('Здравствуйте!');
    await button(page, 'База знаний').click();
    await expect(search).toBeFocused();
    await search.fill('350');
    await expect(guide.titles).toHaveText([DELIVERY]);
    await expectAccessible(page);
    const conversation = await boxOf(log);
    expect((await boxOf(panel)).x).toBeGreaterThanOrEqual(conversation.x + conversation.width);

    await button(panel, `Вставить в сообщение: ${DELIVERY}`).click();
    await expect(composer).toHaveValue(/^Здравствуйте!\s+Доставляем ежедневно.+бесплатно\.$/);

    await search.fill('');
    await guide.rewrite(DELIVERY, 'Возим бесплатно');
    await guide.expectToast('Информация успешно обновлена');
    await guide.discard(HOURS);
    await button(panel, 'Закрыть базу знаний').click();
    await expect(panel).toBeHidden();
    await expect(button(page, 'База знаний')).toBeFocused();

    const whole = await openGuide(page, server);
    await expect(whole.cards.first()).toContainText('Возим бесплатно');
    await expect(whole.edit(HOURS)).toBeHidden();
  });

  test('is a tray on a phone, which closes on inserting', async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    const tray = page.getByRole('dialog', { name: 'База знаний' });
    const guide = guideOf(page, tray);
    await button(page, 'База знаний').click();
    await expect(guide.titles.first()).toHaveText(DELIVERY);
    await expectAccessible(page);
    const { x, y, width, height } = await boxOf(tray);
    expect([x, width, y + height].map(Math.round)).toEqual([0, 390, 844]);

    await guide.discard(HOURS);
    await expect(guide.edit(HOURS)).toBeHidden();
    await button(tray, `Вставить в сообщение: ${DELIVERY}`).click();
    await expect(tray).toBeHidden();
    await expect(inboxOf(page).composer).toHaveValue(/^Доставляем ежедневно/);
  });
});
