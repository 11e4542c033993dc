import { MessengerFault } from '../../../src/server/channels/messenger';
import { aSignedIn } from '../../support/server/accounts';
import {
  aConnectedServer,
  aMessage,
  anEdit,
  eventually,
} from '../../support/server/memory-messenger';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

describe('a message that the operator had not seen', () => {
  async function aCrossedChat() {
    const server = await aServer();
    const chat = await server.aChat({ content: 'Когда привезёте?' });
    server.now += 60_000;
    const complaint = await chat.write('верните деньги');
    const since = new Date(server.now).toISOString();
    server.now += 60_000;
    return { server, chat, complaint, since };
  }

  it.each([
    ['the assistant was about to answer it', true],
    ['the assistant is off', false],
  ])('stays unread and waits after their reply, when %s', async (_, aiEnabled) => {
    const { server, chat, since } = await aCrossedChat();
    await server.patch(`/api/chats/${chat.id}`, { aiEnabled });

    await server.reply(chat.id, 'В 12:00', { seenUpTo: chat.first.id });

    expect(await server.chat(chat.id)).toMatchObject({
      unread_count: 1,
      waiting_since: since,
      waiting_preview: 'верните деньги',
    });
  });

  it('is settled by a reply that saw it, or that does not say', async () => {
    for (const says of [true, false]) {
      const { server, chat, complaint } = await aCrossedChat();
      await server.reply(chat.id, 'В 12:00', { seenUpTo: 0 });
      expect(await server.chat(chat.id)).toMatchObject({ unread_count: 2 });

      await server.reply(chat.id, 'Вернём', says ? { seenUpTo: Number(complaint.id) } : {});

      expect(await server.chat(chat.id)).toMatchObject({ unread_count: 0, waiting_since: null });
    }
  });

  it('does not wait again if a colleague has answered it', async () => {
    const { server, chat, complaint } = await aCrossedChat();
    await server.reply(chat.id, 'Вернём', { seenUpTo: complaint.id });

    await server.reply(chat.id, 'В 12:00', { seenUpTo: chat.first.id });

    expect(await server.chat(chat.id)).toMatchObject({ unread_count: 0, waiting_since: null });
  });

  it('outlasts «Отвечать не нужно»', async () => {
    const { server, chat, since } = await aCrossedChat();
    await server.patch(`/api/chats/${chat.id}`, { aiEnabled: false });

    const dismissed = server.post(`/api/chats/${chat.id}/dismiss`, { seenUpTo: chat.first.id });

    expect(await bodyOf(dismissed)).toMatchObject({ waiting_since: since });
  });

  it.each(['вчера', -1, 1.5, {}])('is not named by %j', async (seenUpTo) => {
    const { server, chat } = await aCrossedChat();

    const reply = await server.post('/api/messages', { chatId: chat.id, content: 'Да', seenUpTo });

    expectFailure(reply, 400, 'invalid_request', /seenUpTo/);
  });
});

