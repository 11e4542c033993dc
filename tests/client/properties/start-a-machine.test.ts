import { createHistoryMachine } from '../../../src/client/features/inbox/conversation/history.machine';
import { aMessage, aPage } from '../../support/client/builders';
import { start } from '../../support/client/start';

it('keeps a history fresh for ten seconds', async () => {
  const { server, clock, state, reports } = start(createHistoryMachine, { chatId: 'a' });
  await server.messages.resolve(aPage([aMessage()]));
  expect(reports).toEqual([{ type: 'history.changed', messages: [aMessage()] }]);
  expect(state()).toEqual({ loaded: 'fresh' });

  await clock.advance(10_000);
  expect(state()).toEqual({ loaded: 'stale' });
});
