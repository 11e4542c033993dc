import { join } from 'node:path';
import { createBackup } from '../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../src/server/admin/backup/restore';
import { MessengerFault, type Update } from '../../../src/server/channels/messenger';
import { anAnswer } from '../../support/server/assistant-shop';
import { aTempFolder } from '../../support/server/cleanup';
import {
  aConnectedServer,
  aMessage,
  anEdit,
  eventually,
  MemoryMessenger,
} from '../../support/server/memory-messenger';
import { bodyOf } from '../../support/server/test-server';

/** A shop whose messenger calls a webhook, so that nothing comes again unless a test says so. */
async function aShop(settings?: Parameters<typeof aConnectedServer>[1]) {
  const messenger = Object.assign(new MemoryMessenger(), { poll: undefined });
  const shop = await aConnectedServer(messenger, settings);
  const { server } = shop;
  return {
    ...shop,
    hear: (...updates: Update[]) =>
      bodyOf(server.post('/webhooks/telegram', updates, { headers: { signature: 'ours' } })),
    texts: async () => (await shop.messages()).map(({ content }) => content),
    async become(account: string) {
      messenger.account = account;
      await server.restart();
    },
  };
}

describe('after a change of account', () => {
  test('the same ids are new messages, and repeats and edits find their own', async () => {
    const { hear, become, texts } = await aShop();
    await hear(aMessage('1', 'старому'), aMessage('12', 'ещё старому'));
    await become('new bot');
    await hear(aMessage('1', 'новому'), aMessage('1', 'новому'), anEdit('1', 'новому!', 2_000));
    await become('bot');
    await hear(aMessage('1', 'старому'), anEdit('12', 'ещё старому!', 2_000));

    expect(await texts()).toEqual(['старому', 'ещё старому!', 'новому!']);
  });

  test.each([
    { earlier: ['bot'], account: 'bot', text: 'другое', isRepeat: true },
    { earlier: ['bot'], account: 'new bot', text: 'первое', isRepeat: false },
    { earlier: [], account: 'bot', text: 'первое', isRepeat: true },
    { earlier: ['bot', 'new bot'], account: 'new bot', text: 'первое', isRepeat: true },
    { earlier: ['bot', 'new bot'], account: 'new bot', text: 'другое', isRepeat: false },
  ])('a message stored with no account: %j', async ({ earlier, account, text, isRepeat }) => {
    const { server, hear, become, texts } = await aShop();
    await hear(aMessage('1', 'первое'));
    await server.db.updateTable('messages').set({ sender_key: '1' }).execute();
    for (const account of earlier) {
      await server.db
        .insertInto('earlier_accounts')
        .values({ channel: 'telegram', account })
        .execute();
    }
    await become(account);
    await hear(aMessage('1', text));

    expect(await texts()).toEqual(isRepeat ? ['первое'] : ['первое', text]);
  });

  test('a webhook is stored once even while the account cannot be learnt', async () => {
    const { server, messenger, hear, texts } = await aShop();
    await hear(aMessage('1', 'раз'));
    messenger.fault = new MessengerFault('unauthorized', 'Не вышло.');
    await server.restart();
    await hear(aMessage('1', 'раз'), aMessage('2', 'два'));
    messenger.fault = null;
    await server.restart();
    await hear(aMessage('2', 'два'));

    expect(await texts()).toEqual(['раз', 'два']);
  });
});

describe('after a restore', () => {
  const engine = { decide: async () => anAnswer() };

  async function aBackedUpShop(assistantDelayMs: number) {
    const shop = await aShop({ engine, assistantDelayMs });
    const { server } = shop;
    const file = join(aTempFolder(), 'shop.tar.gz');
    return {
      ...shop,
      ask: (id: string, sentAt: number) => shop.hear(aMessage(id, `Вопрос ${id}`, { sentAt })),
      backUp: () => createBackup({ dataDir: server.settings.dataDir, file, now: server.now }),
      async restore() {
        const dataDir = aTempFolder();
        server.now += 60_000;
        await restoreBackup({ dataDir, file, force: false, now: server.now });
        await server.restart({ dataDir, assistantDelayMs: 0 });
      },
      settled: () =>
        eventually(async () =>
          expect(await server.db.selectFrom('chats').select('assistant_task').execute()).toEqual([
            { assistant_task: null },
          ]),
        ),
    };
  }

  test('what is delivered again waits for a person, and what is new is answered', async () => {
    const { server, messenger, ask, backUp, restore, settled, chat, texts } =
      await aBackedUpShop(0);
    const sentAt = server.now;
    await backUp();
    await ask('1', sentAt);
    await eventually(() => expect(messenger.sent).toHaveLength(1));

    await restore();
    await ask('1', sentAt);
    await settled();
    expect([await texts(), (await chat()).waiting_since]).toEqual([
      ['Вопрос 1'],
      expect.any(String),
    ]);

    await ask('2', server.now);
    await eventually(() => expect(messenger.sent).toHaveLength(2));
  });

  test('an answer that the backup still owed is left to a person', async () => {
    const { server, ask, backUp, restore, settled, chat, texts } = await aBackedUpShop(600_000);
    await ask('1', server.now);
    await backUp();
    await restore();
    await settled();

    expect([await texts(), (await chat()).waiting_since]).toEqual([
      ['Вопрос 1'],
      expect.any(String),
    ]);
  });

  test('a reply that was queued in the backup is not sent unasked', async () => {
    const { server, messenger, ask, backUp, restore, chat, messages } =
      await aBackedUpShop(600_000);
    await ask('1', server.now);
    messenger.fault = new MessengerFault('unreachable', 'Не вышло.');
    await server.reply((await chat()).id, 'Из копии');
    await backUp();
    await restore();
    messenger.fault = null;
    await server.reply((await chat()).id, 'Новое');

    await eventually(() => expect(messenger.sent).toEqual(['Новое']));
    expect((await messages())[1]).toMatchObject({ status: 'unknown' });
  });
});
