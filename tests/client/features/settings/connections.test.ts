import { createActor, type InspectionEvent } from 'xstate';
import { fullView } from '../../../../src/client/adapters/inspector/full-view';
import {
  createConnectionsMachine,
  REFRESH_MS,
} from '../../../../src/client/features/settings/channels/connections.machine';
import { createSettingsMachine } from '../../../../src/client/features/settings/settings.machine';
import { RequestError } from '../../../../src/client/model/failure';
import type { Connection } from '../../../../src/client/model/ports/connections';
import { httpError, noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const aConnection = (name: Connection['name'], state: Connection['state']): Connection => ({
  name,
  state,
  title: null,
  link: null,
  source: state === 'off' ? null : 'page',
  trouble: null,
  lastMessageAt: null,
  locked: [],
});

const webhookInTheWay = () =>
  new RequestError({
    kind: 'http',
    status: 400,
    statusText: 'Bad Request',
    code: 'connection_refused',
    body: 'Бот занят.',
    reason: 'webhook',
  });

const fields = () => ({ token: '1:SECRET', proxy: 'http://shop:SECRET@proxy.example' });

async function shown(name: Connection['name'], state: Connection['state']) {
  const fakes = fakePorts('extended');
  const app = start(() => createConnectionsMachine(fakes.ports as never), {}, fakes);
  app.actor.send({ type: 'connections.show' });
  await app.server.connections.resolve([aConnection(name, state)]);
  const card = app.context().cards[name];
  return { ...app, card, cardContext: () => card.getSnapshot().context };
}

test('rereads the connections only while a section shows them, and through a failure', async () => {
  const fakes = fakePorts('extended');
  const create = () => createSettingsMachine(fakes.ports as never);
  const { actor, server, clock } = start(create, { section: 'channels' }, fakes);
  await server.connections.reject(noReply());
  await clock.advance(REFRESH_MS);
  await server.connections.resolve([]);

  actor.send({ type: 'settings.show', section: 'shop' });
  await clock.advance(REFRESH_MS);
  expect(server.connections.all).toHaveLength(2);
  actor.send({ type: 'settings.show', section: 'assistant' });
  await server.connections.resolve([]);
  actor.send({ type: 'settings.hide' });
  await clock.advance(REFRESH_MS);
  expect(server.connections.all).toHaveLength(3);
});

test('a read begun before a connection was made does not undo it', async () => {
  const { card, server, clock, context } = await shown('telegram', 'off');
  card.send({ type: 'connection.submit', fields });
  card.send({ type: 'connection.submit', fields });
  await clock.advance(REFRESH_MS);
  await server.connect.resolve(aConnection('telegram', 'connected'));
  await server.connections.all[1]!.resolve([aConnection('telegram', 'off')]);

  expect(server.connect.args()).toEqual([['telegram', fields()]]);
  expect(context().list).toMatchObject([{ state: 'connected' }]);
});

test('takes a bot from another service only once the owner has agreed', async () => {
  const { card, server, cardContext } = await shown('telegram', 'off');
  for (const type of ['choice.cancel', 'choice.confirm'] as const) {
    card.send({ type: 'connection.submit', fields });
    await server.connect.reject(webhookInTheWay());
    card.send({ type });
  }
  await server.connect.resolve(aConnection('telegram', 'connected'));

  const sent = server.connect.args().map(([, given]) => given);
  expect(sent).toEqual([fields(), fields(), { ...fields(), takeOver: true }]);
  expect(cardContext()).toMatchObject({ fields: null, failure: null });
});

test('asks before it disconnects, and says when that has failed', async () => {
  const { card, server, context, cardContext } = await shown('vk', 'connected');
  card.send({ type: 'connection.disconnect' });
  expect(server.disconnect.all).toEqual([]);
  card.send({ type: 'choice.confirm' });
  await server.disconnect.reject(noReply());

  expect(cardContext().failure).toMatchObject({ kind: 'network' });
  expect(context().list).toMatchObject([{ state: 'connected' }]);
});

test('tries a model as soon as it is connected, and drops an answer that is no longer true', async () => {
  const { card, server, cardContext } = await shown('model', 'off');
  card.send({ type: 'connection.submit', fields });
  await server.connect.resolve(aConnection('model', 'connected'));
  await server.checkModel.resolve({ question: 'Почём?', answer: '350 ₽', ms: 1 });
  expect(cardContext().check).toMatchObject({ answer: '350 ₽' });

  card.send({ type: 'model.check' });
  await server.checkModel.reject(httpError(400, 'Нет денег.', 'connection_refused'));
  expect(cardContext()).toMatchObject({ check: null, failure: { body: 'Нет денег.' } });
});

test('even the inspector’s full view never sees what was typed', async () => {
  const { ports, server, clock } = fakePorts('extended');
  const seen: unknown[] = [];
  const inspect = (step: InspectionEvent) => {
    if (step.type === '@xstate.event') seen.push(fullView.event(step.event));
    if (step.type === '@xstate.snapshot') seen.push(fullView.snapshot(step.snapshot));
  };
  const actor = createActor(createConnectionsMachine(ports as never), { clock, inspect }).start();
  const card = actor.getSnapshot().context.cards.telegram;
  card.send({ type: 'connection.submit', fields });
  await server.connect.reject(webhookInTheWay());
  card.send({ type: 'choice.confirm' });
  await server.connect.resolve(aConnection('telegram', 'connected'));
  actor.stop();

  expect(JSON.stringify(seen)).toContain('confirmingTakeOver');
  expect(JSON.stringify(seen)).not.toContain('SECRET');
});

test('a personal account is approved at once, and revoked only after a question', async () => {
  const { card, server, cardContext } = await shown('telegram', 'connected');
  card.send({ type: 'account.change', change: { id: '7', approval: 'approved' } });
  await server.changePersonalAccount.resolve(aConnection('telegram', 'connected'));

  card.send({ type: 'account.revoke', id: '7' });
  card.send({ type: 'choice.cancel' });
  expect(server.changePersonalAccount.all).toHaveLength(1);
  card.send({ type: 'account.revoke', id: '7' });
  card.send({ type: 'choice.confirm' });
  expect(cardContext().change).toEqual({ id: '7', approval: 'declined' });
  await server.changePersonalAccount.reject(noReply());
  expect(cardContext()).toMatchObject({ change: null, failure: { kind: 'network' } });
});
