import { aSignedIn, signIn } from '../../support/server/accounts';
import { aServer, type TestServer } from '../../support/server/test-server';

async function aTab(server: TestServer, options?: { headers: Record<string, string> }) {
  const tab = await server.connect('/api/live', options);
  await tab.next();
  return {
    ...tab,
    view: (chatId: string | null) => tab.socket.send(JSON.stringify({ type: 'viewing', chatId })),
    async expectOthers(chatId: string, names: (string | null)[]) {
      let frame = await tab.next();
      while (frame.type === 'heartbeat') frame = await tab.next();
      expect(frame).toEqual({ type: 'presence', chatId, others: names.map((name) => ({ name })) });
    },
  };
}

test('operators see each other once, never themselves, and only changes are sent', async () => {
  const server = await aServer();
  const anna = await aTab(server, await aSignedIn(server));
  const annaAgain = await aTab(server, await signIn(server));
  const vera = await aTab(server, await aSignedIn(server, 'Вера'));

  anna.view('1');
  await anna.expectOthers('1', []);
  vera.view('1');
  await vera.expectOthers('1', ['Анна']);
  await anna.expectOthers('1', ['Вера']);
  annaAgain.view('1');
  await annaAgain.expectOthers('1', ['Вера']);
  anna.view('2');
  await anna.expectOthers('2', []);
  annaAgain.socket.close();
  await vera.expectOthers('1', []);
});

test('without accounts every other socket is a nameless viewer, and stray frames are ignored', async () => {
  const server = await aServer();
  const [first, second] = [await aTab(server), await aTab(server)];

  for (const stray of ['{', 'null', '{"type":"typing"}']) first.socket.send(stray);
  first.view('1');
  await first.expectOthers('1', []);
  second.view('1');
  await first.expectOthers('1', [null]);
  second.view(null);
  await first.expectOthers('1', []);
});
