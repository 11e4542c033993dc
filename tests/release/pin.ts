// Uses the build in dist as a small shop would, and keeps all that it stored and said in a folder
// named after its version.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { chromium, expect, type BrowserContext, type Page } from '@playwright/test';
import sharp from 'sharp';
import config from '../../playwright.config';
import { fromRoot, readJson } from '../../src/tooling/setup/project.js';
import { inboxOf } from '../e2e/support/inbox-page';
import { ServerProcess } from '../e2e/support/server-process';
import { startFakeTelegram } from '../support/messengers/fake-telegram';
import * as client from './client';

const PASSWORDS = { Анна: 'пионы к восьмому марта', Борис: 'майский ландыш' };
const TYPED = {
  draft: 'Глеб, уточню у флориста\nи вернусь',
  failed: 'Вот такой букет, Алёна',
  sending: 'Курьер выехал',
  siteDraft: 'И открытку 🌷',
  siteUnsent: 'А в такой вазе?',
};

const folder = fromRoot('tests/release', readJson(fromRoot('package.json')).version);
if (existsSync(folder)) throw new Error(`${folder} is pinned already, and must not change.`);

const keep = (name: string, value: unknown) =>
  writeFileSync(`${folder}/${name}.json`, `${JSON.stringify(value, null, 2)}\n`);

const aPhoto = (background: string) =>
  sharp({ create: { width: 800, height: 100, channels: 3, background } })
    .jpeg()
    .toBuffer();

async function say(page: Page, text: string, photo?: Buffer) {
  if (photo) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: /^Прикрепить/ }).click();
    await (await chooser).setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer: photo });
    await expect(page.getByAltText('Прикреплённое фото')).not.toHaveJSProperty('naturalWidth', 0);
  }
  await inboxOf(page).say(text);
}

async function fillGuide({ call }: client.Client) {
  const day = (ahead: number) => new Date(Date.now() + ahead * 864e5).toISOString().slice(0, 10);
  for (const record of [
    { title: 'Стоимость доставки', content: 'Доставка стоит 350 рублей.', tags: ['доставка'] },
    { title: 'Переучёт', content: 'Магазин закрыт.', valid_from: day(3), valid_to: day(4) },
    { id: 'removed', title: 'Тюльпаны', content: 'Закончились.' },
  ]) {
    await call('POST', '/api/knowledge', record);
  }
  await call('DELETE', '/api/knowledge/removed');
  const example = { category: 'payment', query: 'Можно оплатить картой?', response: 'Да, можно.' };
  await call('POST', '/api/examples', example);
}

/** An operator answers Вера and the assistant Олег; Глеб and Алёна are left waiting. */
async function talk(anna: client.Client, boris: client.Client, page: Page) {
  const chatOf = async (name: string) =>
    (await anna.read('/api/chats')).find((chat) => chat.name === name);
  const handedOff = (name: string) =>
    expect.poll(async () => (await chatOf(name))?.handoff_reason).toBeTruthy();

  const [first] = telegram.write(
    client.VERA,
    { kind: 'text', text: 'Нужен букет к четвергу' },
    { kind: 'photo', bytes: await aPhoto('crimson'), caption: 'Вот такой' },
  );
  telegram.edit(client.VERA, first!, 'Нужен букет к пятнице');
  await handedOff(client.VERA.name);
  const { id: chatId } = await chatOf(client.VERA.name);
  await boris.call('POST', '/api/messages', { chatId, content: 'Соберём!', clientId: 'reply-1' });
  await anna.call('PATCH', `/api/chats/${chatId}`, { tags: ['постоянная'], note: 'Любит пионы' });
  await expect.poll(() => telegram.delivered.at(-1)?.text).toBe('Соберём!');

  for (const [name, content] of [
    ['Олег', 'Сколько стоит доставка?'],
    ['Глеб', 'Есть ли у вас кактусы?'],
  ]) {
    const { token } = await anna.call('POST', '/api/site/visitors', { name });
    await client.visitorOf(server, token).call('POST', '/api/site/messages', { content });
  }
  await handedOff('Глеб');
  await expect.poll(async () => (await chatOf('Олег')).last_message).toContain('350');

  await page.goto(`${server.url}/chat`);
  await page.getByLabel('Как к вам обращаться?').fill('Алёна');
  await say(page, 'Хочу такой', await aPhoto('gold'));
  await handedOff('Алёна');
  await anna.call('PATCH', `/api/chats/${(await chatOf('Алёна')).id}`, { aiEnabled: false });
}

