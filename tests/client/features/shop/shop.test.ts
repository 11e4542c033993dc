import {
  createShopMachine,
  HEALTH_INTERVAL_MS,
} from '../../../../src/client/features/shop/shop.machine';
import { aShop, httpError, noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const WITH_SAMPLES = aShop({ hasSamples: true });
const startShop = () => start(createShopMachine, {}, fakePorts('extended'));

async function knownShop() {
  const shop = startShop();
  await shop.server.readShop.resolve(WITH_SAMPLES);
  return shop;
}

it('asks again once the connection is back, keeping what it knew meanwhile', async () => {
  const { actor, server, context } = startShop();
  await server.readShop.reject(noReply());
  actor.send({ type: 'shop.resync' });
  await server.readShop.resolve(WITH_SAMPLES);
  actor.send({ type: 'shop.resync' });
  expect(context().shop).toEqual(WITH_SAMPLES);

  await server.readShop.resolve(aShop());
  expect(context().shop?.hasSamples).toBe(false);
});

it('asks again by itself when the only read has failed', async () => {
  const { server, clock, context } = startShop();
  await server.readShop.reject(noReply());
  clock.increment(5_000);
  await server.readShop.resolve(WITH_SAMPLES);
  expect(context().shop).toEqual(WITH_SAMPLES);
});

it('believes pushed news over an earlier reply', async () => {
  const { actor, server, context } = startShop();
  actor.send({ type: 'shop.changed', shop: aShop() });
  await server.readShop.all[0]!.resolve(WITH_SAMPLES);
  expect(context().shop?.hasSamples).toBe(false);
});

it('removes the samples once, and says so even if the news outruns the reply', async () => {
  const { actor, server, toasts, context } = await knownShop();
  actor.send({ type: 'samples.remove' });
  actor.send({ type: 'samples.remove' });
  actor.send({ type: 'shop.changed', shop: aShop() });
  await server.removeSamples.resolve(aShop());
  expect([context().shop?.hasSamples, server.removeSamples.all.length]).toEqual([false, 1]);
  expect(toasts).toMatchObject([{ title: 'Примеры удалены' }]);
});

it('keeps the notice of a gap until the server has dismissed it', async () => {
  const { actor, server, toasts, context } = startShop();
  const gap = { channel: 'vk', cause: 'lost', noticedAt: '2026-03-07T09:00:00.000Z' } as const;
  await server.readShop.resolve(aShop({ gaps: [gap] }));
  actor.send({ type: 'gap.dismiss', gap });
  await server.dismissGap.reject(noReply());
  expect([context().shop?.gaps, toasts.length]).toEqual([[gap], 1]);

  actor.send({ type: 'gap.dismiss', gap });
  await server.dismissGap.resolve(aShop());
  expect([context().shop?.gaps, server.dismissGap.args()]).toEqual([undefined, [[gap], [gap]]]);
});

it('stops the assistant everywhere', async () => {
  const { actor, server, context } = await knownShop();
  actor.send({ type: 'assistant.toggle' });
  expect(server.setAssistant.args()).toEqual([[false]]);
  await server.setAssistant.resolve(aShop({ assistantEnabled: false }));
  expect(context().shop?.assistantEnabled).toBe(false);
});

it.each([
  ['samples.remove', 'removeSamples'],
  ['assistant.toggle', 'setAssistant'],
] as const)('changes nothing, and says so, when %s fails', async (type, request) => {
  const { actor, server, toasts, context } = await knownShop();
  actor.send({ type });
  await server[request].reject(noReply());
  expect(context().shop).toEqual(WITH_SAMPLES);
  expect(toasts).toMatchObject([{ tone: 'negative', text: 'Нет связи с сервером.' }]);
});

it('keeps the notice of a full disk through an outage, until the server is well', async () => {
  const { server, clock, context } = await knownShop();
  await server.checkHealth.reject(httpError(507, 'Нет места.', 'storage_full'));
  await clock.advance(HEALTH_INTERVAL_MS);
  await server.checkHealth.reject(noReply());
  expect(context().storageTrouble).toBe('storage_full');

  await clock.advance(HEALTH_INTERVAL_MS);
  await server.checkHealth.resolve({ status: 'ok' });
  expect(context().storageTrouble).toBeNull();
});
