import { createCalendarMachine } from '../../../../src/client/features/inbox/calendar.machine';
import { dayLabel } from '../../../../src/browser/dates';
import { NOW } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const HOUR_MS = 3_600_000;

it('turns «Сегодня» into «Вчера» at midnight', async () => {
  const fakes = fakePorts();
  await fakes.clock.advance(12 * HOUR_MS - 40_000);
  const { clock, context } = start(createCalendarMachine, {}, fakes);
  await clock.advance(39_999);
  expect(dayLabel(NOW, context().now)).toBe('Сегодня');
  await clock.advance(1);
  expect(dayLabel(NOW, context().now)).toBe('Вчера');
});

it('notices a night that passed while timers stood still', async () => {
  let now = NOW;
  const { clock, context } = start(() => createCalendarMachine({ now: () => now }));
  now += 20 * HOUR_MS;
  await clock.advance(30_000);
  expect(dayLabel(NOW, context().now)).toBe('Вчера');
});
