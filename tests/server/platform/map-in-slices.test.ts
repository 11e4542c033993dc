import { mapInSlices } from '../../../src/server/platform/map-in-slices';

test('long work lets other tasks run before it ends', async () => {
  let time = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => time);
  const order: string[] = [];
  setImmediate(() => order.push('other'));
  await mapInSlices(['first', 'second'], (step) => (time += 100) && order.push(step));
  clock.mockRestore();
  expect(order).toEqual(['first', 'other', 'second']);
});
