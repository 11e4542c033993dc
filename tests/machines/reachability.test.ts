import { createMachine, fromPromise } from 'xstate';
import { findMachines, machineFiles } from '../../src/tooling/machines/find-machines';
import { unreachableStates } from './unreachable-states';

test.each(machineFiles())('every state of %s can be reached', async (file) => {
  const found = await findMachines([file]);
  expect(found.flatMap(({ machine }) => unreachableStates(machine))).toEqual([]);
});

describe('the check itself', () => {
  const guard = () => false;
  const check = (states: object) =>
    unreachableStates(createMachine({ id: 'm', initial: 'a', states: { b: {}, ...states } }));

  test.each([
    ['nothing targets', { a: {} }, ['m.b']],
    ['only another lost state targets', { a: {}, c: { on: { go: 'b' } } }, ['m.b', 'm.c']],
    [
      'lies behind an unguarded branch',
      { a: { on: { go: ['a', { guard, target: 'b' }] } } },
      ['m.b'],
    ],
    [
      'a passing state has no time to enter',
      { a: { always: 'c', on: { go: 'b' } }, c: {} },
      ['m.b'],
    ],
    [
      'a child’s handler always hides',
      { a: { on: { go: 'b' }, initial: 'x', states: { x: { on: { go: 'x' } } } } },
      ['m.b'],
    ],
    [
      'waits for a final state that is lost',
      { a: { onDone: 'b', initial: 'x', states: { x: {}, end: { type: 'final' } } } },
      ['m.b', 'm.a.end'],
    ],
  ])('reports a state that %s', (_, states, lost) => {
    expect(check(states)).toEqual(lost);
  });

  test.each([
    ['both outcomes of a guard', { a: { always: [{ guard, target: 'b' }, 'c'] }, c: {} }],
    ['a timer', { a: { after: { 100: 'b' } } }],
    ['a wildcard', { a: { on: { 'live.*': 'b' } } }],
    [
      'a reply and a failure',
      { a: { invoke: { src: fromPromise(async () => {}), onDone: 'b', onError: 'c' } }, c: {} },
    ],
    [
      'a final state',
      {
        a: { onDone: 'b', initial: 'x', states: { x: { on: { go: 'y' } }, y: { type: 'final' } } },
      },
    ],
  ])('follows %s', (_, states) => {
    expect(check(states)).toEqual([]);
  });
});
