import fc from 'fast-check';
import { settled } from '../../support/client/fake-requests';
import { observe, violations } from './invariants';
import { press, search, sequences } from './steps';
import { OPERATORS, treeOf, World } from './world';

const { FC_SEED = '8', FC_RUNS = '60', FC_PATH } = process.env;
const parameters = { seed: Number(FC_SEED), numRuns: Number(FC_RUNS), path: FC_PATH };

// A failed AI toggle is logged, as the specification asks.
beforeAll(() => void jest.spyOn(console, 'error').mockImplementation(() => {}));
afterAll(() => jest.restoreAllMocks());

async function check(world: World) {
  await settled();
  observe(world);
  await world.network.endure();
  world.draw();
  observe(world);
  const faults = violations(world);
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

/** Time passes on a network that works. */
async function calm(world: World, ms: number) {
  await world.network.drain();
  await world.tab.clock.advance(ms);
  world.tab.page.emit('network.found');
  await world.network.drain();
  await check(world);
}

/** Each operator comes back and retries all that is stuck, and the open chat then reads as the server's does. */
async function expectRecovery(world: World) {
  if (world.otherTab) world.toggleOtherTab();
  // Basic takes up what a closed tab has left only as it starts.
  if (
    world.setting === 'basic' &&
    world.tab.ports.unsent.all().length > world.tab.pending().length
  ) {
    world.reload();
  }
  const { tab, server } = world;
  for (const operator of world.setting === 'basic' ? [world.operator] : OPERATORS) {
    await world.signIn(operator);
    await calm(world, 10_000);
    tab.pending().forEach(() => press(world, 'message.retry', 0));
    await calm(world, 30_000);
    expect([tab.unsent(), tab.ports.unsent.all()]).toEqual([[], []]);
  }

  const chatId = world.openChatId();
  if (chatId === null) return;
  if (tab.conversation().history.getSnapshot().matches({ messages: 'failed' })) {
    tab.inbox().open?.send({ type: 'conversation.retry' });
    await calm(world, 0);
  }
  expect(tab.texts()).toEqual(server.textsIn(chatId));
}

/** A tab left alone keeps only the actors that a new one has, and a closed tab keeps nothing. */
async function expectNothingLeft(world: World) {
  const used = world.tab;
  // The customer's panel starts with the first chat and stays, but none of its lists may.
  const paths = () =>
    treeOf(world.tab.actor)
      .map(([path]) => path)
      .filter((path) => !/customerPanel(\/(news|router))?$/.test(path));
  used.back();
  search(world, '');
  await calm(world, 5 * 60_000);
  const left = paths();

  world.reload();
  await calm(world, 0);
  expect(left.sort()).toEqual(paths().sort());
  expect([used.socket.isOpen(), used.page.listeners.size]).toEqual([false, 0]);
}

it.each(['basic', 'extended'] as const)(
  'in %s, nothing is lost, doubled, reordered or settled unseen, and no actor leaks or crashes',
  (setting) =>
    fc.assert(
      fc.asyncProperty(sequences, async (steps) => {
        const world = new World(setting);
        try {
          for (const step of steps) {
            await step.run(world);
            await check(world);
          }
          await expectRecovery(world);
          await expectNothingLeft(world);
        } finally {
          world.tabs.forEach((tab) => tab.stop());
        }
      }),
      parameters,
    ),
  // Long hunts with `FC_RUNS` need more than the usual limit.
  10 * 60_000,
);
