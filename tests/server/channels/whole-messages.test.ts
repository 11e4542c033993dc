import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WireShop } from '../../../src/contract/shop';
import type { Sender, Update } from '../../../src/server/channels/messenger';
import { toSiteMessage } from '../../../src/server/channels/site/site-channel';
import { DAY_MS } from '../../../src/server/shop/files/limits';
import { aConnectedServer, aMessage, MemoryMessenger } from '../../support/server/memory-messenger';
import { bodyOf } from '../../support/server/test-server';

const from = { customerId: '501', name: 'Вера' };
const aDeletion = (externalId: string): Update => ({
  kind: 'deletion',
  from,
  externalId,
  at: 2_000,
});
const aReaction = (emojis: string[], at: number): Update => ({
  kind: 'reaction',
  from,
  externalId: '1',
  emojis,
  at,
});
const aSticker = (id: string, detail?: string) =>
  aMessage(id, '', { attachments: [{ kind: 'other', label: 'Стикер', detail }] });
const surrounded = aMessage('1', 'Беру', {
  quote: { text: 'secret-quote' },
  forwarded: { from: 'secret-aunt' },
  origin: { kind: 'ad', detail: 'secret-ad' },
  album: 'secret-album',
  attachments: [{ kind: 'other', label: 'Заказ', detail: 'secret-cart' }],
  from: { ...from, alias: 'secret-alias' },
});

test('a deletion that overtakes its message still leaves the words readable', async () => {
  const { server, messenger, messages } = await aConnectedServer();
  await messenger.deliver(
    aMessage('1', 'Привет'),
    aDeletion('2'),
    aMessage('2', 'Садовая'),
    aDeletion('2'),
  );

  expect(await messages()).toMatchObject([{}, { content: 'Садовая', isDeleted: true }]);
  expect(await server.chats('садовая')).toHaveLength(1);
});

test('of two reactions the later stands, whichever comes first', async () => {
  const { messenger, messages } = await aConnectedServer();
  await messenger.deliver(
    aMessage('1', 'Привет'),
    aReaction(['❤️'], 3_000),
    aReaction(['👍'], 2_000),
  );

  expect(await messages()).toMatchObject([{ reactions: ['❤️'] }]);
});

test('a sticker is unread if it objects, or comes after a silent day', async () => {
  const { server, messenger, chat } = await aConnectedServer();
  await messenger.deliver(aMessage('1', 'Привет'), aSticker('2', '👍'));
  expect((await chat()).unread_count).toBe(1);
  await messenger.deliver(aSticker('3', '👎'));
  expect((await chat()).unread_count).toBe(2);
  server.now += DAY_MS;
  await messenger.deliver(aSticker('4', '👍'));
  expect((await chat()).unread_count).toBe(3);
});

test('photos that are sent apart are not taken for an album', async () => {
  const { messenger, messages } = await aConnectedServer();
  const sent = [1_000, 2_000, 60_000].map((sentAt) =>
    aMessage(`${sentAt}`, 'Фото', { sentAt, mayBeInAlbum: true }),
  );
  await messenger.deliver(...sent);

  const [first, second, third] = (await messages()).map(({ album }) => album);
  expect([second === first, third === first]).toEqual([true, false]);
});

test('a stop longer than the messenger keeps updates is told as a gap, and silence is not', async () => {
  const messenger = Object.assign(new MemoryMessenger(), { retentionMs: DAY_MS });
  const { server } = await aConnectedServer(messenger);
  const gaps = async () => (await bodyOf<WireShop>(server.get('/api/shop'))).gaps;
  for (const id of ['1', '2', '3']) {
    server.now += DAY_MS / 2;
    await messenger.deliver(aMessage(id, 'Привет'));
  }
  expect(await gaps()).toBeUndefined();

  server.now += 2 * DAY_MS;
  await messenger.deliver(aMessage('4', 'Ау'));
  expect(await gaps()).toMatchObject([{ channel: 'telegram', cause: 'lost' }]);
});

test('search finds a message by its own words alone, and a visitor would see only its quote', async () => {
  const { server, messenger, messages } = await aConnectedServer();
  await messenger.deliver(surrounded, aReaction(['👍'], 2_000));

  expect([await server.chats('беру'), await server.chats('secret')]).toMatchObject([[{}], []]);
  const links = { sign: <Value>(it: Value) => it, opens: () => false };
  const seen = JSON.stringify(toSiteMessage((await messages())[0]!, links));
  expect(seen.match(/secret-\w+|👍/g)).toEqual(['secret-cart', 'secret-quote']);
});