describe('an edit of an answered message', () => {
  async function anEditedChat() {
    const shop = await aConnectedServer();
    await shop.messenger.deliver(aMessage('1', 'Букет на пятницу'));
    const { id } = await shop.chat();
    const reply = await shop.server.reply(id, 'Записали');
    await shop.messenger.deliver(anEdit('1', 'Отмена!', 2_000));
    const [edited] = await shop.messages();
    return { ...shop, id, edited, seenUpTo: reply.id };
  }

  it('makes the chat wait, and says where it is', async () => {
    const { chat, edited } = await anEditedChat();

    expect(await chat()).toMatchObject({
      waiting_since: expect.any(String),
      unread_count: 1,
      edited_message_id: edited.id,
    });
  });

  it('is settled only by a reply whose writer saw it', async () => {
    const { server, chat, id, edited, seenUpTo } = await anEditedChat();

    await server.reply(id, 'Привезём в 12:00', { seenUpTo, seenEdit: 0 });
    expect(await chat()).toMatchObject({ waiting_since: expect.any(String), unread_count: 1 });

    await server.reply(id, 'Отменили', { seenUpTo, seenEdit: edited.version });
    expect(await chat()).toMatchObject({ waiting_since: null, unread_count: 0 });
    expect(await chat()).not.toHaveProperty('edited_message_id');
  });

  it('stays unread until it is seen, and makes nothing below it unread or waiting', async () => {
    const { server, messenger, chat, messages, id } = await anEditedChat();
    await messenger.deliver(aMessage('2', 'И открытку'));
    const last = await server.reply(id, 'Хорошо');
    server.now += 60_000;
    await messenger.deliver(anEdit('1', 'Нет, всё в силе', 3_000));
    const [edited] = await messages();
    const read = (body: object) => bodyOf(server.post(`/api/chats/${id}/read`, body));

    expect(await read({ messageId: last.id, seenEdit: 0 })).toMatchObject({ unread_count: 1 });
    expect(await read({ messageId: edited.id, seenEdit: edited.version })).toMatchObject({
      unread_count: 0,
    });
    await server.reply(id, 'Поняли', { seenUpTo: edited.id, seenEdit: edited.version });
    expect(await chat()).toMatchObject({ waiting_since: null, unread_count: 0 });
  });

  it('leaves to the assistant a message that it has yet to answer', async () => {
    const { messenger, chat } = await aConnectedServer();

    await messenger.deliver(aMessage('1', 'Сколко стоит?'), anEdit('1', 'Сколько стоит?', 2_000));

    expect(await chat()).toMatchObject({ waiting_since: null, assistant_pause: null });
  });
});

describe('an undelivered reply, followed by one that arrives', () => {
  async function aChatWithGap() {
    const shop = await aConnectedServer();
    const { server, messenger, chat } = shop;
    await messenger.deliver(aMessage('1', 'Какой адрес?'));
    const { id } = await chat();
    messenger.fault = new MessengerFault('refused', 'Не принято.');
    const lost = await server.reply(id, 'Садовая, 5');
    await eventually(async () => expect((await chat()).undelivered_count).toBe(1));
    messenger.fault = null;
    await server.reply(id, 'Ждём вас');
    await eventually(() => expect(messenger.sent).toEqual(['Ждём вас']));
    return { ...shop, id, lost };
  }

  it('keeps its chat waiting, across a restart', async () => {
    const { server, chat } = await aChatWithGap();

    await server.restart();

    expect(await chat()).toMatchObject({ undelivered_count: 1, waiting_since: expect.any(String) });
  });

  it.each([
    ['retried', ({ lost }) => `/api/messages/${lost.id}/retry`, undefined],
    ['dismissed', ({ lost }) => `/api/messages/${lost.id}/dismiss`, true],
    ['dismissed with the wait', ({ id }) => `/api/chats/${id}/dismiss`, true],
  ])('lets it go once %s', async (_, pathIn, isDismissed) => {
    const shop = await aChatWithGap();

    await bodyOf(shop.server.post(pathIn(shop)));
    await bodyOf(shop.server.post(pathIn(shop)));

    expect((await shop.chat()).waiting_since).toBeNull();
    expect(await shop.chat()).not.toHaveProperty('undelivered_count');
    expect((await shop.messages())[1].isDismissed).toBe(isDismissed);
  });

  it("leaves a customer's new question waiting when it is dismissed", async () => {
    const { server, messenger, chat, lost } = await aChatWithGap();
    await messenger.deliver(aMessage('2', 'Так какой адрес?'));

    await bodyOf(server.post(`/api/messages/${lost.id}/dismiss`));

    expect(await chat()).toMatchObject({ waiting_since: expect.any(String) });
  });
});

it('refuses a reply under any account but the one that wrote it', async () => {
  const server = await aServer();
  const { id: chatId } = await server.aChat();
  const [anna, boris] = [await aSignedIn(server), await aSignedIn(server, 'Борис')];
  const reply = { chatId, content: 'Да', operatorId: '1' };

  expectFailure(await server.post('/api/messages', reply, boris), 401, 'unauthorized');
  expect(await bodyOf(server.post('/api/messages', reply, anna))).toMatchObject({
    authorName: 'Анна',
  });
});
