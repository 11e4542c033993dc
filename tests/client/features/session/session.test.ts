import { createActor, fromCallback } from 'xstate';
import { createSessionGate } from '../../../../src/client/adapters/extended/session-gate';
import type { HttpReply, HttpRequest } from '../../../../src/client/adapters/http/http';
import { fullView } from '../../../../src/client/adapters/inspector/full-view';
import { relayTo } from '../../../../src/client/adapters/inspector/relay';
import { createSessionMachine } from '../../../../src/client/features/session/session.machine';
import { httpError, noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { fakeRequests } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';

const reply = (name: string | null, required = true): HttpReply => ({
  text: JSON.stringify({ required, operator: name && { id: name, name, role: 'owner' } }),
  link: null,
});
const unauthorized = () => httpError(401, 'Войдите.', 'unauthorized');
const credentials = () => ({ name: 'Анна', password: 'SECRET-password' });

/** The real machine behind the real gate, with the network in the test's hands. */
function startSession() {
  const requests = fakeRequests<[HttpRequest], HttpReply>;
  const [read, write, other] = [requests('read'), requests('write'), requests('other')];
  const gate = createSessionGate((request) =>
    (request.path !== '/session' ? other : request.method ? write : read).call(
      request,
      request.signal,
    ),
  );
  const fakes = fakePorts('extended');
  fakes.extended.session = gate.session;
  const session = start(createSessionMachine, {}, fakes);
  return {
    ...session,
    gate,
    read,
    write,
    other,
    signIn: () => session.actor.send({ type: 'session.signIn', credentials }),
    isSignedOut: () => session.actor.getSnapshot().matches({ access: 'signedOut' }),
  };
}

test.each([
  ['there are no accounts', reply(null, false), false],
  ['an operator is signed in', reply('Анна'), false],
  ['nobody is signed in', reply(null), true],
])('when %s, it asks to sign in only if it must', async (_, answer, isSignedOut) => {
  const session = startSession();
  await session.read.resolve(answer);
  session.clock.increment(60_000);
  expect(session.isSignedOut()).toBe(isSignedOut);
  expect(session.read.all).toHaveLength(isSignedOut ? 2 : 1);
});

test('a request refused for want of a session waits for sign-in, and is then made once', async () => {
  const { gate, read, write, other, signIn, reports } = startSession();
  await read.resolve(reply('Анна'));
  const sending = gate.http({ method: 'POST', path: '/messages' });
  await other.reject(unauthorized());
  await read.resolve(reply(null));
  signIn();
  await write.reject(httpError(401, 'Неверное имя или пароль.', 'wrong_credentials'));
  expect(other.all).toHaveLength(1);

  signIn();
  signIn();
  await write.resolve(reply('Анна'));
  gate.doubt();
  await read.resolve(reply('Анна'));
  await other.resolve({ text: 'stored', link: null });

  expect((await sending).text).toBe('stored');
  expect([other.all.length, write.all.length]).toEqual([2, 2]);
  expect(reports.filter(({ type }) => type.startsWith('session.'))).toEqual([
    { type: 'session.ended' },
    { type: 'session.opened' },
  ]);
});

test("one operator's reply is not made again under the next one's session", async () => {
  const { gate, read, other } = startSession();
  const refusal = unauthorized();
  const outcome = gate
    .http({ method: 'POST', path: '/messages', operatorId: 'Анна' })
    .catch((error) => error);
  await other.reject(refusal);
  await read.resolve(reply('Борис'));
  expect([await outcome, other.all.length]).toEqual([refusal, 1]);
});

test.each([
  ['no reply', noReply()],
  ["a proxy's 401", httpError(401)],
])('a request that gets %s fails, and is not repeated', async (_, error) => {
  const { gate, read, other } = startSession();
  const outcome = gate.http({ method: 'POST', path: '/messages' }).catch((error) => error);
  await other.reject(error);
  await read.resolve(reply('Анна'));
  expect(await outcome).toBe(error);
  expect(other.all).toHaveLength(1);
});

test.each(['shown again', 'left alone'])('a tab %s follows another that signed in', async (how) => {
  const { gate, read, other, page, clock, isSignedOut } = startSession();
  void gate.http({ path: '/chats' });
  await other.reject(unauthorized());
  await read.resolve(reply(null));

  if (how === 'shown again') page.emit('page.shown');
  else clock.increment(5_000);
  await read.resolve(reply('Борис'));
  expect(isSignedOut()).toBe(false);
  expect(other.open()).toHaveLength(1);
});

test('a check begun before sign-in does not undo it', async () => {
  const { read, write, clock, signIn, isSignedOut } = startSession();
  await read.resolve(reply(null));
  signIn();
  clock.increment(5_000);
  await write.resolve(reply('Анна'));
  await read.all[1]!.resolve(reply(null));
  expect(isSignedOut()).toBe(false);
});

test('an outage signs nobody out, and the question is asked again', async () => {
  const { read, clock, isSignedOut } = startSession();
  await read.reject(noReply());
  expect(isSignedOut()).toBe(false);
  clock.increment(5_000);
  await read.resolve(reply(null));
  expect(isSignedOut()).toBe(true);
});

test('a failed sign-out says so and leaves the operator in', async () => {
  const { actor, read, write, toasts, isSignedOut } = startSession();
  await read.resolve(reply('Анна'));
  actor.send({ type: 'session.signOut' });
  await write.reject(noReply());
  expect(toasts).toMatchObject([{ title: 'Не удалось выйти' }]);
  expect(isSignedOut()).toBe(false);
});

test('the password reaches the server, but no snapshot and not even the full inspector', async () => {
  const { ports, extended, clock, read, write, stop } = startSession();
  await read.resolve(reply(null));
  stop();
  const seen: unknown[] = [];
  const inspect = relayTo({ send: (message) => seen.push(message) }, fullView);
  const parent = createActor(fromCallback(() => {})).start();
  const actor = createActor(createSessionMachine({ ...ports, extended }), {
    clock,
    inspect,
    input: { parent },
  });
  actor.subscribe(() => seen.push(actor.getPersistedSnapshot()));
  actor.start();
  await read.resolve(reply(null));
  actor.send({ type: 'session.signIn', credentials });
  await write.reject(httpError(401, 'Неверный пароль.', 'wrong_credentials'));
  actor.stop();

  expect(write.args()[0]?.[0].body).toEqual(credentials());
  expect(JSON.stringify(seen)).toContain('session.signIn');
  expect(JSON.stringify(seen)).not.toContain('SECRET');
});