test('erasing a customer leaves none of it on disk, and a late deletion does not bring them back', async () => {
  const { server, messenger, chat } = await aConnectedServer();
  const { dataDir } = server.settings;
  const isOnDisk = () =>
    readdirSync(dataDir)
      .filter((name) => name.startsWith('prilavok.db'))
      .some((name) => readFileSync(join(dataDir, name)).includes('secret-'));
  await messenger.deliver(surrounded);
  expect(isOnDisk()).toBe(true);

  await server.erase((await chat()).id);
  await messenger.deliver(aDeletion('1'));
  expect([isOnDisk(), await server.chats()]).toEqual([false, []]);
});

describe('a customer with two ids', () => {
  const phone = '+79000000001';
  const byPhone = { customerId: '79000000001', name: 'Вера', phone };
  const byUserId = { customerId: 'RU.1', name: 'Вера' };
  const byBoth = { ...byPhone, alias: 'RU.1' };
  const says = (sender: Sender, words: string) => aMessage(words, words, { from: sender });

  async function aWhatsAppShop() {
    const messenger = Object.assign(new MemoryMessenger(), { name: 'whatsapp' as const });
    const shop = await aConnectedServer(messenger);
    const addresses = () =>
      shop.server.db.selectFrom('chats').select(['customer_id', 'alias']).execute();
    return { ...shop, addresses };
  }
  const ONE = [{ customer_id: '79000000001', alias: 'RU.1' }];

  test('has their chats joined by a message that gives both', async () => {
    const { messenger, messages, addresses, chat } = await aWhatsAppShop();
    await messenger.deliver(says(byPhone, 'Розы'), says(byUserId, 'Пионы'));
    expect(await addresses()).toHaveLength(2);
    await messenger.deliver(says(byBoth, 'Астры'), says(byBoth, 'Розы'));

    expect(await addresses()).toEqual(ONE);
    expect((await messages()).map(({ content }) => content)).toEqual(['Розы', 'Пионы', 'Астры']);
    expect((await chat()).unread_count).toBe(3);
  });

  test('keeps their one chat when both ids lead to it', async () => {
    const { messenger, messages } = await aWhatsAppShop();
    const swapped = { ...byUserId, alias: byPhone.customerId };
    await messenger.deliver(says(byBoth, 'Розы'), says(swapped, 'Пионы'));

    expect(await messages()).toMatchObject([{ content: 'Розы' }, { content: 'Пионы' }]);
  });

  test('whom release 1.0.0 split is joined at the start, and nothing of either chat is lost', async () => {
    const { server, messenger, messages, addresses, chat } = await aWhatsAppShop();
    await messenger.deliver(says(byPhone, 'Розы'));
    const old = await chat();
    await bodyOf(server.patch(`/api/chats/${old.id}`, { note: 'Аллергия', tags: ['опт'] }));
    await bodyOf(
      server.post('/api/orders', {
        chatId: old.id,
        items: [{ name: 'Розы', price: 100, quantity: 1 }],
      }),
    );
    server.now += 60_000;
    // That release kept the chat under the user id, with the phone on its card.
    await messenger.deliver(says({ ...byUserId, phone }, 'Пионы'));
    await server.restart();
    await server.restart();

    expect(await addresses()).toEqual(ONE);
    const joined = await chat();
    expect(joined).toMatchObject({
      note: 'Аллергия',
      tags: ['опт'],
      unread_count: 2,
      waiting_since: expect.any(String),
    });
    expect((await messages()).map(({ content }) => content)).toEqual(['Розы', 'Пионы']);
    expect(await server.chats('розы')).toMatchObject([{ id: joined.id }]);
    expect(await server.db.selectFrom('orders').select('chat_id').execute()).toEqual([
      { chat_id: joined.id },
    ]);
    expect(server.log).toEqual([]);
  });

  test('is not joined by a phone that an operator typed', async () => {
    const { server, messenger, addresses, chat } = await aWhatsAppShop();
    await messenger.deliver(says(byUserId, 'Пионы'));
    await bodyOf(server.patch(`/api/chats/${(await chat()).id}`, { phone_number: phone }));
    await messenger.deliver(says(byPhone, 'Розы'));
    await server.restart();

    expect(await addresses()).toHaveLength(2);
  });
});
