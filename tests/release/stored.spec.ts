import { expect } from '@playwright/test';
import { inboxOf } from '../e2e/support/inbox-page';
import { clientOf, readAll, replay, signedIn, VERA, visitorOf, type Json } from './client';
import { releases, test } from './releases';

/** A restore or a migration may raise a `version`: it promises only to grow. */
const unversioned = (value: Json): Json =>
  JSON.parse(JSON.stringify(value), (key, each) => (key === 'version' ? undefined : each));

for (const { version, read, shop, session, openFolder, openBackup } of releases) {
  const answers = read('answers');
  const { typed, storage } = read('browser');
  const chatOf = (name: string) =>
    answers.operator['/api/chats'].find((chat) => chat.name === name);

  for (const [what, open] of Object.entries({ 'data folder': openFolder, backup: openBackup })) {
    test(`the ${what} of ${version} opens whole`, async ({ server, telegram }) => {
      await open(server);
      const anna = await signedIn(server, 'Анна', shop.passwords.Анна);
      const boris = await signedIn(server, 'Борис', shop.passwords.Борис);

      const readers = { operator: anna, visitor: visitorOf(server, shop.token) };
      for (const [who, reader] of Object.entries(readers)) {
        const today = await readAll(reader, Object.keys(answers[who]));
        expect(today).toMatchObject(unversioned(answers[who]));
      }
      for (const [index, chat] of (await anna.read('/api/chats')).entries()) {
        expect(chat.version).toBeGreaterThanOrEqual(answers.operator['/api/chats'][index].version);
      }

      const replies = await anna.read(`/api/chats/${chatOf(VERA.name).id}/messages`);
      const signed = replies.filter(({ authorName }) => authorName);
      expect(signed).not.toEqual([]);
      for (const { authorName, authorId } of signed) {
        expect(authorId).toBe({ Анна: '1', Борис: '2' }[authorName]);
      }

      // The fake numbers messages from 1 again, so Вера's first two come as repeats. The next two
      // numbers were the shop's replies.
      const text = (text: string) => ({ kind: 'text', text }) as const;
      telegram.write(VERA, text('повтор'), text('повтор'));
      telegram.write({ id: 2, name: 'Пётр' }, text('Здравствуйте'), text('Вы работаете?'));
      telegram.write(VERA, text('Спасибо'));
      const chatId = chatOf(VERA.name).id;
      const history = `/api/chats/${chatId}/messages`;
      await boris.call('POST', '/api/messages', {
        chatId,
        content: 'Соберём!',
        clientId: 'reply-1',
      });
      await expect
        .poll(() => anna.read(history))
        .toMatchObject([...unversioned(answers.operator[history]), { content: 'Спасибо' }]);
      await boris.call('POST', '/api/messages', { chatId, content: 'Ждём вас' });
      await expect
        .poll(() => telegram.delivered)
        .toEqual([{ customerId: VERA.id, text: 'Ждём вас' }]);
    });
  }

  test(`a session of ${version} goes on, and its socket catches up`, async ({ server }) => {
    await openFolder(server);
    const { type, changes } = await replay(clientOf(server, session));

    const inOrder = (list: Json[]) => {
      const keyOf = (change: Json) => `${change.kind} ${change.id ?? change[change.kind].id}`;
      return list.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
    };
    expect(type).toBe('changes');
    expect(inOrder(changes)).toMatchObject(unversioned(inOrder(answers.replay.changes)));
  });

  test(`what a browser stored under ${version} opens whole`, async ({
    browser,
    server,
    telegram,
  }) => {
    await openFolder(server);
    const context = await browser.newContext({
      permissions: ['notifications'],
      storageState: { cookies: [], origins: [{ origin: server.url, localStorage: storage }] },
    });
    await context.addCookies([{ ...shop.cookie, domain: '127.0.0.1', path: '/api' }]);
    await context.clock.setSystemTime(shop.pinnedAt);
    const page = await context.newPage();
    const inbox = inboxOf(page);
    const stored = async (name: string, content: string) =>
      (await clientOf(server, session).read(`/api/chats/${chatOf(name).id}/messages`)).filter(
        (message) => message.content === content,
      );
    const withItsPhoto = (content: string) => {
      const { photo } = JSON.parse(storage.find(({ value }) => value.includes(content)).value);
      return [{ attachments: [{ id: photo.id, size: photo.size }] }];
    };

    await test.step('the site chat', async () => {
      await page.goto(`${server.url}/chat`);
      await expect(page.getByRole('log')).toContainText('Хочу такой');
      await expect(inbox.composer).toHaveValue(typed.siteDraft);
      await expect
        .poll(() => stored('Алёна', typed.siteUnsent))
        .toMatchObject(withItsPhoto(typed.siteUnsent));
    });

    await test.step('the inbox', async () => {
      await page.goto(server.url);
      await expect
        .poll(() => telegram.delivered)
        .toEqual([{ customerId: VERA.id, text: typed.sending }]);
      await inbox.open('Глеб');
      await expect(inbox.composer).toHaveValue(typed.draft);

      await inbox.open('Алёна');
      await expect(inbox.log).toContainText(typed.failed);
      await inbox.log.getByRole('button', { name: 'Повторить' }).click();
      await expect
        .poll(() => stored('Алёна', typed.failed))
        .toMatchObject(withItsPhoto(typed.failed));

      await page.getByRole('button', { name: 'Оповещения' }).click();
      for (const name of ['Звук', 'Уведомления на рабочем столе']) {
        await expect(page.getByRole('switch', { name })).toBeChecked();
      }
    });
    await context.close();
  });
}