async function leaveWorkUnfinished(context: BrowserContext, site: Page) {
  await site.route('**/api/site/messages', (route) => route.abort());
  await say(site, TYPED.siteUnsent, await aPhoto('teal'));
  await expect(site.getByRole('log')).toContainText('Неизвестно');
  await inboxOf(site).composer.fill(TYPED.siteDraft);

  const page = await context.newPage();
  const inbox = inboxOf(page);
  await page.goto(server.url);
  await page.getByLabel('Имя').fill('Анна');
  await page.getByLabel('Пароль').fill(PASSWORDS.Анна);
  await page.getByRole('button', { name: 'Войти' }).click();
  await page.getByRole('button', { name: 'Оповещения' }).click();
  for (const name of ['Звук', 'Уведомления на рабочем столе']) {
    await page.getByRole('switch', { name }).click();
    await expect(page.getByRole('switch', { name })).toBeChecked();
  }
  await page.keyboard.press('Escape');

  const json = { error: 'internal', message: 'Ошибка на сервере.' };
  await page.route('**/api/messages', (route) =>
    route.request().postData()?.includes(TYPED.failed)
      ? route.fulfill({ status: 500, json })
      : undefined,
  );
  const open = async (name: string, lastWords: string) => {
    await inbox.open(name);
    await expect(inbox.log).toContainText(lastWords);
  };
  await open('Глеб', 'кактусы');
  await inbox.composer.fill(TYPED.draft);
  await open('Алёна', 'Хочу такой');
  await say(page, TYPED.failed, await aPhoto('plum'));
  await expect(inbox.log.getByRole('button', { name: 'Повторить' })).toBeVisible();
  await open(client.VERA.name, 'Соберём!');
  await Promise.all([page.waitForRequest('**/api/messages'), say(page, TYPED.sending)]);

  const { cookies, origins } = await context.storageState();
  await context.close();
  return {
    cookie: { name: cookies[0]!.name, value: cookies[0]!.value },
    storage: origins[0]!.localStorage,
  };
}

/** What these addresses answer, and the files that the answers link to. */
async function answersTo(reader: client.Client, paths: string[]) {
  const answers = await client.readAll(reader, paths);
  const files = JSON.stringify(answers).match(/\/api\/(signed-)?files\/[^"]+/g) ?? [];
  return { ...answers, ...(await client.readAll(reader, files)) };
}

const telegram = await startFakeTelegram();
const server = new ServerProcess({ ...telegram.env, SAMPLE_DATA: 'off', DAILY_BACKUP: 'off' });
const browser = await chromium.launch(config.use?.launchOptions);
try {
  for (const [name, password] of Object.entries(PASSWORDS)) {
    await server.run(['operator', 'add', name, '--password-stdin'], password);
  }
  await server.start({ ASSISTANT_DELAY_MS: '300' });
  const anna = await client.signedIn(server, 'Анна', PASSWORDS.Анна);
  const boris = await client.signedIn(server, 'Борис', PASSWORDS.Борис);
  const context = await browser.newContext({ permissions: ['notifications'] });
  const site = await context.newPage();
  await fillGuide(anna);
  await talk(anna, boris, site);
  const { cookie, storage } = await leaveWorkUnfinished(context, site);
  const token = storage.find(({ name }) => name === 'prilavok.site.token')!.value;
  await client.visitorOf(server, token).call('POST', '/api/site/messages', { content: 'Жду' });

  mkdirSync(folder);
  keep('shop', { pinnedAt: new Date(), passwords: PASSWORDS, cookie, token });
  keep('browser', { typed: TYPED, storage });
  const chats = (await anna.read('/api/chats')).map(({ id }) => `/api/chats/${id}`);
  keep('answers', {
    operator: await answersTo(anna, [
      ...['/api/session', '/api/shop', '/api/chats', '/api/chats?waiting=true'],
      ...['/api/chats?q=пятнице', '/api/chats?q=пионы'],
      ...chats.flatMap((chat) => [chat, `${chat}/messages`]),
      ...['/api/knowledge', '/api/examples', '/api/assistant/unanswered', '/api/analytics?days=7'],
    ]),
    visitor: await answersTo(client.visitorOf(server, token), ['/api/site/messages']),
    replay: await client.replay(anna),
  });
  keep('openapi', await anna.read('/api/openapi.json'));
  const defaults = client.defaultsIn(readFileSync(fromRoot('.env.example'), 'utf8'));
  keep('command-line', {
    usage: client.usageIn(await server.run(['--help'])),
    defaults,
    checked: await client.checkedAmong(server, Object.keys(defaults)),
  });
  await server.run(['backup', `${folder}/backup.tar.gz`]);
  await server.stop();
  cpSync(server.dataDir, `${folder}/folder`, { recursive: true });

  await server.start();
  keep('frames', await client.liveFrames(server, anna, boris));
} finally {
  await browser.close();
  await server.dispose();
  await telegram.close();
}
