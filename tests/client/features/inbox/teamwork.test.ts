import type { Chat, ChatFilter } from '../../../../src/client/model/chat';
import { listOf } from '../../../../src/client/model/paging.machine';
import { aChat, aMessage, aPage, httpError, noReply, NOW } from '../../../support/client/builders';
import type { FakeBrowser } from '../../../support/client/fake-browser';
import { settled } from '../../../support/client/fake-requests';
import { startApp } from '../../../support/client/start-app';

const ME = { id: '1', name: '№1' };
const open = (id: string, position: number, fields?: Partial<Chat>) =>
  aChat({ id, position, version: 1, status: 'open', assignee: null, unreadCount: 0, ...fields });
const [a, b] = [open('a', 2), open('b', 1, { unreadCount: 2 })];

async function anInbox(browser?: FakeBrowser) {
  const app = startApp('extended', browser);
  await app.signInAs(ME.id);
  await app.server.list.resolve(aPage([a, b]));
  const { viewChoice } = app.inbox().team!;
  const view = () =>
    viewChoice.getSnapshot().children.loader!.getSnapshot().context.screen!.getSnapshot();
  const work = () => app.conversation().work!.getSnapshot().context.screen!;
  return {
    ...{ ...app, viewChoice, view, work },
    note: () => work().getSnapshot().context.note,
    listed: () =>
      listOf(view().children.list!.getSnapshot().context.rows).items.map(({ id }) => id),
    push: (chat: Chat) => app.socket.push({ chats: [{ put: chat }] }),
    choose(change: Partial<ChatFilter>) {
      viewChoice.send({ type: 'filter.change', change });
      return settled();
    },
    async read(chatId: string) {
      app.open(chatId);
      await app.server.messages.resolve(aPage([aMessage({ id: 'm1', position: 1 })]));
      app.see();
    },
  };
}

describe('a view', () => {
  it('takes in and lets go of chats as they change', async () => {
    const { server, choose, listed, push, rows } = await anInbox();
    await choose({ view: 'mine' });
    await server.listView.resolve(aPage([]));

    push({ ...a, version: 2, assignee: ME });
    push({ ...b, version: 2, assignee: { id: '2', name: 'Борис' } });
    expect(listed()).toEqual(['a']);
    push({ ...a, version: 3, assignee: ME, status: 'spam' });
    expect([listed(), rows().map(({ id }) => id)]).toEqual([[], ['b']]);
  });

  it('asks the server with its filters and the search, and drops the filters that it hides', async () => {
    const { server, clock, inbox, choose, viewChoice } = await anInbox();
    viewChoice.send({ type: 'tools.toggle' });
    await choose({ view: 'spam', tag: 'Опт' });
    inbox().chatSearch.send({ type: 'query.change', query: 'розы' });
    await clock.advance(200);
    expect(server.listView.args().at(-1)).toEqual([{ view: 'spam', tag: 'Опт', q: 'розы' }, null]);

    viewChoice.send({ type: 'tools.toggle' });
    expect(viewChoice.getSnapshot()).toMatchObject({ value: 'plain', children: {} });
    expect(viewChoice.getSnapshot().context.filter).toEqual({ view: 'all' });
  });

  it('closes chats as they were when ticked, and asks before it closes unread ones', async () => {
    const { server, choose, view, push, listed, toasts } = await anInbox();
    await choose({ view: 'open' });
    await server.listView.resolve(aPage([a, b]));
    const { bulkClose } = view().context;
    bulkClose.send({ type: 'picking.start' });
    bulkClose.send({ type: 'chats.pick', ids: ['a', 'b'], isPicked: true });
    const later = { ...a, version: 5, position: 9, unreadCount: 1 };
    push(later);

    bulkClose.send({ type: 'picks.close' });
    expect(server.closeChats.args()).toEqual([]);
    bulkClose.send({ type: 'picks.closeRead' });
    expect(server.closeChats.args()).toEqual([[[{ id: 'a', seenUpTo: '2', seenEdit: 1 }]]]);
    await server.closeChats.resolve([later]);
    expect(listed()).toEqual(['a', 'b']);
    expect(toasts.at(-1)).toMatchObject({
      title: 'Закрыто чатов: 0',
      text: expect.stringContaining('новое'),
    });
  });
});

