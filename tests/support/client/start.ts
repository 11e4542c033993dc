import {
  createActor,
  fromCallback,
  type Actor,
  type AnyEventObject,
  type AnyStateMachine,
  type ContextFrom,
  type StateValue,
} from 'xstate';
import { inExtended, type InExtended, type Ports } from '../../../src/client/model/ports/ports';
import { fakePorts, type Fakes } from './fake-ports';

const running: (() => void)[] = [];
const crashes: unknown[] = [];

afterEach(() => {
  for (const stop of running.splice(0)) stop();
  expect(crashes.splice(0)).toEqual([]);
});

/**
 * Starts a machine on fake ports under a parent that records its `reports`. A crash fails the test.
 *
 *     const { actor, server, clock, reports } = start(createCalendarMachine);
 */
export function start<Machine extends AnyStateMachine>(
  create: (ports: Ports & InExtended) => Machine,
  input: object = {},
  fakes: Fakes = fakePorts(),
) {
  const reports: AnyEventObject[] = [];
  const parent = createActor(
    fromCallback(({ receive }) => receive((report) => reports.push(report))),
  ).start();
  const actor = createActor<AnyStateMachine>(create(inExtended(fakes.ports)), {
    input: { parent, ...input },
    clock: fakes.clock,
  });
  actor.subscribe({ error: (error) => crashes.push(error) });
  actor.start();

  /** As closing the tab would. */
  function stop() {
    actor.stop();
    fakes.releaseLocks();
  }
  running.push(stop);

  return {
    ...fakes,
    actor: actor as Actor<Machine>,
    reports,
    stop,
    state: (): StateValue => actor.getSnapshot().value,
    context: (): ContextFrom<Machine> => actor.getSnapshot().context,
  };
}
