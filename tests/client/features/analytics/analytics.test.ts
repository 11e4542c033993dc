import { createAnalyticsMachine } from '../../../../src/client/features/analytics/analytics.machine';
import { someFigures } from '../../../support/client/analytics-builder';
import { noReply } from '../../../support/client/builders';
import { fakePorts, type Setting } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';
import { startApp } from '../../../support/client/start-app';

const MINUTE = 60_000;

function shown(setting: Setting = 'extended') {
  const started = start(createAnalyticsMachine, {}, fakePorts(setting));
  started.actor.send({ type: 'analytics.show' });
  return {
    ...started,
    requests: started.server.analytics,
    slide: (days: number) => started.actor.send({ type: 'period.change', days }),
  };
}

it('changes only the period where there are no real figures', async () => {
  const { slide, clock, state, context } = shown('basic');
  slide(30);
  await clock.advance(2 * MINUTE);
  expect([state(), context()]).toEqual(['sample', { days: 30, figures: null, failure: null }]);
});

it.each([0, 31, 2.5, NaN, 7])('carries on with its request when asked for %d days', (days) => {
  const { slide, context, requests } = shown();
  slide(days);
  expect([context().days, requests.open().length]).toEqual([7, 1]);
});

it('asks only for where the slider rests, and ignores a late reply', async () => {
  const { slide, clock, requests, context } = shown();
  for (const days of [8, 15, 30]) {
    slide(days);
    await clock.advance(150);
  }
  await clock.advance(50);
  await requests.resolve(someFigures({ days: 30 }));
  await requests.all[0]!.resolve(someFigures({ days: 7 }));
  expect([requests.args(), context().figures?.days]).toEqual([[[7], [30]], 30]);
});

it('refreshes each minute while shown, and when shown again', async () => {
  const { actor, clock, requests } = shown();
  await requests.resolve(someFigures());
  await clock.advance(MINUTE);
  expect(requests.open()).toHaveLength(1);

  actor.send({ type: 'analytics.hide' });
  await clock.advance(5 * MINUTE);
  expect([requests.all.length, requests.open().length]).toEqual([2, 0]);
  actor.send({ type: 'analytics.show' });
  expect(requests.open()).toHaveLength(1);
});

it("keeps this period's figures after a failure, but not another's", async () => {
  const { slide, clock, requests, context } = shown();
  await requests.resolve(someFigures());
  await clock.advance(MINUTE);
  await requests.reject(noReply());
  expect(context()).toMatchObject({ figures: { days: 7 }, failure: { kind: 'network' } });

  slide(14);
  await clock.advance(200);
  await requests.reject(noReply());
  expect(context().figures).toBeNull();

  await clock.advance(MINUTE);
  await requests.resolve(someFigures({ days: 14 }));
  expect(context()).toMatchObject({ figures: { days: 14 }, failure: null });
});

it('recounts once the samples are removed, and asks nothing before it is shown', async () => {
  const { context, socket, server } = startApp('extended');
  socket.reset();
  expect(server.analytics.all).toEqual([]);

  context().analytics.send({ type: 'analytics.show' });
  await server.analytics.resolve(someFigures({ hasSamples: true }));
  socket.push();
  expect(server.analytics.open()).toEqual([]);
  socket.push({ shop: { hasSamples: false } });
  expect(server.analytics.open()).toHaveLength(1);
});