describe('an open chat', () => {
  it('is closed or snoozed only as far as it was seen, and a note vouches for nothing', async () => {
    const { server, socket, read, see, work, chat } = await anInbox();
    await read('a');
    const note = aMessage({ id: 'm3', position: 3, author: 'operator', internal: 'note' });
    socket.push({
      messages: [aMessage({ id: 'm2', position: 2 }), note].map((message) => ({
        chatId: 'a',
        message,
      })),
    });
    see([note]);

    work().send({ type: 'snooze.open' });
    const canSnoozeFor = (days: number) => {
      const day = new Date(NOW + days * 86_400_000).toISOString().slice(0, 10);
      work().send({ type: 'time.type', typed: { day } });
      return work().getSnapshot().can({ type: 'chat.snooze' });
    };
    expect([-2, 2, 360, 370].map(canSnoozeFor)).toEqual([false, true, true, false]);
    work().send({ type: 'chat.snooze', name: 'hour' });
    const snoozedUntil = new Date(NOW + 3_600_000).toISOString();
    expect(server.changeChat.args()).toEqual([
      ['a', { status: 'snoozed', snoozedUntil, seenUpTo: 'm1', seenEdit: 0 }],
    ]);
    await server.changeChat.resolve({ ...a, version: 2, status: 'snoozed' });
    expect(chat('a')?.status).toBe('snoozed');
  });

  it('is not shown as taken when a colleague was quicker', async () => {
    const { server, read, work, chat, toasts } = await anInbox();
    await read('a');
    work().send({ type: 'chat.take' });
    expect(server.changeChat.args()).toEqual([['a', { assigneeId: '1', assigneeWas: null }]]);
    await server.changeChat.reject(httpError(409, 'Этот чат уже ведёт Борис.', 'chat_taken'));
    expect(chat('a')?.assignee).toBeNull();
    expect(toasts.at(-1)?.text).toBe('Этот чат уже ведёт Борис.');
  });
});

describe('a note', () => {
  async function aLostNote() {
    const app = await anInbox();
    await app.read('a');
    app.note().send({ type: 'mode.note' });
    app.note().send({ type: 'note.change', content: 'Без скидки' });
    app.note().send({ type: 'note.submit' });
    await app.server.addNote.reject(noReply());
    return app;
  }

  it('goes again under the same id after a reload, and the field stays a note’s', async () => {
    const first = await aLostNote();
    first.stop();
    const { server, read, note, texts, draft, ports } = await anInbox(first.browser);
    await read('a');
    expect(server.addNote.args()).toEqual(first.server.addNote.all.map(({ args }) => args));

    await server.addNote.resolve(
      aMessage({ id: 'm2', position: 2, content: 'Без скидки', internal: 'note' }),
    );
    expect(texts().at(-1)).toBe('Без скидки');
    expect(note().getSnapshot().value).toEqual({ mode: 'note', draft: 'editing' });
    expect([draft(), ports.drafts.readNote('a'), server.send.args()]).toEqual(['', null, []]);
  });

  it('is tried again unasked, and gets a new id once it is changed', async () => {
    const { server, clock, note } = await aLostNote();
    await clock.advance(10_000);
    await server.addNote.reject(noReply());
    note().send({ type: 'note.change', content: 'Со скидкой' });
    note().send({ type: 'note.submit' });

    const [first, again, changed] = server.addNote.all.map(({ args }) => args[1].clientId);
    expect(again).toBe(first);
    expect(changed).not.toBe(first);
  });

  it('does not become the reply when the mode changes', async () => {
    const { server, note, submit, draft, ports } = await aLostNote();
    note().send({ type: 'mode.reply' });
    submit();
    await settled();
    expect([draft(), server.send.args()]).toEqual(['', []]);
    ports.writers.forgetChat('a');
    expect(ports.drafts.readNote('a')).toBeNull();
  });
});
