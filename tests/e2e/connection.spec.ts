import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from './support/fixtures';
import { inboxOf } from './support/inbox-page';

test.use({ settings: { SAMPLE_DATA: 'off', NEW_CHAT_AI: 'off' } });

/** A proxy that spoils WebSocket upgrades until it is mended. */
async function aProxy(target: string, fault: 'drops' | 'hangs') {
  const clients = new Set<Socket>();
  const hung = new Set<Socket>();
  let isMended = false;
  const proxy = createServer((client) => {
    clients.add(client.on('error', () => client.destroy()));
    client.once('data', (head) => {
      if (!isMended && /^upgrade: websocket/im.test(String(head))) {
        return fault === 'drops' ? client.destroy() : hung.add(client);
      }
      const upstream = connect(Number(new URL(target).port), '127.0.0.1');
      upstream.on('error', () => client.destroy()).write(head);
      client.pipe(upstream).pipe(client);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    mend() {
      isMended = true;
      for (const client of hung) client.destroy();
    },
    close() {
      for (const client of clients) client.destroy();
      proxy.close();
    },
  };
}

const hearsSocket = (page: Page) =>
  new Promise((resolve) => page.on('websocket', (socket) => socket.on('framereceived', resolve)));

async function openBoth(page: Page, url: string) {
  const site = await page.context().newPage();
  const [inbox, visitor] = [inboxOf(page), { ...inboxOf(site), log: site.getByRole('log') }];
  await Promise.all([page.goto(url), site.goto(`${url}/chat`)]);
  await visitor.say('Есть пионы?');
  await inbox.open('Посетитель 1');
  return { site, inbox, visitor };
}

for (const fault of ['drops', 'hangs'] as const) {
  test(`both pages poll behind a proxy that ${fault} upgrades`, async ({ page, server }) => {
    const proxy = await aProxy(server.url, fault);
    try {
      const { site, inbox, visitor } = await openBoth(page, proxy.url);
      await inbox.say('Да, белые');
      await visitor.say('Беру семь');
      await expect(visitor.log).toContainText('Да, белые');
      await expect(inbox.log).toContainText('Беру семь');
      for (const tab of [page, site]) await expect(tab.getByText('Нет связи')).toBeHidden();

      const returned = Promise.all([hearsSocket(page), hearsSocket(site)]);
      proxy.mend();
      await returned;
      await inbox.say('Соберём');
      await expect(visitor.log).toContainText('Соберём');
    } finally {
      proxy.close();
    }
  });
}

test('open pages follow a restore, and hide nothing new', async ({ page, server }) => {
  const { inbox, visitor } = await openBoth(page, server.url);
  const archive = join(server.dataDir, 'before.tar.gz');
  await server.run(['backup', archive]);
  await visitor.say('Потерянный вопрос');
  await inbox.say('Потерянный ответ');
  await expect(visitor.log).toContainText('Потерянный ответ');
  await expect(inbox.log).toContainText('Потерянный вопрос');

  await server.stop();
  await server.run(['restore', archive, '--force']);
  await server.start();
  await visitor.say('Новый вопрос');
  await expect(inbox.log).toContainText('Новый вопрос', { timeout: 10_000 });
  await inbox.say('Новый ответ');

  for (const { log } of [inbox, visitor]) {
    await expect(log).toContainText(/Есть пионы.+Новый вопрос.+Новый ответ/);
    await expect(log).not.toContainText('Потерянный');
  }
});
