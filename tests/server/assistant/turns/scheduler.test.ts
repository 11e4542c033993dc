import { MAX_BURST_MS, Scheduler } from '../../../../src/server/assistant/turns/scheduler';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

async function turnsAfter(messagesASecondApart: number) {
  const turns: number[] = [];
  const work = async () => (turns.push(Date.now()), false);
  const scheduler = new Scheduler({ quietMs: 2_500, now: Date.now, work });
  for (let sent = 0; sent < messagesASecondApart; sent++) {
    scheduler.putOff('chat');
    await jest.advanceTimersByTimeAsync(1_000);
  }
  await jest.runAllTimersAsync();
  return turns;
}

test('a burst gets one turn, the quiet time after its last message', async () => {
  expect(await turnsAfter(3)).toEqual([4_500]);
});

test('a writer who never stops gets a turn all the same', async () => {
  expect(await turnsAfter(30)).toEqual([MAX_BURST_MS + 1_500, 31_500]);
});
