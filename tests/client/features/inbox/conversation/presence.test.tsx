import { createApi } from '../../../../../src/client/adapters/extended/api';
import { createLiveSocket } from '../../../../../src/client/adapters/extended/live-socket';
import { createHttp } from '../../../../../src/client/adapters/http/http';
import { createAppMachine } from '../../../../../src/client/app/app.machine';
import { conversationText } from '../../../../../src/client/features/inbox/conversation/conversation.text';
import { fakePorts } from '../../../../support/client/fake-ports';
import { start } from '../../../../support/client/start';

let socket: FakeWebSocket;

class FakeWebSocket {
  static OPEN = 1;
  readyState = 0;
  viewed: (string | null)[] = [];
  onopen?: () => void;
  onclose?: (event: { code: number }) => void;
  onmessage?: (event: { data: string }) => void;

  send = (data: string) => void this.viewed.push(JSON.parse(data).chatId);
  close() {}
  accept() {
    this.readyState = FakeWebSocket.OPEN;
    this.onopen?.();
  }
  tell(chatId: string, name: string) {
    this.onmessage?.({ data: JSON.stringify({ type: 'presence', chatId, others: [{ name }] }) });
  }
}

function startPresence() {
  const connect = jest.fn(() => (socket = new FakeWebSocket()));
  Reflect.set(window, 'WebSocket', Object.assign(connect, { OPEN: FakeWebSocket.OPEN }));
  const fakes = fakePorts('extended');
  Object.assign(
    fakes.extended,
    createLiveSocket('/api', createApi(createHttp('/api')), () => {}),
  );
  const { context, clock } = start(createAppMachine, {}, fakes);
  const inbox = () => context().inbox.getSnapshot().context;
  return {
    clock,
    open: (chatId: string) => inbox().chatSelection.send({ type: 'chat.select', chatId }),
    back: () => inbox().chatSelection.send({ type: 'chat.close' }),
    others: () => inbox().open!.getSnapshot().context.colleagues,
  };
}

test('the server is told which chat is open, and only that chat’s company is shown', () => {
  const { open, back, others } = startPresence();
  open('a');
  socket.accept();
  socket.tell('a', 'Борис');
  expect(others()).toEqual([{ name: 'Борис' }]);

  for (const chatId of ['b', 'a', 'b']) {
    open(chatId);
    expect(socket.viewed.at(-1)).toBe(chatId);
  }
  socket.tell('a', 'Борис');
  expect(others()).toEqual([]);
  back();
  expect(socket.viewed.at(-1)).toBeNull();
});

test('a lost socket forgets the company, and the next one names the open chat again', () => {
  const { open, others, clock } = startPresence();
  socket.accept();
  open('a');
  socket.tell('a', 'Борис');
  socket.onclose?.({ code: 1006 });
  expect(others()).toEqual([]);

  clock.increment(500);
  socket.accept();
  expect(socket.viewed).toEqual(['a']);
});

test('a colleague without an account is another window', () => {
  expect(conversationText.colleagues([{ name: 'Борис' }, { name: null }])).toBe(
    'Также в этом чате: Борис, оператор в другом окне',
  );
});

test('several such windows are named once', () => {
  expect(conversationText.colleagues([{ name: null }, { name: 'Борис' }, { name: null }])).toBe(
    'Также в этом чате: Борис, операторы в других окнах',
  );
});
