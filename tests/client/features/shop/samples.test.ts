import { createSamplesMachine } from '../../../../src/client/features/shop/samples.machine';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const REMOVED = { type: 'shop.changed', shop: { hasSamples: false } } as const;

function startSamples() {
  const samples = start(createSamplesMachine, {}, fakePorts('extended'));
  return { ...samples, isShown: () => samples.actor.getSnapshot().hasTag('shown') };
}

async function shownSamples() {
  const samples = startSamples();
  await samples.server.readShop.resolve({ hasSamples: true });
  return samples;
}

it.each([true, false])('shows the banner only as the server says: %s', async (hasSamples) => {
  const { server, isShown } = startSamples();
  expect(isShown()).toBe(false);
  await server.readShop.resolve({ hasSamples });
  expect(isShown()).toBe(hasSamples);
});

it('asks again after a failure once the connection is back', async () => {
  const { actor, server, isShown } = startSamples();
  await server.readShop.reject(noReply());
  actor.send({ type: 'shop.resync' });
  await server.readShop.resolve({ hasSamples: true });
  expect(isShown()).toBe(true);
});

it('removes the samples once, and says so even if the news outruns the reply', async () => {
  const { actor, server, toasts, isShown } = await shownSamples();
  actor.send({ type: 'samples.remove' });
  actor.send({ type: 'samples.remove' });
  actor.send(REMOVED);
  await server.removeSamples.resolve({ hasSamples: false });
  expect([isShown(), server.removeSamples.all.length]).toEqual([false, 1]);
  expect(toasts).toMatchObject([{ title: 'Примеры удалены' }]);
});

it('keeps the banner when the removal fails', async () => {
  const { actor, server, toasts, isShown } = await shownSamples();
  actor.send({ type: 'samples.remove' });
  await server.removeSamples.reject(noReply());
  expect(isShown()).toBe(true);
  expect(toasts).toMatchObject([{ tone: 'negative', text: 'Нет связи с сервером.' }]);
});

it('believes a removal elsewhere over an earlier reply', async () => {
  const { actor, server, isShown } = startSamples();
  actor.send(REMOVED);
  await server.readShop.all[0]!.resolve({ hasSamples: true });
  expect(isShown()).toBe(false);
});

it('learns of a removal it missed, without the banner blinking', async () => {
  const { actor, server, isShown } = await shownSamples();
  actor.send({ type: 'shop.resync' });
  expect(isShown()).toBe(true);
  await server.readShop.resolve({ hasSamples: false });
  expect(isShown()).toBe(false);
});
